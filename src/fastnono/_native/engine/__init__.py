"""Grids and batches of short lines, from the build that suits the processor."""

from importlib import import_module
from typing import TYPE_CHECKING

from fastnono._native.levels import LEVEL

if TYPE_CHECKING:
    from fastnono._native.engine import portable as build
else:
    build = import_module(f"{__name__}.{LEVEL}")

Solver = build.Solver
solve_batch = build.solve_batch
SOLVE_GRID = build.SOLVE_GRID
left_open = build.left_open
