"""Runs one peer on one job in a process of its own, so that the time limit always holds."""

import os
import signal
import time
from dataclasses import dataclass
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any

from bench.compare.jobs import Job, essence
from bench.compare.peers import Peer


@dataclass
class Run:
    job: str
    peer: str
    outcome: str  # "ok", "over the limit", "failed" or "wrong"
    seconds: float
    encoding_seconds: float = 0
    answers: Any = None


def run(peer: Peer, job: Job, limit: float) -> Run:
    context = get_context("spawn")
    reader, writer = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(peer, job, writer))
    process.start()
    writer.close()
    try:
        reader.recv()  # it is ready
        if not reader.poll(limit):
            return Run(job.name, peer.name, "over the limit", limit)
        return Run(job.name, peer.name, "ok", *reader.recv(), reader.recv())
    except EOFError:
        return Run(job.name, peer.name, "failed", 0)
    finally:
        if process.pid and process.is_alive() and os.getpgid(process.pid) == process.pid:
            os.killpg(process.pid, signal.SIGKILL)  # with any command that it started
        process.kill()
        process.join()


def _work(peer: Peer, job: Job, pipe: Connection) -> None:
    os.setpgrp()
    peer.prepare()
    method = getattr(peer, job.kind)
    pipe.send(None)
    began = time.perf_counter()
    answers = list(map(method, job.items))
    pipe.send((time.perf_counter() - began, peer.encoding_seconds))
    pipe.send([essence(job.kind, *pair) for pair in zip(job.items, answers, strict=True)])


def judge(runs: list[Run]) -> None:
    """Marks as wrong an invalid solution, and any answer that differs from the first peer's."""
    finished = [run for run in runs if run.outcome == "ok"]
    for run in finished:
        if None in run.answers or run.answers != finished[0].answers:
            run.outcome = "wrong"
