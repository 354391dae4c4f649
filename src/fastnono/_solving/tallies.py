"""Counting a puzzle's solutions, as a product over the parts that do not depend on each other."""

from collections.abc import Iterator

from fastnono._base.checks import integer
from fastnono._base.control import Deadline
from fastnono._model.grid import UNKNOWN_BYTE, grid_of, line_of
from fastnono._model.puzzle import Puzzle, as_puzzle, bare_puzzle
from fastnono._native.core import extreme_starts, pairs_of
from fastnono._solving.reasoning import common_cells, unknown_indices
from fastnono._solving.solvers import known_cells, start

FEW = 500  # so many are counted sooner than the parts are found
MOST = 2**62


def count_solutions(
    puzzle: Puzzle, *, limit: int | None = None, timeout: float | None = None
) -> int:
    """The number of solutions.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    limit : int, optional
        The count at which to stop.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    int
        At most `limit`.

    Notes
    -----
    Parts that do not depend on each other are counted apart, and multiplied.

    Examples
    --------
    >>> count_solutions(Puzzle(rows=[[1]] * 5, columns=[[1]] * 5))
    120
    """
    as_puzzle(puzzle)
    most = None if limit is None else integer(limit, "limit", 0)
    deadline, givens = Deadline(timeout), known_cells(puzzle)
    total = start(puzzle, givens, deadline).count(FEW if most is None else min(FEW, most))
    if total < FEW or total == most:
        return total
    solver = start(puzzle, givens, deadline)
    solution = solver.find() or b""
    total = 1
    for part in _parts(puzzle, common_cells(solver), deadline):
        deadline.enforce()
        wanted = MOST if most is None else min(MOST, -(-most // total))
        total *= start(*_cut_out(part, solution, puzzle.width, deadline), deadline).count(wanted)
        if most is not None and total >= most:
            return most
    return total


def _cut_out(
    part: list[int], solution: bytes, width: int, deadline: Deadline
) -> tuple[Puzzle, bytes]:
    """Makes a puzzle of the box round a part, with all other cells given.

    Its margin of one given cell keeps the blocks that it cuts short apart from the rest.
    """
    rows = [i // width for i in deadline.each(part)]
    columns = [i % width for i in deadline.each(part)]
    top, bottom = max(min(rows) - 1, 0), min(max(rows) + 2, len(solution) // width)
    left, right = max(min(columns) - 1, 0), min(max(columns) + 2, width)
    box = b"".join(solution[y * width + left : y * width + right] for y in range(top, bottom))
    givens = bytearray(box)
    for y, x in deadline.each(zip(rows, columns, strict=True)):
        givens[(y - top) * (right - left) + x - left] = UNKNOWN_BYTE
    return bare_puzzle(box, right - left, deadline), bytes(givens)


def _parts(puzzle: Puzzle, common: bytes, deadline: Deadline) -> list[list[int]]:
    """Groups the cells that differ between solutions, by union-find over the lines' pieces."""
    leader = {i: i for i in deadline.each(unknown_indices(common, deadline))}

    def find(i: int) -> int:
        while leader[i] != i:
            leader[i] = leader[leader[i]]
            i = leader[i]
        return i

    for piece in deadline.each(_pieces(puzzle, common, deadline), 8):
        open_cells = [i for i in piece if i in leader]
        for i in open_cells:
            leader[find(i)] = find(open_cells[0])
    parts: dict[int, list[int]] = {}
    for i in deadline.each(leader):
        parts.setdefault(find(i), []).append(i)
    return list(parts.values())


def _pieces(puzzle: Puzzle, common: bytes, deadline: Deadline) -> Iterator[range]:
    """Yields the cells of each run of blocks whose places depend on each other."""
    grid, width = grid_of(common, puzzle.width), puzzle.width
    for side, clues in enumerate((puzzle.rows, puzzle.columns)):
        for number, clue in enumerate(clues):
            deadline.enforce()
            line = line_of(grid, side, number)
            if UNKNOWN_BYTE not in line:
                continue
            cells = (
                range(number, len(common), width)
                if side
                else range(number * width, (number + 1) * width)
            )
            extremes = extreme_starts(clue, memoryview(line).cast("b").tolist()) or []
            first = reach = before = 0
            for (size, color), (left, right) in zip(pairs_of(clue), extremes, strict=True):
                gap = 1 if color == before else 0
                if left >= reach + gap:
                    yield cells[first:reach]
                    first = left
                reach, before = right + size, color
            yield cells[first:reach]
