"""One row on many threads. .ci/run runs those that stop early under ThreadSanitizer too."""

import sys
import threading
import time
from functools import partial
from pathlib import Path

import pytest

from fastnono import SolveTimeout, count, log_count
from fastnono._base import effort
from fastnono._base.context import CANCELLED
from fastnono._base.control import Deadline
from fastnono._base.effort import Effort
from fastnono._native.core import LOGARITHM
from tests.counting.forcing import count_by, largest_plan
from tests.support import affordable, random_line, random_text, run_python

pytestmark = pytest.mark.usefixtures("many_cores")

WORKERS = [3, 4, 5, 8, 16, 33, 64]
P = 10**9 + 7


def wide_row(colors, blocks=1500, cells=90_000):
    """Few blocks with a vast slack keep dozens of threads busy, for little work in all."""
    line = [-1] * cells
    line[::23] = [0] * len(line[::23])
    line[1000::30_000] = [1] * len(line[1000::30_000])
    return [(1 + j % 3, 1 + j % 5 % colors) for j in range(blocks)], line


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("mod", [P, 2**61 - 1, 2**64 - 1, 2**64, LOGARITHM], ids=type)
def test_the_wavefront_gives_the_same_bits(mod, colors):
    piece = largest_plan(*wide_row(colors)).piece
    alone = piece.count_by("recurrence", mod, None)
    for workers in WORKERS[colors // 2 :: 2]:
        assert piece.count_by("recurrence", mod, Effort.of(workers, None)) == alone, workers


def test_the_wavefront_from_one_end(level):
    piece = largest_plan(*wide_row(1, blocks=1000)).piece
    for mod in (P, LOGARITHM):
        alone = piece.count_from_one_end(mod, None)
        assert alone == pytest.approx(piece.count(mod, None), rel=1e-13)
        for workers in (2, 7):
            assert piece.count_from_one_end(mod, Effort.of(workers, None)) == alone


@pytest.mark.slow
def test_every_number_of_workers_from_3_to_64():
    case = random_text(1, affordable(60_000), 0.05)
    short = random_text(1, affordable(7000), 0.1)
    answers = count(*case, mod=P), log_count(*case), count(*short)
    for workers in range(3, 65):
        assert answers == (
            count(*case, mod=P, workers=workers),
            log_count(*case, workers=workers),
            count(*short, workers=workers),
        )


@pytest.mark.parametrize("workers", [3, 8])
def test_a_relay_of_hops(workers):
    """The band is wide enough for three stages at once, and the ring wraps around."""
    clue = [(1, 1 + j % 2) for j in range(3600)]
    plan = largest_plan(clue, ([-1] * 9 + [0]) * 800)
    assert count_by(plan, "hops", workers) == count_by(plan, "hops")


@pytest.mark.parametrize("way", ["prime hops", "remainders", "carry-save"])
@pytest.mark.parametrize("colors", [1, 3])
def test_the_other_exact_ways(way, colors, rng):
    plan = largest_plan(*random_line(rng, 3500, colors, 0.07))
    assert count_by(plan, way, 3) == count_by(plan, way, 64) == count_by(plan, "hops")


def test_the_primes_are_shared_out_only_among_many_cores():
    ways = []
    for workers in (2, 8, 256):
        plan = largest_plan(*random_text(1, 60_000, 0.1))
        plan.choose(Effort.of(workers, None))
        ways.append(plan.way)
    assert ways[:2] == ["hops", "hops"]
    assert ways[2] in ("prime hops", "remainders")


def test_no_more_threads_than_cores(monkeypatch):
    monkeypatch.setattr(effort, "usable_cores", lambda: 2)
    assert [Effort.of(workers, None).workers for workers in (1, 2, 16)] == [1, 2, 2]


def threads_alive():
    return len(list(Path("/proc/self/task").iterdir()))


@pytest.mark.skipif(sys.platform != "linux", reason="threads cannot be counted here")
@pytest.mark.parametrize(
    "function", [partial(count, mod=P), log_count, count], ids=["mod", "log", "exact"]
)
def test_all_the_threads_start_and_a_cancellation_stops_them(function):
    def cancel_once_they_run():
        give_up = time.monotonic() + 20
        while threads_alive() < before + 8 and time.monotonic() < give_up:
            time.sleep(0.002)
        seen.append(threads_alive() - before)
        cancelled[0] = True

    case, cancelled, seen = random_text(1, 300_000, 0.1), bytearray(1), []
    time.sleep(0.05)  # for the threads of earlier tests to end
    before, token = threads_alive(), CANCELLED.set(cancelled)
    watcher = threading.Thread(target=cancel_once_they_run)
    watcher.start()
    try:
        with pytest.raises(InterruptedError):
            function(*case, workers=8)
    finally:
        CANCELLED.reset(token)
        watcher.join()
    assert seen == [8]  # the watcher, and seven beside the caller


@pytest.mark.parametrize("workers", [3, 64])
def test_a_timeout_stops_them_all(workers):
    case = random_text(1, 10**6, 0.05)  # which would take a minute
    for function in (partial(count, mod=P), log_count):
        with pytest.raises(SolveTimeout):
            function(*case, timeout=0.1, workers=workers)
    plan = largest_plan(*random_text(1, 200_000, 0.1))
    for way in ("hops", "prime hops"):
        with pytest.raises(SolveTimeout):
            count_by(plan, way, workers, timeout=0.1)


def test_a_failed_task_stops_those_before_it():
    def work(task, own):
        if task == "fails":
            raise MemoryError
        return log_count(*case)  # which would take a minute

    case = random_text(1, 3 * 10**6, 0.05)
    with pytest.raises(MemoryError):
        Effort(Deadline(20), 3, 1).spread(work, ["long", "long", "fails"], [1, 1, 1])


@pytest.mark.slow
@pytest.mark.parametrize("call", ["count(*case, mod=7", "log_count(*case", "count(*case"])
def test_ctrl_c_stops_them_all(call):
    script = f"""
from fastnono import count, log_count
from fastnono._base import effort
from tests.support import interrupt_in, random_text
effort.usable_cores = lambda: 64
case = random_text(1, {400_000 if call == "count(*case" else 4 * 10**6}, 0.1)
try:
    interrupt_in(0.5)
    {call}, workers=8)
except KeyboardInterrupt:
    print(count([1], "?#?", workers=8))
"""
    assert run_python("-c", script, timeout=30).stdout == "1\n"  # the count takes minutes
