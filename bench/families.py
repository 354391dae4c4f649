"""Seeded families of puzzles that are hard to search, each in its own way."""

import math
import random
from itertools import product

from fastnono import Puzzle


def noise(seed: int, side: int, fill: float, colors: int = 1) -> Puzzle:
    rng = random.Random(f"noise {seed} {side} {fill} {colors}")
    cells = [rng.randint(1, colors) if rng.random() < fill else 0 for _ in range(side * side)]
    return Puzzle.from_grid([cells[i : i + side] for i in range(0, len(cells), side)])


def blobs(seed: int, side: int, fill: float, flips: float) -> Puzzle:
    """Ellipses until `fill` is covered, and then a share of the cells flipped."""
    rng, inked = random.Random(f"blobs {seed} {side} {fill} {flips}"), set()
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
    return _drawn(
        {at for at in product(range(side), repeat=2) if (at in inked) != (rng.random() < flips)},
        side,
    )


def strokes(seed: int, side: int, fill: float, pen: int) -> Puzzle:
    """A line drawing: wandering curves until `fill` is covered."""
    rng, inked = random.Random(f"strokes {seed} {side} {fill} {pen}"), set()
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
    """n-Dom, a staircase whose one solution takes a long proof."""
    corners = [(2 * i, 2 * (n - i)) for i in range(n)]
    steps = [(0, -2), (0, -1), (0, 0), (1, 0), (2, 0)]
    return _drawn({(y + i, x + j) for y, x in corners for i, j in steps}, 2 * n + 1)


def near_miss(seed: int, puzzle: Puzzle) -> Puzzle:
    """A colour puzzle with one cell moved between two blocks of a row. Most are impossible."""
    rows = [list(row) for row in puzzle.rows]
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
