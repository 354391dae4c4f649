import math

from bench.conftest import seconds_of
from bench.workloads import as_arrays, random_lines, sparse_line
from fastnono import count, count_many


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
