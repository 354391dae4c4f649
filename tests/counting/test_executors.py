"""An exact count spread over an executor."""

import os
import pickle
import signal
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import cycle
from multiprocessing import get_context
from threading import Timer

import pytest

from fastnono import LimitExceeded, SolveTimeout, SparseLine, count
from fastnono._base import workers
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
    case = random_line(rng, 9000, colors, known / colors)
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
    cluster = Cluster(4, monkeypatch)
    assert count(*ROW, executor=cluster, workers=4) == count(*ROW)
    assert sum(size > len(ROW[1]) for size in cluster.sent) == 4 < len(cluster.sent) / 3


def test_more_processes_than_were_announced(monkeypatch):
    assert count(*ROW, executor=Cluster(5, monkeypatch)) == count(*ROW)


@pytest.mark.slow
def test_only_an_answer_that_does_not_fit_is_refused(memory_limit):
    case = random_text(1, 20_000, 0.1)
    total = count(*case)
    memory_limit(500_000)
    with ThreadPoolExecutor(2) as executor:
        assert count(*case, executor=executor, workers=2) == total
        with pytest.raises(LimitExceeded):
            count(*case, workers=2)
        with pytest.raises(LimitExceeded):
            count([1] * 30_000, 10**18, executor=executor)


def test_what_is_no_executor_is_refused():
    with pytest.raises(TypeError, match="Executor"):
        count([1], 5, executor=4)


@pytest.mark.slow
def test_processes_a_timeout_and_a_death():
    endless = random_text(1, 200_000, 0.1)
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
        count(*random_text(1, 300_000, 0.1), executor=executor, workers=2)
    except KeyboardInterrupt:
        print(executor.submit(abs, -7).result())
"""
    assert run_python("-c", script, timeout=100).stdout == "7\n"  # the count takes minutes


@pytest.mark.slow
def test_dask_goes_on_when_a_worker_dies():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    impatient = pytest.importorskip("dask").config.set({"distributed.comm.timeouts.connect": "3s"})
    case = random_text(1, 40_000, 0.1)
    with impatient, distributed.Client(**options) as client:
        executor, victim = client.get_executor(), min(client.run(os.getpid).values())
        assert count(*ROW, executor=executor, workers=2) == count(*ROW)
        killer = Timer(0.5, os.kill, (victim, signal.SIGTERM))
        killer.start()
        assert count(*case, executor=executor, workers=2) == count(*case)
        killer.join()
