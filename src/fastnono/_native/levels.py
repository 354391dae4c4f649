"""Picks the CPU level whose builds of the vector code are used."""

import os

from fastnono._base.errors import InvalidInput
from fastnono._native.cpu import supported_levels

LEVEL = os.environ.get("FASTNONO_CPU", "").strip().lower() or supported_levels()[-1]
if LEVEL not in supported_levels():
    raise InvalidInput(
        f"FASTNONO_CPU is {LEVEL!r}, but this processor runs: {', '.join(supported_levels())}"
    )
