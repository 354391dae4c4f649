"""Starts the engine on a puzzle."""

from fastnono._base.control import Deadline
from fastnono._base.errors import Contradiction
from fastnono._model.flaws import flaw_in
from fastnono._model.grid import UNKNOWN_BYTE, Grid, cells_of
from fastnono._model.puzzle import Puzzle, packed_clues
from fastnono._native.engine import Solver


def start(puzzle: Puzzle, cells: bytes | None, deadline: Deadline) -> Solver:
    """A solver for the puzzle's clues, with `cells` in the place of its givens."""
    return Solver(
        packed_clues(puzzle),
        puzzle.width,
        puzzle.height,
        cells,
        deadline.seconds_left(),
        deadline.cancelled,
    )


def contradiction(puzzle: Puzzle, solver: Solver) -> Contradiction:
    """The solver's error, with whatever the clues show at a glance."""
    error = solver.contradiction()
    if flaw := flaw_in(puzzle.rows, puzzle.columns):
        error.args = (f"{error}: {flaw}",)
    return error


def known_cells(puzzle: Puzzle, grid: Grid | None = None) -> bytes | None:
    """The givens and a grid's marks together."""
    givens = puzzle.givens
    if grid is None or givens is None:
        known = givens if grid is None else grid
        return None if known is None else cells_of(known)
    cells = bytearray(cells_of(grid))
    for cell, given in enumerate(cells_of(givens)):
        if given == UNKNOWN_BYTE:
            continue
        if cells[cell] not in (given, UNKNOWN_BYTE):
            row, column = divmod(cell, puzzle.width)
            raise Contradiction(
                f"the grid differs from the given at ({row}, {column})", row=row, column=column
            )
        cells[cell] = given
    return bytes(cells)
