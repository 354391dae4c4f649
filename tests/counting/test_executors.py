"""An exact count spread over an executor."""

import asyncio
import os
import pickle
import signal
import time
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from threading import Timer

import pytest

from fastnono import SolveTimeout, SparseLine, count
from fastnono._base import workers
from fastnono._base.control import Deadline
from fastnono._lines import remainders
from tests.support import random_line, random_text, run_python

ROW = random_text(1, 12_000, 0.1)


class Cluster:
    """Deals tasks out in turn to "processes" that each keep their own, and counts what it sends."""

    def __init__(self, size, monkeypatch):
        self.processes, self.monkeypatch, self.sent = (
            cycle(enumerate({} for _ in range(size))),
            monkeypatch,
            [],
        )

    def submit(self, *call):
        (number, kept), future = next(self.processes), Future()
        self.sent.append(len(data := pickle.dumps(call)))
        function, *arguments = pickle.loads(data)
        with self.monkeypatch.context() as patch:
            patch.setattr(workers, "_kept", kept)
            patch.setattr(os, "getpid", lambda: number)
            future.set_result(function(*arguments))
        return future


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("known", [0, 0.0003, 0.05, 0.2, 0.6])
def test_the_answer_is_the_same(known, colors, monkeypatch, rng):
    case = random_line(rng, 5000, colors, known / colors)
    with ThreadPoolExecutor(2) as threads:
        assert count(*case, executor=threads, workers=2) == count(*case)
    assert count(*case, executor=Cluster(3, monkeypatch), workers=3) == count(*case)
    assert count(*case, executor=Cluster(3, monkeypatch), mod=97) == count(*case) % 97


def test_a_sparse_line(monkeypatch):
    case = [2, 1] * 40, SparseLine(10**18, dict.fromkeys(range(10**16, 10**18, 10**17), 1))
    cluster = Cluster(2, monkeypatch)
    assert count(*case, executor=cluster, workers=2) == count(*case)
    assert len(cluster.sent) >= 8


def test_the_row_goes_to_each_process_once(monkeypatch):
    case, cluster = random_text(1, 12_000, 0.01), Cluster(4, monkeypatch)
    assert count(*case, executor=cluster, workers=4) == count(*case)
    assert sum(size > len(case[1]) for size in cluster.sent) == 4 < len(cluster.sent) / 3


def test_more_processes_than_were_announced(monkeypatch):
    cluster = Cluster(5, monkeypatch)
    assert count(*ROW, executor=cluster) == count(*ROW)
    assert len(cluster.sent) > 2


def test_a_task_takes_many_primes_at_once(monkeypatch):
    cluster = Cluster(2, monkeypatch)
    total = count(*ROW, executor=cluster, workers=2)
    assert total == count(*ROW)
    assert len(cluster.sent) == 2 < total.bit_length() / 1000


def test_a_process_with_another_memory_limit(memory_limit, monkeypatch):
    """Pieces that are heavy under the caller's limit are light under the process's."""

    class Roomy(Cluster):
        def submit(self, *call):
            memory_limit(2**30)
            return super().submit(*call)

    case = random_text(1, 1500, 0.1)
    total, cluster = count(*case), Roomy(2, monkeypatch)
    memory_limit(200_000)
    assert count(*case, executor=cluster, workers=2) == total
    assert cluster.sent


def test_a_task_that_runs_out_of_time_does_not_fail(monkeypatch):
    """Dask would print a traceback for each."""

    class Late(Cluster):
        def submit(self, function, work, task, *rest):
            try:
                return super().submit(function, work, task._replace(timeout=0), *rest)
            except SolveTimeout:
                pytest.fail("the task failed")

    with pytest.raises(SolveTimeout):
        count(*ROW, executor=Late(2, monkeypatch), workers=2, timeout=1000)


def test_no_task_is_sent_once_the_time_has_run_out():
    class Slow:
        sent = 0

        def submit(self, *_):
            self.sent += 1
            time.sleep(0.02)
            return Future()

    with pytest.raises(SolveTimeout):
        list(workers.in_order(abs, range(99), 64, slow := Slow(), deadline=Deadline(0.01)))
    assert slow.sent <= 1


def test_what_is_no_executor_is_refused():
    with pytest.raises(TypeError, match="Executor"):
        count([1], 5, executor=4)


@pytest.mark.slow
def test_processes_a_timeout_and_a_death():
    endless = random_text(1, 100_000, 0.01)  # in many short tasks
    with ProcessPoolExecutor(2, get_context("spawn")) as executor:
        assert count(*ROW, executor=executor, workers=2) == count(*ROW)
        with pytest.raises(SolveTimeout):
            count(*endless, executor=executor, workers=2, timeout=2)
        assert count(*ROW, executor=executor, workers=2) == count(*ROW)
        Timer(1, executor.submit, (os._exit, 1)).start()
        with pytest.raises(BrokenExecutor):
            count(*endless, executor=executor, workers=2)


@pytest.mark.slow
def test_ctrl_c_leaves_the_executor_free():
    script = """
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from fastnono import count
from tests.support import interrupt_in, random_text
with ProcessPoolExecutor(2, get_context("spawn")) as executor:
    try:
        interrupt_in(3)
        count(*random_text(1, 120_000, 0.01), executor=executor, workers=2)
    except KeyboardInterrupt:
        print(executor.submit(abs, -7).result())
"""
    assert run_python("-c", script, timeout=60).stdout == "7\n"  # far less than the count takes


@pytest.mark.slow
def test_dask_goes_on_when_a_worker_dies():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    impatient = pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "3s"})
    case = random_text(1, 25_000, 0.1)
    with impatient, distributed.Client(**options) as client:
        executor, victim = client.get_executor(), min(client.run(os.getpid).values())
        assert count(*ROW, executor=executor, workers=2) == count(*ROW)
        killer = Timer(0.1, os.kill, (victim, signal.SIGTERM))
        killer.start()
        assert count(*case, executor=executor, workers=2) == count(*case)
        killer.join()


def times_unpickled(set_to=None):
    """Counts how often a worker's process has been sent a row."""
    if set_to is not None:
        remainders.times_made, make = set_to, remainders._Remainders.__init__

        def counting(self, line):
            remainders.times_made += 1
            make(self, line)

        remainders._Remainders.__init__ = counting
    return remainders.times_made


@pytest.mark.slow
def test_dask_gets_the_row_once_and_stops_quietly():
    pytest.importorskip("distributed")
    script = """
import distributed, pytest
from fastnono import SolveTimeout, check_many, count
from tests.counting.test_executors import times_unpickled
from tests.support import random_puzzle, random_text
options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
    with distributed.Client(cluster) as client:
        executor, case = client.get_executor(), random_text(1, 12_000, 0.01)
        client.run(times_unpickled, 0)
        assert count(*case, executor=executor, workers=8) % 997 == count(*case, mod=997)
        print(*client.run(times_unpickled).values())
        others = executor.submit(abs, -7)
        with pytest.raises(SolveTimeout):
            count(*random_text(1, 60_000, 0.01), executor=executor, workers=8, timeout=0.5)
        puzzles = [random_puzzle(seed, 15) for seed in range(1000)]
        for _ in range(5):
            reports = check_many(puzzles, executor=executor, workers=8)
            next(reports)
            reports.close()
        print(others.result())
"""
    result = run_python("-c", script, timeout=200)
    assert "_cascade_future" not in result.stderr
    assert result.stdout == "1 1\n7\n", result.stderr


@pytest.mark.slow
def test_leaving_dask_while_results_are_on_their_way(monkeypatch, caplog):
    async def gather_ever_later(*futures, **options):
        await asyncio.sleep(0.1 * next(calls))
        return await gather(*futures, **options)

    distributed = pytest.importorskip("distributed")
    with distributed.Client(processes=False, dashboard_address=None) as client:
        gather, calls = client._gather, iter(range(1, 100))
        monkeypatch.setattr(client, "_gather", gather_ever_later)
        results = workers.in_order(abs, range(8), 2, client.get_executor())
        assert next(results) == 0
        results.close()
        time.sleep(1)
    assert not [record for record in caplog.records if record.exc_info]
