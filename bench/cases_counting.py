"""Exact counts, timed beside the release. It uses only what both offer."""

import random
from functools import partial
from itertools import groupby

import fastnono
from bench.cases import Case, Work, on, on_line


def in_colour(length: int, colors: int, known: float) -> Work:
    rng = random.Random(1)
    cells = [rng.choice([0, rng.randint(1, colors)]) for _ in range(length)]
    clue = [(len(list(run)), color) for color, run in groupby(cells) if color]
    return partial(fastnono.count, clue, [cell if rng.random() < known else -1 for cell in cells])


def one_known_cell(blocks: int, length: int) -> tuple[list[int], fastnono.SparseLine]:
    return [1, 2] * (blocks // 2), fastnono.SparseLine(length, {length // 3: 1})


CASES = {
    "count, 100,000 cells": Case(on_line(fastnono.count, 100_000), 0.45, rounds=1),
    "count, 30,000 cells": Case(on_line(fastnono.count, 30_000), 0.7, rounds=3),
    "count, 60,000 cells 15% known": Case(on_line(fastnono.count, 60_000, 0.15), 0.5, rounds=2),
    "count, 30,000 cells 5% known": Case(on_line(fastnono.count, 30_000, 0.05), rounds=2),
    "count, 20,000 cells 2% known": Case(on_line(fastnono.count, 20_000, 0.02), rounds=3),
    "count, 10^6 cells 25% known": Case(on_line(fastnono.count, 10**6, 0.25), rounds=3),
    "count, 30,000 cells in three colours": Case(partial(in_colour, 30_000, 3, 0.1), rounds=2),
    "count, 40 blocks and one known cell": Case(
        on(fastnono.count, lambda: one_known_cell(40, 10**9))
    ),
    "count, 10,000 blocks and one known cell": Case(
        on(fastnono.count, lambda: one_known_cell(10_000, 100_000)), rounds=3
    ),
}
