"""What a progress bar is told of a count."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Thread

import pytest

from fastnono import count, count_many, log_count
from fastnono._base.context import CANCELLED, PROGRESS
from fastnono._base.effort import progress_of
from tests.counting.forcing import WAYS, count_by, largest_plan
from tests.support import random_text

pytestmark = pytest.mark.usefixtures("many_cores")


@contextmanager
def adding_up_to_one():
    counters = []
    token = PROGRESS.set(counters)
    try:
        yield
    finally:
        PROGRESS.reset(token)
    assert progress_of(counters) == pytest.approx(1, abs=1e-6)


@pytest.mark.parametrize(("known", "workers"), [(0.1, 1), (0.1, 2), (0.1, 5), (0.25, 2), (0, 1)])
@pytest.mark.parametrize("mod", [None, 997])
def test_a_count(known, workers, mod):
    case = random_text(1, 100_000 if mod or known > 0.2 else 8000, known)
    with adding_up_to_one():
        count(*case, mod=mod, workers=workers)


@pytest.mark.parametrize("way", WAYS)
def test_each_exact_way(way):
    plan = largest_plan(
        [1, 2] * 200, "?" * 900 + "." + "?" * 900 if way == "series" else ("?" * 29 + ".") * 70
    )
    with adding_up_to_one():
        count_by(plan, way, 2)


def test_an_executor():
    with ThreadPoolExecutor(2) as executor, adding_up_to_one():
        count(*random_text(1, 8000, 0.1), executor=executor, workers=2)


@pytest.mark.parametrize("workers", [1, 2])
def test_many_lines(workers):
    clues, lines = zip(*[random_text(1, 8000, 0.1)] * 2, *[([1], "???")] * 3000, strict=True)
    with adding_up_to_one():
        count_many(clues, lines, dtype=object, workers=workers)


@pytest.mark.parametrize(
    "work",
    [
        lambda: log_count(*random_text(1, 10**6, 0.1), workers=3),
        lambda: count(*random_text(1, 150_000, 0.1)),
        lambda: count(*random_text(1, 150_000, 0.01)),
        lambda: count_many(*zip(*[random_text(1, 10**6, 0.1)] * 2, strict=True), mod=7),
    ],
    ids=["wavefront", "hops", "carry-save", "count_many"],
)
def test_progress_is_seen_long_before_the_end(work):
    def cancel_once_it_moves():
        while not progress_of(counters) and not ended.wait(0.005):
            pass
        seen.append(progress_of(counters))
        cancelled[0] = True

    counters, cancelled, ended, seen = [], bytearray(1), Event(), []
    watcher = Thread(target=cancel_once_it_moves)
    watcher.start()
    tokens = PROGRESS.set(counters), CANCELLED.set(cancelled)
    try:
        with pytest.raises(InterruptedError):
            work()
    finally:
        PROGRESS.reset(tokens[0])
        CANCELLED.reset(tokens[1])
        ended.set()
        watcher.join()
    assert 0 < seen[0] < 0.2
