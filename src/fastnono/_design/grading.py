"""Grading a puzzle, and finding and mending its ambiguity."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from fastnono._base.checks import DEDUCTIONS, METHODS, one_of
from fastnono._base.control import Deadline
from fastnono._base.errors import BudgetSpent
from fastnono._base.types import Position
from fastnono._model.grid import Grid, cells_of
from fastnono._model.puzzle import Puzzle, as_grid, as_puzzle, replaced, unmarked, valid_goal
from fastnono._solving.reasoning import (
    common_cells,
    differing_indices,
    irreducible,
    positions,
    unknown_indices,
)
from fastnono._solving.single import solve
from fastnono._solving.solvers import contradiction, known_cells, start

CANDIDATES = 8  # cells tried for each given
MOST_CONFLICTS = 200
MOST_OPEN = 1000  # cells
# The most sweeps for one star, two and three: the quartiles of 5,397 puzzles from webpbn.com.
SWEEPS_PER_STAR = (7, 12, 20)
MOST_STARS = 5


@dataclass(frozen=True, slots=True)
class Grade:
    """How hard a puzzle is. Two are equal when their method and effort are.

    Attributes
    ----------
    method : str
        The weakest that solves it: `"overlap"`, `"line"`, `"probe"` or `"search"`.
    effort : int
        The number of times that this method solves a line.
    sweeps : int or None
        The passes over all rows, or all columns, in turn, that line logic needs; None where that is
        not enough.

    Examples
    --------
    >>> grade(Puzzle.from_grid(["##", "#."]))
    Grade(method='overlap', effort=5, sweeps=2)
    """

    __module__ = "fastnono"

    method: str
    effort: int
    sweeps: int | None = field(default=None, compare=False)

    @property
    def stars(self) -> int | None:
        """The stars run from 1 to 5. A grade from release 0.2 counted no sweeps, and has None."""
        if self.method in ("probe", "search"):
            return MOST_STARS
        return None if self.sweeps is None else 1 + bisect_left(SWEEPS_PER_STAR, self.sweeps)

    def __getattr__(self, name: str) -> None:
        """A pickle from an earlier release leaves `sweeps` unset."""
        if name != "sweeps":
            raise AttributeError(f"'Grade' object has no attribute {name!r}")


def grade(puzzle: Puzzle, *, timeout: float | None = None) -> Grade:
    """How hard a puzzle is. One with several solutions needs `"search"`.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    Grade
        Its method, sweeps and stars.

    Raises
    ------
    Contradiction
        If the puzzle has no solution.

    Examples
    --------
    >>> grade(Puzzle.from_grid(["..#..", "#...#", ".###."])).method
    'probe'
    """
    as_puzzle(puzzle)
    deadline = Deadline(timeout)
    for method in DEDUCTIONS:
        solver = start(puzzle, known_cells(puzzle), deadline)
        if solver.propagate(method) and solver.is_complete:
            sweeps = sweeps_of(puzzle, deadline) if method == "overlap" else solver.sweeps
            return Grade(method, solver.lines_solved, None if method == "probe" else sweeps)
    if solver.find() is None:
        raise contradiction(puzzle, solver)
    solver.forbid_solution()
    solver.find()
    return Grade("search", solver.lines_solved)


def sweeps_of(puzzle: Puzzle, deadline: Deadline) -> int | None:
    """Counts the sweeps of line logic, or returns None if that does not solve the puzzle.

    The measure is that of Batenburg, Henstra, Kosters and Palenstijn, "Constructing simple
    nonograms of varying difficulty" (2009).
    """
    solver = start(puzzle, known_cells(puzzle), deadline)
    return solver.sweeps if solver.propagate("line") and solver.is_complete else None


def ambiguous_cells(puzzle: Puzzle, *, timeout: float | None = None) -> frozenset[Position]:
    """Exactly the cells that differ between solutions.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    frozenset
        Of `(row, column)`.

    Raises
    ------
    Contradiction
        If the puzzle has no solution.

    Examples
    --------
    >>> sorted(ambiguous_cells(Puzzle.from_grid(["#..", ".#."])))
    [(0, 0), (0, 1), (1, 0), (1, 1)]
    """
    deadline = Deadline(timeout)
    common = common_cells(start(as_puzzle(puzzle), known_cells(puzzle), deadline))
    return positions(unknown_indices(common, deadline), puzzle.width, deadline)


def make_unique(puzzle: Puzzle, *, method: str = "search", timeout: float | None = None) -> Puzzle:
    """Adds givens until a puzzle has one solution. None of them can be removed.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    method : {"overlap", "line", "probe", "search"}
        The strongest reasoning that solving it may need.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    Puzzle
        Its picture is the goal if that is a solution, and else the first solution found.

    Raises
    ------
    Contradiction
        If the puzzle has no solution.

    Notes
    -----
    With `"search"` it proves uniqueness again and again, which can take far longer than
    `"line"`.

    Examples
    --------
    >>> make_unique(Puzzle.from_grid(["#.", ".#"])).givens
    Grid(['#?', '??'])
    """
    one_of(method, "method", METHODS)
    deadline = Deadline(timeout)
    goal = picture_of(as_puzzle(puzzle), deadline)
    picture = cells_of(goal)
    added: list[int] = []

    def with_givens(added: list[int]) -> bytes:
        cells = bytearray(cells_of(unmarked(puzzle)))
        for i in added:
            cells[i] = picture[i]
        return bytes(cells)

    def doubts(added: list[int], method: str) -> Sequence[int]:
        return likely_doubts(puzzle, with_givens(added), picture, method, deadline)

    def left_open(i: int) -> tuple[int, bool]:
        return len(doubts([*added, i], _line_method(method))), not picture[i]

    def suffice(some: list[int]) -> bool:
        """Any other solution must differ in a given that was there when they last sufficed."""
        nonlocal added
        if method != "search":
            return not _open_cells(puzzle, with_givens(some), picture, method, deadline)
        dropped = bytearray(b"\xff" * len(picture))
        for i in set(added).difference(some):
            dropped[i] = picture[i]
        deadline.enforce()
        solver = start(puzzle, with_givens(some), deadline)
        solver.propagate("line")
        solver.require_difference(bytes(dropped))
        if solver.find() is not None:
            return False
        added = some
        return True

    while cells := doubts(added, method):
        added.append(min(cells[:: 1 + len(cells) // CANDIDATES], key=left_open))
    added = irreducible(added, suffice)
    return replaced(puzzle, givens=as_grid(puzzle, with_givens(added)), goal=goal)


def picture_of(puzzle: Puzzle, deadline: Deadline) -> Grid:
    """Returns the goal if that is a solution, and else the first solution found."""
    return valid_goal(puzzle, deadline) or solve(puzzle, timeout=deadline.timeout())


def likely_doubts(
    puzzle: Puzzle, givens: bytes | None, picture: bytes, method: str, deadline: Deadline
) -> Sequence[int]:
    """Finds cells to work on. There are none only if `method` solves the puzzle.

    Where that would take long to settle, they are the cells on which line logic is stuck.
    """
    stuck = _open_cells(puzzle, givens, picture, _line_method(method), deadline)
    if method == _line_method(method) or not 0 < len(stuck) <= MOST_OPEN:
        return stuck
    try:
        return _open_cells(puzzle, givens, picture, method, deadline, MOST_CONFLICTS)
    except BudgetSpent:
        return stuck


def _line_method(method: str) -> str:
    return "overlap" if method == "overlap" else "line"


def _open_cells(
    puzzle: Puzzle,
    givens: bytes | None,
    picture: bytes,
    method: str,
    deadline: Deadline,
    most_conflicts: int | None = None,
) -> Sequence[int]:
    """Finds where a deduction is stuck, or where another solution differs from `picture`."""
    deadline.enforce()
    solver = start(puzzle, givens, deadline)
    if method != "search":
        solver.propagate(method)
        return unknown_indices(solver.cells(), deadline)
    if most_conflicts:
        solver.allow_conflicts(most_conflicts)
    while (solution := solver.find()) == picture:
        solver.forbid_solution()
    return differing_indices(solution, picture, deadline) if solution else []
