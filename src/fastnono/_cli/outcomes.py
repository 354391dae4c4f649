"""What comes of solving a puzzle, in the words that the commands say it."""

from typing import NamedTuple

from fastnono import Contradiction, Grid, Puzzle, SolveTimeout, check, propagate, solve
from fastnono._cli.output import say
from fastnono._model.flaws import flaw_in
from fastnono._model.grid import UNKNOWN_BYTE, cells_of
from fastnono._model.puzzle import replaced, valid_goal


class Outcome(NamedTuple):
    verdict: str
    grid: Grid | None = None
    message: str = ""


def outcome_of(puzzle: Puzzle, method: str, timeout: float | None, workers: int) -> Outcome:
    try:
        if method == "search":
            return Outcome("solved", solve(puzzle, timeout=timeout, workers=workers))
        grid = propagate(puzzle, method=method, timeout=timeout)
    except SolveTimeout as error:
        return Outcome("timeout", message=str(error))
    except Contradiction as error:
        return Outcome("impossible", message=str(error))
    if grid.is_complete:
        return Outcome("solved", grid)
    unknown, area = cells_of(grid).count(UNKNOWN_BYTE), grid.width * grid.height
    return Outcome("stuck", grid, f"{method!r} is stuck with {unknown} of {area} cells unknown")


def with_solution(puzzle: Puzzle, timeout: float | None) -> Puzzle:
    """Gives the puzzle a goal that solves it, and warns unless that is known to be the only one."""
    report = check(puzzle, timeout=timeout)
    if report.verdict == "impossible":
        raise Contradiction(no_solution(puzzle))
    if not report.solutions:
        raise SolveTimeout("the time ran out before a solution was found")
    if report.verdict != "unique":
        doubt = "is not" if report.verdict == "multiple" else "may not be"
        say(f"warning: the solution {doubt} unique; using the first that was found")
    return replaced(puzzle, goal=report.solutions[0])


def why_impossible(puzzle: Puzzle) -> str:
    """Says why a puzzle has no solution, or returns "" if that is not cheap to know."""
    if flaw := flaw_in(puzzle.rows, puzzle.columns):
        return flaw
    try:
        propagate(puzzle)
    except Contradiction as error:
        return str(error)
    return ""


def no_solution(puzzle: Puzzle) -> str:
    """Says that a puzzle has no solution, and why if that is cheap to know."""
    reason = why_impossible(puzzle)
    return f"the puzzle has no solution: {reason}" if reason else "the puzzle has no solution"


def goal_warning(puzzle: Puzzle) -> str | None:
    """Returns the warning for a stored goal that is no solution."""
    if puzzle.goal and not valid_goal(puzzle):
        return "the stored goal does not fit the clues"
    return None
