"""A colour solver that holds each cell as the set of its possible values, in a bit mask.

Bit 0 is empty, and bit c is colour c. `fast_line` replaces `slow_line`.
"""

from collections.abc import Callable, Sequence
from functools import cache

import fastnono

Clue = Sequence[tuple[int, int]]  # of (length, colour)
LineSolver = Callable[[Clue, list[int]], list[int]]


def slow_line(clue: Clue, cells: list[int]) -> list[int]:
    kept = [0] * len(cells)

    @cache
    def fits(block: int, start: int) -> bool:
        """Whether the blocks from this one on fit from `start` on. Notes the values they use."""
        if start == len(cells):
            return block == len(clue)
        ways = [(block, [1])]
        if block < len(clue):
            length, color = clue[block]
            needs_gap = block + 1 < len(clue) and clue[block + 1][1] == color
            ways.append((block + 1, [1 << color] * length + [1] * needs_gap))
        found = False
        for following, values in ways:
            stop = start + len(values)
            allowed = stop <= len(cells) and all(map(int.__and__, cells[start:], values))
            if allowed and fits(following, stop):
                found = True
                kept[start:stop] = map(int.__or__, kept[start:stop], values)
        return found

    if not fits(0, 0):
        raise ValueError("the line has no placement")
    return kept


def fast_line(clue: Clue, cells: list[int]) -> list[int]:
    return fastnono.solve_sets(clue, cells)


def solve(rows: Sequence[Clue], columns: Sequence[Clue], solve_line: LineSolver) -> list[list[int]]:
    colors = max(color for clue in rows for _, color in clue)
    grid, before = [[2 ** (colors + 1) - 1] * len(columns) for _ in rows], None
    while grid != before:
        before = grid
        for clues in (rows, columns):
            solved = map(solve_line, clues, grid)
            grid = [list(line) for line in zip(*solved, strict=True)]
    return grid


if __name__ == "__main__":
    ROWS = [[(1, 2)], [(3, 2)], [(1, 1), (1, 3), (1, 1)], [(3, 1)]]
    COLUMNS = [[(1, 2), (2, 1)], [(2, 2), (1, 3), (1, 1)], [(1, 2), (2, 1)]]
    for function in (slow_line, fast_line):
        for row in solve(ROWS, COLUMNS, function):
            print("".join(".#ab"[cell.bit_length() - 1] for cell in row))
        print()
