"""Seeded lines and puzzles. They use only what release 1 offers, so bench/ runs them on it too."""

import math
import random
from itertools import groupby, product
from typing import Any

from fastnono import Puzzle, check

Line = tuple[list[int], str]


def random_lines(count: int, length: int, known: float, seed: int = 1) -> list[Line]:
    """Makes half-filled lines, and shows each cell with probability `known`."""
    rng, lines = random.Random(seed), []
    for _ in range(count):
        cells = rng.choices("#.", k=length)
        clue = [len(list(run)) for cell, run in groupby(cells) if cell == "#"]
        lines.append((clue, "".join(cell if rng.random() < known else "?" for cell in cells)))
    return lines


def spring_rows(count: int, seed: int = 1) -> list[Line]:
    """Makes rows of 30 to 100 cells, like the unfolded ones of Advent of Code 2023, day 12."""
    rng = random.Random(seed)
    rows: list[Line] = []
    while len(rows) < count:
        cells = rng.choices("#.", k=rng.randint(6, 19))
        if clue := [len(list(run)) for cell, run in groupby(cells) if cell == "#"]:
            shown = "".join(cell if rng.random() < 0.35 else "?" for cell in cells)
            rows.append((clue * 5, "?".join([shown] * 5)))
    return rows


def random_puzzle(rng: random.Random, side: int, fill: float, colors: int = 1) -> Puzzle:
    filled = int(fill * side * side)
    cells = [1 + i % colors for i in range(filled)] + [0] * (side * side - filled)
    rng.shuffle(cells)
    return Puzzle.from_grid([cells[i : i + side] for i in range(0, len(cells), side)])


def random_puzzles(
    count: int, side: int, fill: float, colors: int = 1, seed: int = 1
) -> list[Puzzle]:
    rng = random.Random(seed)
    return [random_puzzle(rng, side, fill, colors) for _ in range(count)]


def tournament_set(count: int, seed: int) -> list[Puzzle]:
    """Makes 25x25 puzzles whose fill falls from 50% to 35%, as in the computer tournaments."""
    rng = random.Random(seed)
    return [random_puzzle(rng, 25, 0.5 - 0.15 * i / (count - 1)) for i in range(count)]


def noise(seed: int, side: int, fill: float, colors: int = 1) -> Puzzle:
    rng = random.Random(f"noise {seed} {side} {fill} {colors}")
    cells = [rng.randint(1, colors) if rng.random() < fill else 0 for _ in range(side * side)]
    return Puzzle.from_grid([cells[i : i + side] for i in range(0, len(cells), side)])


def unique_noise(seed: int, side: int) -> Puzzle:
    """Samples half-filled noise until one has a single solution that line logic does not find.

    The test has no time limit, so the choice does not depend on what fastnono finds easy.
    """
    rng = random.Random(f"unique {seed} {side}")
    while True:
        puzzle = random_puzzle(rng, side, 0.5)
        report = check(puzzle)
        if report.verdict == "unique" and not report.line_solvable:
            return puzzle


def blobs(seed: int, side: int, fill: float, flips: float) -> Puzzle:
    """Paints ellipses until `fill` is covered, and then flips a share of the cells."""
    rng = random.Random(f"blobs {seed} {side} {fill} {flips}")
    inked: set[tuple[int, int]] = set()
    while len(inked) < fill * side * side:
        row, column = rng.uniform(0, side), rng.uniform(0, side)
        tall, wide = rng.uniform(side / 30, side / 7), rng.uniform(side / 30, side / 7)
        spans = (
            range(max(0, int(at - reach)), min(side, int(at + reach) + 1))
            for at, reach in ((row, tall), (column, wide))
        )
        inked |= {
            (y, x)
            for y, x in product(*spans)
            if ((y - row) / tall) ** 2 + ((x - column) / wide) ** 2 <= 1
        }
    flipped = {at for at in product(range(side), range(side)) if rng.random() < flips}
    return _drawn(inked ^ flipped, side)


def strokes(seed: int, side: int, fill: float, pen: int) -> Puzzle:
    """Makes a line drawing, of wandering curves that cover the share `fill`."""
    rng = random.Random(f"strokes {seed} {side} {fill} {pen}")
    inked: set[tuple[int, int]] = set()
    while len(inked) < fill * side * side:
        y, x, angle, turn = rng.uniform(0, side), rng.uniform(0, side), rng.uniform(0, 6.283), 0.0
        for _ in range(rng.randint(side // 2, 2 * side)):
            turn = 0.9 * turn + rng.gauss(0, 0.03)
            angle += turn
            y, x = y + 0.7 * math.sin(angle), x + 0.7 * math.cos(angle)
            inked |= {
                (int(y) + i, int(x) + j)
                for i, j in product(range(pen), repeat=2)
                if 0 <= y + i < side and 0 <= x + j < side
            }
    return _drawn(inked, side)


def dom(n: int) -> Puzzle:
    """Makes n-Dom, a staircase whose one solution takes a long proof."""
    corners = [(2 * i, 2 * (n - i)) for i in range(n)]
    steps = [(0, -2), (0, -1), (0, 0), (1, 0), (2, 0)]
    return _drawn({(y + i, x + j) for y, x in corners for i, j in steps}, 2 * n + 1)


def near_miss(seed: int, puzzle: Puzzle) -> Puzzle:
    """Moves one cell between two blocks of a row, which mostly makes a puzzle impossible."""
    rows: list[list[Any]] = [list(row) for row in puzzle.rows]
    moves = [
        (row, i, j)
        for row in rows
        for (i, (size, color)), (j, (_, other)) in product(enumerate(row), repeat=2)
        if i != j and size > 1 and color == other
    ]
    row, i, j = random.Random(f"miss {seed}").choice(moves)
    row[i], row[j] = (row[i][0] - 1, row[i][1]), (row[j][0] + 1, row[j][1])
    return Puzzle(rows=rows, columns=puzzle.columns)


def _drawn(inked: set[tuple[int, int]], side: int) -> Puzzle:
    return Puzzle.from_grid([[(y, x) in inked for x in range(side)] for y in range(side)])


def stripes(side: int) -> Puzzle:
    """Makes diagonal stripes that fill two cells in five."""
    return _drawn({(y, x) for y in range(side) for x in range(side) if (y + x) % 5 < 2}, side)
