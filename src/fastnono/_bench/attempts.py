"""One solver on one case, in a new process, so that it keeps nothing from another attempt."""

import math
import os
import pickle
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from fastnono import InvalidInput
from fastnono._base.errors import show
from fastnono._bench import isolation
from fastnono._bench.peers import Peer
from fastnono._bench.tasks import Case
from fastnono._bench.worker import Attempt, Job, Start

CLOCK_FACTOR, CLOCK_SPARE = 10, 1  # the clock's limit is this many time limits, and seconds more
UNTIMED_SECONDS = 120  # on the clock besides, for loading and encoding, and again for decoding
FIRST_PAUSE, LONGEST_PAUSE = 0.01, 0.1  # seconds between looks at a solver; looking takes time
SERVE = "import sys; sys.path[:] = sys.argv[1:]; from fastnono._bench.worker import serve; serve()"
# Importing NumPy starts threads that would spin for a while, at the cost of the solver's CPU time.
QUIET_THREADS = {"OPENBLAS_THREAD_TIMEOUT": "4"}


def attempt(peer: Peer, case: Case, timeout: float) -> Attempt:
    """Lets a solver use `timeout` seconds of CPU time on a case."""
    if not peer.takes(case):
        return Attempt("unsupported")
    return _in_worker(peer, case, timeout)


def check_loads(peer: Peer, timeout: float) -> None:
    """Raises `InvalidInput` if a solver cannot be imported or started."""
    loaded = _in_worker(peer, None, timeout)
    if loaded.outcome != "answered":
        raise InvalidInput(f"cannot load the solver {show(peer.name)}: {loaded.note}")


def _in_worker(peer: Peer, case: Case | None, timeout: float) -> Attempt:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        process = subprocess.Popen(
            [sys.executable, "-c", SERVE, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=QUIET_THREADS | dict(os.environ),
            start_new_session=True,  # Ctrl-C then reaches only this process, which ends the rest
        )
        assert process.stdin
        try:
            watch = _Watch(process, peer.is_program)
            with suppress(OSError):  # the watch finds that the process has ended
                pickle.dump(Job(peer, case, timeout, Path(scratch)), process.stdin)
                process.stdin.flush()
            return watch.result(timeout)
        finally:
            isolation.end_tree(process.pid)
            process.wait()
            with suppress(OSError):
                process.stdin.close()


class _Stop(Exception):
    """The attempt must end. The arguments are its outcome and a note."""


class _Watch:
    """Follows a worker's messages, and holds it to the limits on CPU time, clock and memory."""

    def __init__(self, process: "subprocess.Popen[bytes]", is_program: bool) -> None:
        self.process, self.is_program = process, is_program
        self.peak_bytes, self.cpu_seconds = 0, 0.0
        self.messages: SimpleQueue[Any] = SimpleQueue()
        Thread(target=self.read_messages, daemon=True).start()

    def read_messages(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self.messages.put(pickle.load(stream))

    def result(self, timeout: float) -> Attempt:
        clock_limit = CLOCK_FACTOR * timeout + CLOCK_SPARE
        try:
            message = self.receive(UNTIMED_SECONDS + clock_limit)
            if isinstance(message, Start):
                message = self.timed_work(message, timeout, clock_limit)
            if message is None:
                message = self.receive(UNTIMED_SECONDS + clock_limit)
        except _Stop as stop:
            message = Attempt(*stop.args)
        self.look()  # a quick solver may have had no look yet
        result: Attempt = message._replace(peak_bytes=max(message.peak_bytes, self.peak_bytes))
        used = result.seconds if result.cpu_seconds is None else result.cpu_seconds
        if used > timeout:  # it ended between two looks
            return result._replace(outcome="timeout", answers=())
        return result

    def timed_work(self, start: Start, timeout: float, clock_limit: float) -> Any:
        """Returns the worker's next message, or else the stopped attempt with what it used."""
        began, self.cpu_seconds = time.monotonic(), start.cpu_seconds
        try:
            return self.receive(clock_limit, cpu_limit=start.cpu_seconds + timeout)
        except _Stop as stop:
            outcome, note = stop.args
            return start.so_far._replace(
                outcome=outcome,
                note=note,
                seconds=time.monotonic() - began,
                cpu_seconds=self.cpu_seconds - start.cpu_seconds,
            )

    def receive(self, clock_limit: float, cpu_limit: float = math.inf) -> Any:
        deadline, pause = time.monotonic() + clock_limit, FIRST_PAUSE
        while True:
            with suppress(Empty):
                return self.messages.get(timeout=pause)
            pause = min(1.3 * pause, LONGEST_PAUSE)
            total_bytes = self.look()
            if not self.messages.empty():
                continue
            if self.process.poll() is not None:
                raise _Stop("error", f"its process ended, with status {self.process.returncode}")
            if total_bytes > isolation.memory_cap():
                raise _Stop("error", "it took more than half of the machine's memory")
            if self.cpu_seconds > cpu_limit:
                raise _Stop("timeout", "")
            if time.monotonic() > deadline:
                raise _Stop("timeout", f"it was stopped after {clock_limit:g} s on the clock")

    def look(self) -> int:
        """Notes the solver's CPU time and memory, and returns the bytes of the whole tree."""
        tree = isolation.tree_of(self.process.pid)
        # A program's worker only waits for it.
        solver, without = (tree[:-1], self.process.pid) if self.is_program else (tree, None)
        self.cpu_seconds = max(self.cpu_seconds, isolation.cpu_seconds(tree, without=without))
        self.peak_bytes = max(self.peak_bytes, isolation.resident_bytes(solver))
        return isolation.resident_bytes(tree)
