"""Starts the engine on a puzzle, under a deadline that several steps can share."""

from __future__ import annotations

import math
from time import monotonic
from typing import TYPE_CHECKING, Any

from fastnono._engine import engine
from fastnono._errors import Contradiction, InvalidInput, SolveTimeout, show
from fastnono._grid import UNKNOWN_BYTE, Grid
from fastnono._puzzle import Puzzle

if TYPE_CHECKING:
    from fastnono._native.engine_portable import Solver
    from fastnono._native.jobs import Flag


class Deadline:
    def __init__(self, timeout: Any, cancelled: Flag | None = None) -> None:
        self.cancelled = cancelled
        self._end = math.inf
        if timeout is None:
            return
        if isinstance(timeout, bool) or not hasattr(timeout, "__float__"):
            raise TypeError(f"timeout must be a number of seconds or None, not {show(timeout)}")
        if not timeout >= 0:
            raise InvalidInput(f"timeout must be 0 seconds or more, not {show(timeout)}")
        self._end = monotonic() + float(min(timeout, 1e18))

    def seconds_left(self) -> float:
        return self._end - monotonic()

    def enforce(self) -> None:
        if self.seconds_left() < 0:
            raise SolveTimeout("the time ran out before there was an answer")


NO_DEADLINE = Deadline(None)


def start(puzzle: Puzzle, cells: bytes | None, deadline: Deadline = NO_DEADLINE) -> Solver:
    """A solver for the puzzle's clues, with `cells` in the place of its givens."""
    return engine.Solver(
        puzzle._blocks(),
        len(puzzle._columns),
        len(puzzle._rows),
        cells,
        deadline.seconds_left(),
        deadline.cancelled,
    )


def known_cells(puzzle: Puzzle, grid: Grid | None = None) -> bytes | None:
    """The givens and a grid's marks together."""
    if grid is None or puzzle._givens is None:
        known = puzzle._givens if grid is None else grid
        return None if known is None else known._cells
    cells = bytearray(grid._cells)
    for cell, given in enumerate(puzzle._givens._cells):
        if given == UNKNOWN_BYTE:
            continue
        if cells[cell] not in (given, UNKNOWN_BYTE):
            row, column = divmod(cell, puzzle.width)
            raise Contradiction(
                f"the grid differs from the given at ({row}, {column})", row=row, column=column
            )
        cells[cell] = given
    return bytes(cells)


def as_grid(puzzle: Puzzle, cells: bytes) -> Grid:
    return Grid._of(cells, len(puzzle._columns), puzzle._palette)
