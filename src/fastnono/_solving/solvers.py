"""Starts the engine on a puzzle."""

from contextlib import suppress

from fastnono._base.control import Deadline
from fastnono._base.errors import Contradiction, SolveTimeout
from fastnono._model.flaws import flaw_in
from fastnono._model.grid import Grid, cells_of
from fastnono._model.puzzle import Puzzle, packed_clues
from fastnono._native.core import Solver, overlaid


def start(
    puzzle: Puzzle,
    cells: bytes | None,
    deadline: Deadline,
    *,
    pausing: bool = False,
    workers: int = 1,
) -> Solver:
    """Makes a solver for the puzzle's clues, with `cells` in the place of its givens."""
    return Solver(
        packed_clues(puzzle, deadline),
        puzzle.width,
        puzzle.height,
        cells,
        deadline.seconds_left(),
        deadline.cancelled,
        pausing=pausing,
        workers=workers,
    )


def contradiction(puzzle: Puzzle, solver: Solver) -> Contradiction:
    """Returns the solver's error, with whatever the clues show at a glance."""
    error = solver.contradiction()
    with suppress(SolveTimeout):
        if flaw := flaw_in(puzzle.rows, puzzle.columns, Deadline(max(solver.seconds, 0) + 0.01)):
            error.args = (f"{error}: {flaw}",)
    return error


def known_cells(puzzle: Puzzle, grid: Grid | None = None) -> bytes | None:
    """Lays a grid's marks over the givens. Returns None if there are neither."""
    givens = puzzle.givens
    if grid is None:
        return None if givens is None else cells_of(givens)
    if givens is None:
        return cells_of(grid)
    cells, clash = overlaid(cells_of(grid), cells_of(givens))
    if clash >= 0:
        row, column = divmod(clash, puzzle.width)
        raise Contradiction(
            f"the grid differs from the given at ({row}, {column})", row=row, column=column
        )
    return cells
