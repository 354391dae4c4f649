"""Threads, samples, indices, probabilities and arrays on long rows, each beside a count."""

import sys
from collections import deque
from functools import partial
from itertools import islice

import numpy
import pytest

from bench.conftest import seconds_of
from bench.workloads import random_lines
from fastnono import count, log_count, placements, probabilities, solve_line
from fastnono._base.effort import Effort
from fastnono._cli import main
from fastnono._native.core import OwnedLine, whole_of

MILLIONS = ([2, 3, 2, 3, 1, 2, 1], 44)  # 2.6 million placements


def timed(function, *arguments, **options):
    return partial(seconds_of, partial(function, *arguments, **options))


@pytest.mark.parametrize(("length", "mod"), [(100_000, 2**61 - 1), (30_000, None)])
def test_two_workers(race, length, mod):
    work = partial(count, *random_lines(1, length, 0.1)[0], mod=mod)
    assert race(partial(work, workers=2), timed(work), 0.6) == work()


def test_a_pipeline_from_one_end_on_two_threads(race):
    whole = whole_of(OwnedLine(*random_lines(1, 300_000, 0.1)[0]))
    piece = max(whole.pieces(0), key=lambda piece: piece.area)
    work = partial(piece.count_from_one_end, 2**61 - 1)
    assert race(lambda: work(Effort.of(2, None)), timed(work, None), 0.6, rounds=3) == work(None)


@pytest.mark.parametrize(("length", "mod"), [(200_000, 2**61 - 1), (30_000, None)])
def test_sixteen_workers_beside_two(race, length, mod):
    work = partial(count, *random_lines(1, length, 0.1)[0], mod=mod)
    assert race(partial(work, workers=16), timed(work, workers=2), 1.3, rounds=3) == work()


def test_exact_count_of_a_million_cells_beside_its_remainder(race):
    work = partial(count, *random_lines(1, 10**6, 0.3)[0])
    assert race(work, timed(work, mod=10**9 + 7), 5) % 997 == work(mod=997)


@pytest.mark.parametrize(("n", "target"), [(1, 3), (100, 30)])
def test_sample_of_10_000_cells(race, n, target):
    (case,) = random_lines(1, 10_000, 0.1)
    drawn = race(lambda: placements(*case).sample(n, seed=1), timed(count, *case), target)
    assert all(mask in placements(*case) for mask in drawn)


def test_item_of_10_000_cells(race):
    (case,) = random_lines(1, 10_000, 0.1)
    index = count(*case) // 3
    mask = race(lambda: placements(*case)[index], timed(count, *case), 8)
    assert placements(*case).index(mask) == index


def test_index_in_10_000_cells(race):
    (case,) = random_lines(1, 10_000, 0.1)
    (mask,) = placements(*case).sample(1, seed=1)
    index = race(lambda: placements(*case).index(mask), timed(count, *case), 8)
    assert placements(*case)[index] == mask


def test_probabilities_of_100_000_cells(race):
    (case,) = random_lines(1, 100_000, 0.1)
    shares = race(partial(probabilities, *case), timed(log_count, *case), 6, rounds=3)
    assert shares.sum() == pytest.approx(sum(case[0]))


@pytest.mark.parametrize("form", ["cells", "starts"])
def test_chunks_beside_numpy_ones(race, form):
    found = placements(*MILLIONS)
    shapes = [(chunk.shape, chunk.dtype) for chunk in found.chunks(form=form)]
    ones = timed(lambda: sum(len(numpy.ones(*shape)) for shape in shapes))
    assert race(lambda: sum(map(len, found.chunks(form=form))), ones, 3) == found.size


def test_plain_list_beside_strings(race, tmp_path, monkeypatch):
    words = f"list {','.join(map(str, MILLIONS[0]))} 44 --style plain --limit 1000000".split()
    strings = timed(lambda: deque(islice(placements(*MILLIONS).strings(), 10**6), 0))

    def run():
        with (tmp_path / "list").open("w") as file, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", file)
            return main(words)

    assert race(run, strings, 3) == 0
    assert (tmp_path / "list").read_text().count("\n") == 10**6 + 1


def test_solve_line_of_ten_times_the_cells(race):
    [long], [short] = random_lines(1, 10**7, 0.1), random_lines(1, 10**6, 0.1)
    assert "?" in race(partial(solve_line, *long), timed(solve_line, *short), 15, rounds=3)
