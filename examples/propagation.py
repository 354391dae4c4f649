"""A propagation loop over lists of None, True and False.

Run it to solve a puzzle both ways: python examples/propagation.py
"""

from collections.abc import Callable, Sequence
from functools import cache

import fastnono

Clue = Sequence[int]
Line = list[bool | None]


def slow_line(clue: Clue, line: Line) -> Line:
    may_be = [set() for _ in range(len(line) + 1)]
    padded = [*line, False]

    @cache
    def finishes(i: int, j: int) -> bool:
        if i == len(padded):
            return j == len(clue)
        slides = padded[i] is not True and finishes(i + 1, j)
        if slides:
            may_be[i].add(False)
        stop = i + clue[j] if j < len(clue) else len(padded)
        if stop >= len(padded) or False in padded[i:stop] or padded[stop]:
            return slides
        if not finishes(stop + 1, j + 1):
            return slides
        for cell in range(i, stop + 1):
            may_be[cell].add(cell < stop)
        return True

    if not finishes(0, 0):
        raise fastnono.Contradiction("the line cannot be finished")
    return [values.pop() if len(values) == 1 else None for values in may_be[:-1]]


fast_line = fastnono.Encoding(unknown=None, empty=False, filled=True).solve_line


def propagate(
    rows: Sequence[Clue], columns: Sequence[Clue], solve_line: Callable[[Clue, Line], Line]
) -> list[Line]:
    grid, before = [[None] * len(columns) for _ in rows], None
    while grid != before:
        before = grid
        for clues in (rows, columns):  # each pass leaves the grid transposed
            grid = list(map(list, zip(*map(solve_line, clues, grid), strict=True)))
    return grid


if __name__ == "__main__":
    puzzle = fastnono.generate(width=20, height=20, fill=0.6, method="line", seed=1)
    for solver in (slow_line, fast_line):
        print(fastnono.Grid(propagate(puzzle.rows, puzzle.columns, solver)), end="\n\n")
