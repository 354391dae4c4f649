"""The easiest next deduction."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product

from fastnono._base.control import Deadline
from fastnono._base.errors import Contradiction
from fastnono._base.types import Position
from fastnono._model.grid import UNKNOWN_BYTE, Grid, GridLike, cells_of, line_of
from fastnono._model.puzzle import Puzzle, as_grid, as_puzzle, fit, has_colors
from fastnono._native.core import narrowed
from fastnono._play.marks import solution_with
from fastnono._solving.reasoning import (
    common_cells,
    differing_indices,
    irreducible,
    known_indices,
    wrong_marks,
)
from fastnono._solving.solvers import contradiction, known_cells, start

SIDES = ("row", "column")
LineId = tuple[int, int]  # side and number


@dataclass(frozen=True, slots=True)
class Hint:
    """One step for a player.

    Attributes
    ----------
    cells : mapping
        From `(row, column)` to the value to mark.
    rows, columns : tuple of int
        The lines that show it.
    method : str
        `"overlap"`, `"line"`, `"probe"` or `"search"`; `"mistake"` corrects a wrong mark, and
        `"given"` fills in givens.
    reason : str
        A sentence of why.

    Examples
    --------
    >>> hint(Puzzle.from_grid(["##", "#."]), ["??", "?#"]).method
    'mistake'
    """

    __module__ = "fastnono"

    cells: dict[Position, int]
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    method: str
    reason: str


def hint(puzzle: Puzzle, grid: GridLike, *, timeout: float | None = None) -> Hint | None:
    """The easiest next step.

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
    Hint or None
        None when no unknown cell is forced.

    Raises
    ------
    Contradiction
        If the puzzle has no solution.

    Examples
    --------
    >>> found = hint(Puzzle.from_grid([".##", "#.."]), ["???", "???"])
    >>> found.cells, found.rows, found.method
    ({(0, 1): 1}, (0,), 'overlap')
    """
    deadline = Deadline(timeout)
    helper = _Helper(as_puzzle(puzzle), fit(puzzle, grid), deadline)
    found = helper.mistake() or helper.givens()
    if found or helper.grid.is_complete:
        return found
    return (
        helper.one_line("overlap")
        or helper.one_line("line")
        or helper.several_lines("overlap")
        or helper.several_lines("line")
        or helper.contradiction()
        or helper.agreement()
        or helper.search()
    )


def _describe(value: int, puzzle: Puzzle) -> str:
    if value == 0:
        return "empty"
    return f"colour {value}" if has_colors(puzzle) else "filled"


class _Helper:
    def __init__(self, puzzle: Puzzle, grid: Grid, deadline: Deadline) -> None:
        self.puzzle, self.grid, self.cells, self.deadline = puzzle, grid, cells_of(grid), deadline

    def make(self, values: dict[int, int], lines: Sequence[LineId], method: str, why: str) -> Hint:
        cells = {
            divmod(i, self.puzzle.width): value for i, value in self.deadline.each(values.items())
        }
        rows, columns = (tuple(sorted({n for s, n in lines if s == side})) for side in (0, 1))
        return Hint(cells, rows, columns, method, why)

    def about_cell(self, i: int, value: int, method: str, why: str, *more: LineId) -> Hint:
        row, column = divmod(i, self.puzzle.width)
        why = why.format(_describe(value, self.puzzle))
        return self.make({i: value}, [(0, row), (1, column), *more], method, why)

    def news(self, cells: bytes) -> dict[int, int]:
        changed = differing_indices(cells, self.cells, self.deadline)
        return {i: cells[i] for i in self.deadline.each(changed)}

    def is_sound(self) -> bool:
        """Tells whether the marks lose no solution or lead to one, searching only if it must."""
        try:
            solver = start(self.puzzle, known_cells(self.puzzle, self.grid), self.deadline)
        except Contradiction:
            return False
        if solver.propagate("line") and not solver.is_complete:
            unmarked = start(self.puzzle, known_cells(self.puzzle), self.deadline)
            if unmarked.propagate("line") and unmarked.cells() == solver.cells():
                return True
        return solver.find() is not None

    def mistake(self) -> Hint | None:
        if self.is_sound():
            return None
        solver = start(self.puzzle, known_cells(self.puzzle), self.deadline)
        solution = solver.find()
        if solution is None:
            raise contradiction(self.puzzle, solver)
        if wrong := known_indices(wrong_marks(solver, self.cells), self.deadline):
            why = "No solution has this mark; the cell can be {}."
            return self.about_cell(wrong[0], solution[wrong[0]], "mistake", why)

        def solve_first(count: int) -> bytes | None:
            marks = as_grid(self.puzzle, self.cells[:count].ljust(len(self.cells), b"\xff"))
            return solution_with(self.puzzle, marks, self.deadline)

        i = bisect_left(range(len(self.cells)), True, key=lambda i: not solve_first(i + 1))
        why = "No solution has this mark together with those before it; the cell can be {}."
        return self.about_cell(i, (solve_first(i) or solution)[i], "mistake", why)

    def givens(self) -> Hint | None:
        known = known_cells(self.puzzle, self.grid) or self.cells
        if known == self.cells:
            return None
        return self.make(self.news(known), [], "given", "The puzzle gives these cells.")

    def one_line(self, method: str) -> Hint | None:
        width = self.puzzle.width
        for side, clues in enumerate((self.puzzle.rows, self.puzzle.columns)):
            for number, clue in self.deadline.each(enumerate(clues), 4):
                before = line_of(self.grid, side, number)
                if UNKNOWN_BYTE not in before:
                    continue
                after = narrowed(clue, before, method)
                if after is None or after == before:
                    continue
                first, stride = (number, width) if side else (number * width, 1)
                changed = differing_indices(before, after, self.deadline)
                values = {first + i * stride: after[i] for i in changed}
                why = _line_reason(method, SIDES[side], values.values())
                return self.make(values, [(side, number)], method, why)
        return None

    def several_lines(self, method: str) -> Hint | None:
        """With colour, lines can rule out enough together to settle a cell that none can alone."""
        every = [*product([0], range(self.puzzle.height)), *product([1], range(self.puzzle.width))]

        def deduced_by(lines: list[LineId]) -> bytes:
            self.deadline.enforce()
            solver = start(self.puzzle, self.cells, self.deadline)
            for line in set(every).difference(lines):
                solver.mute(*line)
            return solver.cells() if solver.propagate(method) else self.cells

        if deduced_by(every) == self.cells:
            return None
        lines = irreducible(every, lambda lines: deduced_by(lines) != self.cells)
        why = f"Together these {len(lines)} lines rule out every other colour here."
        return self.make(self.news(deduced_by(lines)), lines, method, why)

    def contradiction(self) -> Hint | None:
        solver = start(self.puzzle, self.cells, self.deadline)
        found = solver.propagate("line") and solver.refute()
        if not found:
            return None
        i, value, side, number = found
        why = f"Unless this cell is {{}}, line logic soon leaves a {SIDES[side]} with no placement."
        return self.about_cell(i, value, "probe", why, (side, number))

    def agreement(self) -> Hint | None:
        solver = start(self.puzzle, self.cells, self.deadline)
        why = "Trying each value of the open cells, every try that survives leaves this cell {}."
        return self.first_of(solver.cells(), "probe", why) if solver.propagate("probe") else None

    def search(self) -> Hint | None:
        common = common_cells(start(self.puzzle, self.cells, self.deadline))
        return self.first_of(common, "search", "A search shows that this cell must be {}.")

    def first_of(self, cells: bytes, method: str, why: str) -> Hint | None:
        changed = differing_indices(cells, self.cells, self.deadline)
        return self.about_cell(changed[0], cells[changed[0]], method, why) if changed else None


def _line_reason(method: str, side: str, values: Collection[int]) -> str:
    if method == "line":
        return f"Every way to fit this {side}'s clue agrees on these cells."
    outcome = "each of these cells stays covered or out of reach"
    if all(values):
        outcome = "a block covers these cells both times"
    elif not any(values):
        outcome = "no block can reach these cells"
    return f"Push this {side}'s blocks to one end and then to the other: {outcome}."
