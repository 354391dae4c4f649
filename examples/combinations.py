"""A solver that lists each line's combinations as a matrix, and filters it as cells become known.

Run it to solve a puzzle both ways: python examples/combinations.py
"""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy

import fastnono

Clue = Sequence[int]
Lister = Callable[[Clue, int], numpy.ndarray]


def slow_matrix(clue: Clue, length: int) -> numpy.ndarray:
    rows = []
    for chosen in combinations(range(length - sum(clue) + 1), len(clue)):
        row = [0] * length
        for j, slot in enumerate(chosen):
            start = slot + sum(clue[:j])
            row[start : start + clue[j]] = [1] * clue[j]
        rows.append(row)
    return numpy.array(rows, numpy.int8)


def fast_matrix(clue: Clue, length: int) -> numpy.ndarray:
    return fastnono.placements(clue, length).to_array(form="cells")


def solve(rows: Sequence[Clue], columns: Sequence[Clue], matrix: Lister) -> numpy.ndarray:
    grid = numpy.full((len(rows), len(columns)), -1, numpy.int8)
    lines = [*grid, *grid.T]
    options = [matrix(clue, len(line)) for clue, line in zip([*rows, *columns], lines, strict=True)]
    while True:
        before = grid.copy()
        for i, line in enumerate(lines):
            known = line >= 0
            options[i] = left = options[i][(options[i][:, known] == line[known]).all(axis=1)]
            line[:] = numpy.where(left.min(axis=0) == left.max(axis=0), left[0], -1)
        if (grid == before).all():
            return grid


if __name__ == "__main__":
    puzzle = fastnono.generate(width=20, height=20, fill=0.6, method="line", seed=1)
    for lister in (slow_matrix, fast_matrix):
        print(fastnono.Grid(solve(puzzle.rows, puzzle.columns, lister)), end="\n\n")
