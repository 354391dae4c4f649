"""Grids and batches of short lines, from the build that suits the processor."""

from importlib import import_module
from typing import TYPE_CHECKING

from fastnono._native.levels import LEVEL

if TYPE_CHECKING:
    from fastnono._native.engine import portable as build
else:
    build = import_module(f"{__name__}.{LEVEL}")

FILL_MASKS, solve_batch = build.FILL_MASKS, build.solve_batch
Solver = build.Solver
