"""The process in which one solver attempts one case.

It reads a `Job` from its standard input, and writes three pickles to its standard output: a `Start`
before the timed work, None after it, and an `Attempt`. After a failure it writes only the last.
"""

import os
import pickle
import sys
import time
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

from fastnono._bench import isolation
from fastnono._bench.harness import call_all
from fastnono._bench.peers import Peer
from fastnono._bench.tasks import Case, NoAnswer, OtherForm, OutOfTime

LONGEST_NOTE = 300  # characters


class Job(NamedTuple):
    peer: Peer
    case: Case | None  # without one, the solver is only loaded
    timeout: float
    scratch: Path  # a folder that is removed afterwards


class Attempt(NamedTuple):
    outcome: str  # "answered", "timeout", "error", "unsupported" or "other form"
    note: str = ""
    answers: tuple[Any, ...] = ()  # one for each item
    seconds: float = 0
    cpu_seconds: float | None = 0
    encoding_seconds: float = 0
    start_up_seconds: float = 0
    peak_bytes: int = 0


class Start(NamedTuple):
    so_far: Attempt
    cpu_seconds: float  # that were used before the timed work


def serve() -> None:
    """Does one job, with nowhere for the solver to print, and does not outlive the comparison."""
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def send(message: object) -> None:
        pickle.dump(message, reports)
        reports.flush()

    def end_with_parent() -> None:
        os.read(orders.fileno(), 1)
        isolation.end_tree(os.getpid())

    isolation.adopt_orphans()
    job = pickle.load(orders)
    follower = Thread(target=end_with_parent, daemon=True)
    follower.start()
    send(_Work(job, send).outcome())
    follower.join()  # so that what the solver started can still be found, and ended


class _Work:
    def __init__(self, job: Job, send: Callable[[object], None]) -> None:
        self.job, self.send = job, send
        self.attempt = Attempt("answered")

    def record(self, **figures: Any) -> None:
        self.attempt = self.attempt._replace(**figures)

    def outcome(self) -> Attempt:
        try:
            began = time.perf_counter()
            self.job.peer.load(self.job.timeout, self.job.scratch)
            if self.job.peer.module or self.job.peer.command:  # the others came with the harness
                self.record(start_up_seconds=time.perf_counter() - began)
            if self.job.case:
                self.answer(self.job.peer, self.job.case)
        except OtherForm:
            self.record(outcome="other form")
        except OutOfTime as error:
            self.record(outcome="timeout", note=str(error))
        except NotImplementedError as error:
            self.record(outcome="unsupported", note=str(error) or "it is not implemented")
        except NoAnswer as error:
            self.record(outcome="error", note=str(error))
        except (Exception, SystemExit) as error:
            self.record(outcome="error", note=f"{type(error).__name__}: {error}")
        return self.attempt._replace(note=self.attempt.note[:LONGEST_NOTE])

    def answer(self, peer: Peer, case: Case) -> None:
        began = time.perf_counter()
        calls = [peer.encode(case.task, item) for item in case.items]
        if peer.has_encoding:
            self.record(encoding_seconds=time.perf_counter() - began)
        returned = self.timed(peer, case.task, calls)
        self.record(answers=tuple(peer.decode(case.task, one) for one in returned))

    def timed(self, peer: Peer, task: str, calls: list[Any]) -> list[Any]:
        function, pid = peer.function_for(task), os.getpid()
        inherited_bytes = isolation.peak_bytes(of_children=False)
        others_before = isolation.cpu_seconds_of_descendants()
        without = pid if peer.is_program else None
        self.send(
            Start(self.attempt, isolation.cpu_seconds(isolation.tree_of(pid), without=without))
        )

        own_before, began = time.process_time(), time.perf_counter()
        returned = call_all(task, function, calls)
        seconds, own = time.perf_counter() - began, time.process_time() - own_before
        self.send(None)

        others = max(0.0, isolation.cpu_seconds_of_descendants() - others_before)
        if not peer.is_program:
            self.record(cpu_seconds=own + others)
        else:  # Windows keeps no account of a child that has ended
            self.record(cpu_seconds=None if sys.platform == "win32" else others)
        peak = isolation.peak_bytes(of_children=peer.is_program)
        self.record(
            seconds=seconds - peer.seconds_between_runs,
            encoding_seconds=self.attempt.encoding_seconds + peer.seconds_between_runs,
            peak_bytes=peak if peak > inherited_bytes else 0,
        )
        return returned
