"""A whole solution, hint by hint."""

from collections.abc import Iterator

from fastnono._base.control import Deadline
from fastnono._model.grid import Grid, GridLike, with_cells
from fastnono._model.puzzle import Puzzle, as_puzzle, fit, unmarked
from fastnono._play.hints import Hint, hint


def steps(
    puzzle: Puzzle, grid: GridLike | None = None, *, timeout: float | None = None
) -> Iterator[Hint]:
    """Hint after hint, until no unknown cell is forced.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    grid : Grid, or anything that makes one
        The cells marked so far.
    timeout : float, optional
        Seconds of finding them, until it raises `SolveTimeout`.

    Returns
    -------
    iterator of Hint
        From the grid, or else from the givens.

    Examples
    --------
    >>> [step.method for step in steps(Puzzle.from_grid(["##", "#."]))]
    ['overlap', 'overlap', 'overlap']
    """
    first = unmarked(as_puzzle(puzzle)) if grid is None else fit(as_puzzle(puzzle), grid)
    return _steps(puzzle, first, Deadline(timeout).timeout() if timeout is not None else None)


def _steps(puzzle: Puzzle, grid: Grid, seconds: float | None) -> Iterator[Hint]:
    while True:
        deadline = Deadline(seconds)
        step = hint(puzzle, grid, timeout=seconds)
        if step is None:
            return
        deadline.enforce()
        grid = with_cells(grid, step.cells)
        if seconds is not None:
            seconds = deadline.timeout()
        yield step
