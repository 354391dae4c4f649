"""One solver on one case, in a new process, so that it keeps nothing from another attempt."""

import time
from multiprocessing import get_context
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from fastnono._bench.isolation import end_tree, isolate, memory_cap, resident_bytes, tree_of, usage
from fastnono._bench.judging import essence
from fastnono._bench.peers import Peer
from fastnono._bench.workloads import Case

SPARE_SECONDS = 30  # for starting up, and for judging an answer
WATCH_SECONDS = 0.01, 0.1  # between looks at its memory, at first and later: looking takes time


class Attempt(NamedTuple):
    outcome: str  # "answered", "timeout", "error" or "unsupported"
    answer: Any = None  # its essence, or else what went wrong
    seconds: float = 0
    cpu_seconds: float = 0
    encoding_seconds: float = 0
    start_up_seconds: float = 0
    peak_bytes: int = 0


def attempt(peer: Peer, case: Case, timeout: float) -> Attempt:
    if not hasattr(peer, case.kind) or not all(map(peer.accepts, case.items)):
        return Attempt("unsupported")
    context = get_context("spawn")
    pipe, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(peer, theirs, timeout))
    process.start()
    theirs.close()
    watch = _Watch(pipe, process.pid or 0, peer.is_program)
    try:
        pipe.send(case)
        result = watch.result(timeout)
    except TimeoutError:
        result = Attempt("timeout", seconds=timeout)
    except MemoryError:
        result = Attempt("error", "it took more than half of the machine's memory")
    except (EOFError, OSError):
        result = Attempt("error", "its process ended")
    finally:
        end_tree(watch.pid)
        process.join()
        pipe.close()
    return result._replace(peak_bytes=max(result.peak_bytes, watch.peak_bytes))


class _Watch:
    def __init__(self, pipe: Connection, pid: int, is_program: bool) -> None:
        self.pipe, self.pid, self.is_program = pipe, pid, is_program
        self.peak_bytes, self.cap = 0, memory_cap()

    def result(self, timeout: float) -> Attempt:
        """The process reports when it is ready, when it has answered, and then the rest."""
        for seconds in (SPARE_SECONDS + timeout, timeout, SPARE_SECONDS):
            if message := self.receive(seconds):
                break
        if message is None or message.seconds > timeout:
            raise TimeoutError
        return message

    def receive(self, seconds: float) -> Attempt | None:
        deadline, pause = time.monotonic() + seconds, WATCH_SECONDS[0]
        while not self.pipe.poll(pause):
            pause = min(1.3 * pause, WATCH_SECONDS[1])
            tree = tree_of(self.pid)
            size = resident_bytes(tree[:-1] if self.is_program else tree)
            self.peak_bytes = max(self.peak_bytes, size)
            if size > self.cap:
                raise MemoryError
            if time.monotonic() > deadline:
                raise TimeoutError
        message: Attempt | None = self.pipe.recv()
        return message


def _serve(peer: Peer, pipe: Connection, timeout: float) -> None:
    isolate()
    case = pipe.recv()
    try:
        start_up = peer.start_up(timeout)
        pipe.send(None)
        result = _answer(peer, case, pipe)._replace(start_up_seconds=start_up)
    except NotImplementedError as error:
        result = Attempt("unsupported", str(error) or "it is not implemented")
    except Exception as error:
        result = Attempt("error", f"{type(error).__name__}: {error}"[:300])
    pipe.send(result)
    pipe.poll(SPARE_SECONDS)  # so that what it started can still be found, and ended


def _answer(peer: Peer, case: Case, pipe: Connection) -> Attempt:
    peer.encoding_seconds, inherited = 0, usage(of_children=False)[1]
    cpu_before, began = usage(of_children=peer.is_program)[0], time.perf_counter()
    answers = list(map(getattr(peer, case.kind), case.items))
    seconds, (cpu, peak) = time.perf_counter() - began, usage(of_children=peer.is_program)
    pipe.send(None)
    encoding = peer.encoding_seconds
    cpu_seconds = max(0, cpu - cpu_before - (0 if peer.is_program else encoding))
    answer = essence(case.kind, case.items, answers)
    peak = peak if peak > inherited else 0
    return Attempt("answered", answer, seconds - encoding, cpu_seconds, encoding, peak_bytes=peak)
