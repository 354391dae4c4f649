"""Picks the build of the vector code that suits the processor."""

import os
from importlib import import_module

from fastnono._errors import InvalidInput
from fastnono._native.cpu import supported_levels

LEVEL = os.environ.get("FASTNONO_CPU", "").strip().lower() or supported_levels()[-1]
if LEVEL not in supported_levels():
    raise InvalidInput(
        f"FASTNONO_CPU is {LEVEL!r}, but this processor runs: {', '.join(supported_levels())}"
    )

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastnono._native import engine_portable as engine
else:
    engine = import_module(f"fastnono._native.engine_{LEVEL}")

__all__ = ["LEVEL", "engine"]
