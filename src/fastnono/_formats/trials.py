"""What only solving can tell about a reading. No other part of reading a file calls the solver."""

from fastnono._base.errors import Contradiction, SolveTimeout
from fastnono._model.puzzle import Puzzle
from fastnono._solving.single import propagate, solve

LARGEST_TRIED = 10_000  # cells of a puzzle that is tried at all
LARGEST_SEARCHED = 400  # cells of a puzzle that is searched on every load, which must stay quick
SECONDS = 0.5  # for one search


def has_solution(puzzle: Puzzle) -> bool:
    """Tells whether a puzzle may have a solution. It is false only where that is proved."""
    return _verdict(puzzle, may_search=puzzle.width * puzzle.height <= LARGEST_SEARCHED) != "none"


def solves_upside_down(puzzle: Puzzle) -> bool:
    """Tells whether the rows seem to be listed from the bottom, which the totals cannot show."""
    if has_solution(puzzle):
        return False
    reversed_rows = Puzzle(rows=puzzle.rows[::-1], columns=puzzle.columns)
    return _verdict(reversed_rows, may_search=True) == "solved"


def _verdict(puzzle: Puzzle, *, may_search: bool) -> str:
    """Returns "solved", "none" or "open"."""
    if puzzle.width * puzzle.height > LARGEST_TRIED:
        return "open"
    try:
        if may_search:
            solve(puzzle, timeout=SECONDS)
            return "solved"
        return "solved" if propagate(puzzle).is_complete else "open"
    except Contradiction:
        return "none"
    except SolveTimeout:
        return "open"
