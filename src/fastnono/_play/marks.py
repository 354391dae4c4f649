"""Judging a player's grid."""

from dataclasses import dataclass

from fastnono._base.control import Deadline
from fastnono._base.errors import Contradiction
from fastnono._base.types import ClueLike, LineLike, Position
from fastnono._model.grid import Grid, GridLike, cells_of, line_of
from fastnono._model.puzzle import Puzzle, as_puzzle, fit, is_solved_by, valid_goal
from fastnono._native.core import extreme_starts, narrowed, overlaid, pack_cells, pairs_of
from fastnono._solving.reasoning import known_indices, positions, wrong_marks
from fastnono._solving.solvers import known_cells, start


@dataclass(frozen=True, slots=True)
class Mistakes:
    """What `mistakes` found.

    Attributes
    ----------
    rows, columns : tuple of int
        The lines that can no longer be completed.
    cells : frozenset
        The `(row, column)` of each mark that no solution has.
    dead_end : bool
        True if no solution has all the marks, although no line and no single mark is to blame.

    Examples
    --------
    >>> bool(mistakes(Puzzle.from_grid(["##", "#."]), ["#?", "??"]))
    False
    """

    __module__ = "fastnono"

    rows: tuple[int, ...]
    columns: tuple[int, ...]
    cells: frozenset[Position]
    dead_end: bool = False

    def __bool__(self) -> bool:
        return bool(self.rows or self.columns or self.cells or self.dead_end)

    def __getattr__(self, name: str) -> bool:
        """A pickle from an earlier release leaves `dead_end` unset."""
        if name != "dead_end":
            raise AttributeError(f"'Mistakes' object has no attribute {name!r}")
        return False


def is_solved(puzzle: Puzzle, grid: GridLike) -> bool:
    """Whether a grid satisfies the clues and givens. Unknown cells count as empty.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    grid : Grid, or anything that makes one
        The cells marked so far.

    Returns
    -------
    bool
        The stored goal plays no part.

    Examples
    --------
    >>> is_solved(Puzzle.from_grid(["#.", ".#"]), ["?#", "#?"])
    True
    """
    return is_solved_by(as_puzzle(puzzle), fit(puzzle, grid))


def crossed_off(clue: ClueLike, line: LineLike) -> tuple[bool, ...]:
    """Which numbers of a clue a player may cross off.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    line : int, str, sequence, array or SparseLine
        The cells, such as `"?#."`, or a length for a line that is all unknown.

    Returns
    -------
    tuple of bool
        For each block, whether it is fully marked, at the same place in every placement.

    Examples
    --------
    >>> crossed_off([1, 1], "#????"), crossed_off([1, 1], "??#??")
    ((True, False), (False, False))
    """
    blocks, cells, extremes = pairs_of(clue), pack_cells(line, clue), extreme_starts(clue, line)
    if extremes is None:
        return (False,) * len(blocks)
    return tuple(
        left == right and cells.count(color, left, left + size) == size
        for (size, color), (left, right) in zip(blocks, extremes, strict=True)
    )


def mistakes(puzzle: Puzzle, grid: GridLike, *, timeout: float | None = None) -> Mistakes:
    """What is wrong with a player's grid.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    grid : Grid, or anything that makes one
        The cells marked so far.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    Mistakes
        False exactly when some solution has all the marks.

    Examples
    --------
    >>> mistakes(Puzzle.from_grid(["##", "#."]), ["??", "?#"])
    Mistakes(rows=(), columns=(), cells=frozenset({(1, 1)}), dead_end=False)
    """
    deadline, marks = Deadline(timeout), fit(as_puzzle(puzzle), grid)
    if _goal_has(puzzle, marks, deadline) or solution_with(puzzle, marks, deadline):
        return Mistakes((), (), frozenset())
    wrong = wrong_marks(start(puzzle, known_cells(puzzle), deadline), cells_of(marks))
    cells = positions(known_indices(wrong, deadline), puzzle.width, deadline)
    rows, columns = (_broken_lines(puzzle, marks, side, deadline) for side in (0, 1))
    return Mistakes(rows, columns, cells, dead_end=not (rows or columns or cells))


def _goal_has(puzzle: Puzzle, marks: Grid, deadline: Deadline) -> bool:
    """Tells whether the stored goal is a solution with these marks, which spares a search."""
    goal = valid_goal(puzzle, deadline)
    if goal is None:
        return False
    _, clash = overlaid(cells_of(marks), cells_of(goal))
    return clash < 0


def solution_with(puzzle: Puzzle, marks: Grid, deadline: Deadline) -> bytes | None:
    try:
        return start(puzzle, known_cells(puzzle, marks), deadline).find()
    except Contradiction:  # with the givens
        return None


def _broken_lines(puzzle: Puzzle, marks: Grid, side: int, deadline: Deadline) -> tuple[int, ...]:
    broken, givens = [], puzzle.givens or marks
    for number, clue in deadline.each(enumerate(puzzle.columns if side else puzzle.rows), 4):
        cells, clash = overlaid(*(line_of(grid, side, number) for grid in (marks, givens)))
        if clash >= 0 or narrowed(clue, cells, "overlap") is None:
            broken.append(number)
    return tuple(broken)
