"""Propagating, solving and checking one puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from fastnono._base.checks import DEDUCTIONS, check_workers, one_of
from fastnono._base.control import Deadline
from fastnono._base.errors import SolveTimeout
from fastnono._model.grid import Grid, GridLike
from fastnono._model.puzzle import Puzzle, as_grid, as_puzzle, fit
from fastnono._native.core import Solver
from fastnono._solving.solvers import contradiction, known_cells, start

Verdict = Literal["unique", "multiple", "impossible", "timeout", "solved"]


@dataclass(frozen=True, slots=True)
class Stats:
    """The work that a report took.

    Attributes
    ----------
    lines, guesses, conflicts : int
        Lines solved, guesses made, and dead ends met.

    Examples
    --------
    >>> check(Puzzle.from_grid(["##", "#."])).stats.guesses
    0
    """

    __module__ = "fastnono"

    lines: int
    guesses: int
    conflicts: int


@dataclass(frozen=True, slots=True)
class Report:
    """What `check` found.

    Attributes
    ----------
    verdict : str
        `"unique"`, `"multiple"`, `"impossible"` or `"timeout"`; from `solve_many`, `"solved"`.
    solutions : tuple of Grid
        Up to two.
    line_solvable : bool
        Whether solving one line at a time is enough.
    stats : Stats
        The work that it took.

    Examples
    --------
    >>> report = check(Puzzle.from_grid(["##", "#."]))
    >>> report.verdict, report.solutions, report.line_solvable
    ('unique', (Grid(['##', '#.']),), True)
    """

    __module__ = "fastnono"

    verdict: Verdict
    solutions: tuple[Grid, ...]
    line_solvable: bool
    stats: Stats


def propagate(
    puzzle: Puzzle,
    grid: GridLike | None = None,
    *,
    method: str = "line",
    timeout: float | None = None,
) -> Grid:
    """Everything that follows without a guess.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    grid : Grid, or anything that makes one
        The cells marked so far.
    method : {"overlap", "line", "probe"}
        The reasoning to use, from the weakest.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    Grid
        With unknown cells where the method is stuck.

    Raises
    ------
    Contradiction
        If it finds that there is no solution.

    Examples
    --------
    >>> print(propagate(Puzzle(rows=[[1], [1]], columns=[[1], [1], []])))
    ??.
    ??.
    """
    as_puzzle(puzzle)
    cells = known_cells(puzzle, None if grid is None else fit(puzzle, grid))
    solver = start(puzzle, cells, Deadline(timeout))
    if not solver.propagate(one_of(method, "method", DEDUCTIONS)):
        raise contradiction(puzzle, solver)
    return as_grid(puzzle, solver.cells())


def solve(puzzle: Puzzle, *, timeout: float | None = None, workers: int = 1) -> Grid:
    """Finds a solution.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.
    workers : int
        Threads that each search in another way, once the puzzle proves hard. The one that needs
        least work wins, so a run can be repeated.

    Returns
    -------
    Grid
        Checked against the clues.

    Raises
    ------
    Contradiction
        If the puzzle has no solution.

    Notes
    -----
    Solving is NP-hard: most puzzles take milliseconds, but large noisy ones may never finish.

    Examples
    --------
    >>> print(solve(Puzzle(rows=[[1], [1, 1], [3]], columns=[[1], [1], [1, 1], [1], [1]])))
    ..#..
    #...#
    .###.
    """
    solver = start(
        as_puzzle(puzzle), known_cells(puzzle), Deadline(timeout), workers=check_workers(workers)
    )
    cells = solver.find()
    if cells is None:
        raise contradiction(puzzle, solver)
    return as_grid(puzzle, cells)


def solutions(puzzle: Puzzle, *, timeout: float | None = None) -> Iterator[Grid]:
    """Every solution, lazily and once each.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    timeout : float, optional
        Seconds of searching, over the whole iteration, until it raises `SolveTimeout`.

    Returns
    -------
    iterator of Grid
        Empty if there is none.

    Examples
    --------
    >>> sum(1 for _ in solutions(Puzzle(rows=[[1]] * 4, columns=[[1]] * 4)))
    24
    """
    return _Solutions(as_puzzle(puzzle), Deadline(timeout).timeout())


class _Solutions(Iterator[Grid]):
    """This iterator, unlike a generator, can be shared between threads, and outlives an error.

    A solver that was stopped cannot go on. But the search is the same on every run, so a new one
    catches up by finding again the solutions that were given out.
    """

    def __init__(self, puzzle: Puzzle, seconds: float) -> None:
        from threading import Lock

        self._puzzle, self._seconds, self._lock = puzzle, seconds, Lock()
        self._solver: Solver | None = None  # only while it stands just past those given out
        self._given_out = 0
        self._undelivered: Grid | None = None

    def __next__(self) -> Grid:
        grid = None
        try:
            with self._lock:
                if self._undelivered is not None:
                    grid, self._undelivered = self._undelivered, None
                    return grid
                solver, self._solver = self._solver or self._caught_up(), None
                cells = solver.find()
                if cells is None:
                    self._solver = solver
                    raise StopIteration
                solver.step_past_solution()
                grid = as_grid(self._puzzle, cells)
                self._solver, self._given_out = solver, self._given_out + 1
                return grid
        except SolveTimeout:
            self._seconds = 0  # so that a new solver has no time either
            raise
        except BaseException:
            if grid is not None:  # Ctrl-C came just as the lock was released
                self._undelivered = grid
            raise

    def _caught_up(self) -> Solver:
        """Starts a solver with all of the time, as it spends again what the last one had spent."""
        puzzle = self._puzzle
        solver = start(puzzle, known_cells(puzzle), Deadline(self._seconds), pausing=True)
        for _ in range(self._given_out):
            solver.find()
            solver.step_past_solution()
        return solver


def check(puzzle: Puzzle, *, timeout: float | None = None, workers: int = 1) -> Report:
    """Whether a puzzle has exactly one solution.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    timeout : float, optional
        Seconds for each puzzle, after which its verdict is `"timeout"`.
    workers : int
        Threads that each search in another way, once the puzzle proves hard. The one that needs
        least work wins, so a run can be repeated.

    Returns
    -------
    Report
        With up to two solutions.

    Notes
    -----
    Solving is NP-hard: most puzzles take milliseconds, but large noisy ones may never finish.

    Examples
    --------
    >>> check(Puzzle(rows=[[1], [1]], columns=[[1], [1]])).verdict
    'multiple'
    """
    return report_on(as_puzzle(puzzle), 2, Deadline(timeout), check_workers(workers))


def report_on(puzzle: Puzzle, wanted: int, deadline: Deadline, workers: int = 1) -> Report:
    """Looks for one solution or for two."""
    try:
        solver = start(puzzle, known_cells(puzzle), deadline, workers=workers)
    except SolveTimeout:
        return Report("timeout", (), False, Stats(0, 0, 0))
    found, line_solvable, timed_out = solver.examine(wanted)
    one: Verdict = "unique" if wanted == 2 else "solved"
    verdicts: tuple[Verdict, ...] = ("impossible", one, "multiple")
    grids = tuple(as_grid(puzzle, cells) for cells in found)
    verdict = "timeout" if timed_out else verdicts[len(found)]
    stats = Stats(solver.lines_solved, solver.guesses, solver.conflicts)
    return Report(verdict, grids, line_solvable, stats)
