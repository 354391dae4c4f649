import os
import signal
from collections import Counter
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count, cycle, islice
from multiprocessing import get_context

import pytest

from fastnono import InvalidInput, Puzzle, check, check_many, solve_many
from tests.support import hard_puzzle, random_puzzle

PUZZLES = [random_puzzle(seed, 12) for seed in range(300)] + [Puzzle(rows=[[2]], columns=[[1]])]


@pytest.mark.parametrize("workers", [1, 3])
def test_order_and_results(workers):
    assert list(check_many(PUZZLES, workers=workers)) == list(map(check, PUZZLES))
    solved = list(solve_many(iter(PUZZLES), workers=workers))
    assert [(r.verdict, len(r.solutions)) for r in solved] == [("solved", 1)] * 300 + [
        ("impossible", 0)
    ]


@pytest.mark.parametrize("workers", [1, 2])
def test_an_endless_stream_is_read_only_a_little_ahead(workers):
    numbers = count()
    reports = check_many((PUZZLES[n % 300] for n in numbers), workers=workers)
    assert len(list(islice(reports, 3000))) == 3000
    assert next(numbers) <= 3000 + 33 * 64 * (workers > 1)


def test_the_timeout_is_for_each_puzzle():
    reports = solve_many([hard_puzzle(), PUZZLES[0]] * 2, timeout=0.2, workers=2)
    assert [report.verdict for report in reports] == ["timeout", "solved"] * 2


@pytest.mark.parametrize("workers", [1, 2])
def test_reports_before_a_fault_are_not_lost(workers):
    reports = check_many([*PUZZLES[:50], "cat.non"], workers=workers)
    assert len(list(islice(reports, 50))) == 50
    with pytest.raises(TypeError, match="cat.non"):
        next(reports)


def test_leaving_early_stops_the_threads():
    reports = check_many([PUZZLES[0], *[hard_puzzle()] * 3], workers=2)
    assert next(reports) == check(PUZZLES[0])
    reports.close()  # it waits for the threads, which would otherwise search for ever


def test_an_executor_gets_chunks():
    class Counting(ThreadPoolExecutor):
        tasks = 0

        def submit(self, *arguments):
            self.tasks += 1
            return super().submit(*arguments)

    with Counting(2) as executor:
        assert list(check_many(PUZZLES, executor=executor)) == list(map(check, PUZZLES))
        assert executor.tasks <= len(PUZZLES) // 4 + 1


def test_processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert list(check_many(PUZZLES, executor=executor)) == list(map(check, PUZZLES))


@pytest.mark.slow
def test_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    cluster = distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options)
    with cluster, distributed.Client(cluster) as client:
        reports = list(check_many(PUZZLES * 2, executor=client.get_executor()))
    assert reports == list(map(check, PUZZLES)) * 2


@pytest.mark.slow
def test_dask_after_a_run_that_was_left_early():
    distributed = pytest.importorskip("distributed")
    puzzles = [random_puzzle(seed, 20) for seed in range(200)]
    verdicts = [check(puzzle).verdict for puzzle in puzzles]
    with distributed.Client(processes=False, dashboard_address=None) as client:
        for _ in range(5):
            early = check_many(puzzles, executor=client.get_executor())
            next(early)
            early.close()
            again = check_many(puzzles, executor=client.get_executor())
            assert [report.verdict for report in again] == verdicts


def test_subinterpreters_are_refused():
    executor = type("InterpreterPoolExecutor", (), {"submit": print})()
    with pytest.raises(InvalidInput, match="subinterpreters"):
        check_many([], executor=executor)


@pytest.mark.slow
def test_a_process_that_dies_is_an_error_and_not_a_gap():
    reports = []
    with ProcessPoolExecutor(1, get_context("spawn")) as executor:
        run = check_many(cycle(PUZZLES), executor=executor)
        reports.append(next(run))
        executor.submit(os._exit, 1)
        with pytest.raises(BrokenExecutor):
            reports.extend(run)
    assert reports == list(islice(cycle(map(check, PUZZLES)), len(reports)))


@pytest.mark.slow
def test_dask_goes_on_when_a_worker_dies():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    impatient = pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "3s"})
    with impatient, distributed.Client(**options) as client:
        run = check_many(PUZZLES * 10, executor=client.get_executor())
        reports = [next(run)]
        os.kill(min(client.run(os.getpid).values()), signal.SIGTERM)
        reports.extend(run)
    assert reports == list(map(check, PUZZLES)) * 10


@pytest.mark.parametrize("losses", [2, 3])
def test_a_lost_task_is_tried_twice_more(losses):
    class Losing:
        def submit(self, work, *arguments):
            future, first = Future(), arguments[1][0]
            tries[id(first)] += 1
            if first is PUZZLES[4] and tries[id(first)] <= losses:
                future.set_exception(OSError("lost"))
            else:
                future.set_result(work(*arguments))
            return future

    tries, reports = Counter(), []
    with pytest.raises(OSError, match="lost") if losses == 3 else nullcontext():
        reports.extend(check_many(PUZZLES[:20], executor=Losing()))
    assert reports == list(map(check, PUZZLES[: 4 if losses == 3 else 20]))
