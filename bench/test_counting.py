import math
from concurrent.futures import ProcessPoolExecutor

import numpy
import pytest

from bench.conftest import seconds_of
from bench.workloads import as_arrays, random_lines, sparse_line
from fastnono import capi, count, count_many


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


@pytest.mark.parametrize(("length", "known"), [(100, 0.1), (100_000, 0.1), (100_000, 0.00002)])
def test_c_count_beside_count(race, length, known):
    [(clue, line)], calls = random_lines(1, length, known), 10_000 if length < 1000 else 1
    sizes = numpy.array(clue, "i4")
    cells, found = numpy.array(["?.#".index(c) - 1 for c in line], "i1"), numpy.zeros(1, "u8")
    numba, count_in_c = pytest.importorskip("numba"), capi.fastnono_count

    @numba.njit
    def work(sizes, cells, found):
        for _ in range(calls):
            count_in_c(sizes.ctypes, 0, len(sizes), cells.ctypes, len(cells), 997, found.ctypes)

    race(
        lambda: work(sizes, cells, found),
        lambda: seconds_of(lambda: [count(clue, line, mod=997) for _ in range(calls)]),
        1.5,
    )
    assert found[0] == count(clue, line, mod=997)


def test_two_processes_beside_one(race):
    [case] = random_lines(1, 20_000, 0.1)
    with ProcessPoolExecutor(1) as one, ProcessPoolExecutor(2) as two:
        total = race(
            lambda: count(*case, executor=two, workers=2),
            lambda: seconds_of(lambda: count(*case, executor=one)),
            0.6,
            rounds=3,
        )
    assert total == count(*case)
