"""Each solver runs in a process of its own, so that whatever it does costs only one case."""

import time
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from fastnono._bench.isolation import end_group, isolate
from fastnono._bench.judging import Unfinished, essence
from fastnono._bench.peers import Peer
from fastnono._bench.workloads import Case

SPARE_SECONDS = 30  # for starting up, and for judging an answer


class Attempt(NamedTuple):
    outcome: str  # "answered", "timeout", "error" or "unsupported"
    seconds: float = 0
    encoding_seconds: float = 0
    answer: Any = None  # its essence, or else what went wrong


class Worker:
    def __init__(self, peer: Peer) -> None:
        self.peer, self.start_up_seconds = peer, 0.0
        self._process: Any = None

    def attempt(self, case: Case, timeout: float) -> Attempt:
        if not hasattr(self.peer, case.kind) or not all(map(self.peer.accepts, case.items)):
            return Attempt("unsupported")
        try:
            result = self._ask(case, timeout)
        except (EOFError, OSError):
            result = Attempt("error", answer="its process ended")
        if result.outcome in ("timeout", "error"):
            self.close()
        return result

    def _ask(self, case: Case, timeout: float) -> Attempt:
        late = Attempt("timeout", timeout)
        if not self._process:
            context = get_context("spawn")
            self._pipe, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(self.peer, theirs, timeout))
            self._process.start()
            theirs.close()
            if not self._pipe.poll(SPARE_SECONDS + min(timeout, 1e6)):
                return late
            if isinstance(ready := self._pipe.recv(), Attempt):
                return ready
            self.start_up_seconds = ready
        self._pipe.send(case)
        self._pipe.recv()  # it has read the case
        if not self._pipe.poll(min(timeout, 1e6)):
            return late
        self._pipe.recv()  # it has answered
        result: Attempt = self._pipe.recv() if self._pipe.poll(SPARE_SECONDS) else late
        return late if result.seconds > timeout else result

    def close(self) -> None:
        """Also ends whatever the solver started."""
        if self._process:
            end_group(self._process.pid)
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None


def _serve(peer: Peer, pipe: Connection, timeout: float) -> None:
    isolate()
    try:
        pipe.send(peer.start_up(timeout))
    except Exception as error:
        pipe.send(Attempt("error", answer=f"{type(error).__name__}: {error}"))
        return
    while True:
        case = pipe.recv()
        pipe.send(None)
        pipe.send(_answer(peer, case, pipe))


def _answer(peer: Peer, case: Case, pipe: Connection) -> Attempt:
    peer.encoding_seconds, began = 0, time.perf_counter()
    try:
        try:
            answers = list(map(getattr(peer, case.kind), case.items))
        finally:
            seconds = time.perf_counter() - began
            pipe.send(None)
        answer = essence(case.kind, case.items, answers)
    except Unfinished as error:
        return Attempt("unsupported", seconds, answer=str(error))
    except Exception as error:
        return Attempt("error", seconds, answer=f"{type(error).__name__}: {error}"[:300])
    return Attempt("answered", seconds - peer.encoding_seconds, peer.encoding_seconds, answer)
