import math
import random

import pytest

from bench.conftest import seconds_of
from bench.workloads import as_arrays, random_lines, sparse_line
from fastnono import count, count_many


def test_count_100_cells(race, yardstick):
    rng = random.Random(1)
    lines = [yardstick.random_line(rng, 100, 0.1) for _ in range(30)]
    counts = race(
        lambda: [count(clue, line) for clue, line in lines * 100],
        lambda: sum(yardstick.count(*line)[0] for line in lines),
        1,
        calls=100,
    )
    assert counts[:30] == [yardstick.count(*line)[1] for line in lines]


@pytest.mark.parametrize(("mod", "target"), [(None, 0.33), (2**61 - 1, 0.05)], ids=["exact", "mod"])
def test_count_10000_cells(race, yardstick, mod, target):
    rng = random.Random(1)
    lines = [yardstick.random_line(rng, 10_000, 0.1) for _ in range(5)]
    counts = race(
        lambda: [count(clue, line, mod=mod) for clue, line in lines],
        lambda: sum(yardstick.count(*line)[0] for line in lines),
        target,
        rounds=5,
    )
    exact = [yardstick.count(*line)[1] for line in lines]
    assert counts == [total % mod if mod else total for total in exact]


def test_blank_million_beside_math_comb(race):
    clue = [1] * 10**5
    total = race(
        lambda: count(clue, 10**6), lambda: seconds_of(lambda: math.comb(900_001, 10**5)), 0.05, 3
    )
    assert total == math.comb(900_001, 10**5)


def test_sparse_1e15_beside_1e6_cells(race):
    long, short = sparse_line(10**15), sparse_line(10**6)
    assert race(lambda: count(*long), lambda: seconds_of(lambda: count(*short)), 10, rounds=3) > 0


def test_count_many_two_workers_beside_one(race):
    lines = random_lines(2000, 100, 0.1) * 50
    clues, cells = as_arrays(lines)
    counts = race(
        lambda: count_many(clues, cells, mod=2**61 - 1, workers=2),
        lambda: seconds_of(lambda: count_many(clues, cells, mod=2**61 - 1)),
        1 / 1.7,
    )
    assert counts[0] == count(*lines[0], mod=2**61 - 1)
