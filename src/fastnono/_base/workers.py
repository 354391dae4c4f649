"""Runs tasks on threads or on an executor, in order and with a bounded number in flight."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Awaitable, Callable, Generator, Iterable
from contextlib import suppress
from contextvars import Context, copy_context
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from fastnono._base.context import CANCELLED
from fastnono._base.errors import InvalidInput, show

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from fastnono._base.control import Deadline

Task = TypeVar("Task")
Result = TypeVar("Result")

RETRIES = 2
TASKS_PER_WORKER = 16  # enough to keep the others busy behind one slow task
WORKS_KEPT = 4

_kept: dict[bytes, Callable[[Any], Any]] = {}  # in a worker's process, the latest that it was sent


def check_executor(executor: object) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {show(executor)}")
    if any(kind.__name__ == "InterpreterPoolExecutor" for kind in type(executor).__mro__):
        raise InvalidInput("fastnono cannot run in subinterpreters; use workers= for threads")


def in_order(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    workers: int,
    executor: Executor | None = None,
    *,
    deadline: Deadline | None = None,
    send_once: bool = False,
) -> Generator[Result, None, None]:
    """Yields `work(task)` for each task. Leaving early cancels the work on threads.

    With `send_once`, an executor's process keeps `work`, and is not sent it with every task.
    """
    if executor is None and workers == 1:
        yield from map(work, tasks)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = executor or ThreadPoolExecutor(workers, "fastnono")
    context, cancelled = copy_context(), bytearray(1)
    context.run(CANCELLED.set, cancelled)
    retries = RETRIES if executor else 0
    flight: _Flight[Task, Result]
    if isinstance(pool, ThreadPoolExecutor):  # a context cannot travel further
        flight = _Flight(pool, partial(_in_context, context, work), None, retries)
    elif _is_dask(pool):
        flight = _DaskFlight(pool, work, send_once)
    else:
        flight = _Flight(pool, work, workers if send_once else None, retries)
    try:
        for task in tasks:
            if deadline:
                deadline.enforce()
            flight.add(task)
            while flight.must_give_back(TASKS_PER_WORKER * max(workers, 2)):
                yield flight.next_result(deadline)
        while flight.pending:
            yield flight.next_result(deadline)
    finally:
        flight.cancel()
        cancelled[0] = True
        if executor is None:
            pool.shutdown()


def all_results(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int, deadline: Deadline
) -> list[Result]:
    """Does the tasks on threads. The first to fail stops the others, even those before it."""
    if workers == 1:
        return [work(task) for task in tasks]
    failures: list[Exception] = []

    def run(task: Task) -> Result:
        try:
            return work(task)
        except Exception as error:
            failures.append(error)
            if cancelled := CANCELLED.get():
                cancelled[0] = True
            raise

    try:
        return list(in_order(run, tasks, workers, deadline=deadline))
    except InterruptedError:
        if failures:
            raise failures[0] from None
        raise


class _Lacking(NamedTuple):
    """The answer of a process that was not yet sent the work."""

    process: tuple[str, int]


class _Flight(Generic[Task, Result]):
    """The tasks that were submitted and not yet given back.

    `copies` is how many more submissions carry the work, or None if all do. An executor does not
    say which process gets a task, so one that lacks the work answers so, and a copy is sent for it.
    """

    def __init__(
        self,
        pool: Executor | _DaskPool,
        work: Callable[[Task], Result],
        copies: int | None,
        retries: int,
    ) -> None:
        self.pool, self.work, self.copies, self.retries = pool, work, copies, retries
        self.key = None if copies is None else os.urandom(16)
        self.pending: deque[tuple[Task, Future[Any]]] = deque()

    def add(self, task: Task) -> None:
        self.pending.append((task, self._submit(task)))

    def must_give_back(self, most_pending: int) -> bool:
        """Says whether the oldest task is done, or so many are pending that it is time to wait."""
        return len(self.pending) >= most_pending or bool(self.pending and self.pending[0][1].done())

    def cancel(self) -> None:
        """Cancels the newest first, since the workers are about to take the oldest."""
        for _, future in reversed(self.pending):
            future.cancel()

    def next_result(self, deadline: Deadline | None) -> Result:
        """An executor may lose a result with its worker, so there a failed task is tried again."""
        retries = self.retries
        while True:
            task, future = self.pending[0]
            _wait_for(future, deadline, self._send_where_lacking)
            if future.exception() and retries:
                self.pending[0], retries = (task, self._submit(task)), retries - 1
            elif _lacking(future):
                self._send_where_lacking()
            else:
                result: Result = self.pending.popleft()[1].result()
                return result

    def _submit(self, task: Task) -> Future[Any]:
        work = None if self.copies == 0 else self.work
        if self.copies:
            self.copies -= 1
        return self.pool.submit(_run, work, task, self.key, os.urandom(16))

    def _send_where_lacking(self) -> None:
        if self.copies is None:
            return
        answers = {
            i: own for i, (_, future) in enumerate(self.pending) if (own := _lacking(future))
        }
        self.copies += len(set(answers.values()))
        for i in answers:
            self.pending[i] = self.pending[i][0], self._submit(self.pending[i][0])


class _DaskPool:
    """Goes to the client behind a Dask executor, whose own futures cannot be cancelled quietly.

    Each of those takes a trip to the scheduler, and prints a traceback if its result is on the way.
    """

    def __init__(self, executor: Any) -> None:
        self.client, self.options = executor._client, executor._kwargs  # noqa: SLF001
        # Dask's futures by their keys, oldest first, for as long as `_pass_on` waits for them.
        self.awaited: WeakValueDictionary[str, Any] = WeakValueDictionary()

    def submit(self, *call: Any) -> Future[Any]:
        from concurrent.futures import Future

        source = self.client.submit(*call, **self.options)
        future: Future[Any] = Future()
        self.awaited[source.key] = source
        self.client.loop.add_callback(_pass_on, source, future)
        return future

    def store(self, value: object) -> Any:
        """Returns what stands for a value in later calls. Each worker fetches it just once."""
        return self.client.submit(_itself, value, **{**self.options, "pure": False})

    def cancel_all(self) -> None:
        """Lets go of the tasks, newest first, and the scheduler then drops them.

        `client.cancel` would wait for the event loop, and take the scheduler quadratic time.
        """
        if self.client.status == "running":
            for source in reversed(list(self.awaited.values())):
                source.release()


class _DaskFlight(_Flight[Task, Result]):
    pool: _DaskPool

    def __init__(self, executor: Executor, work: Callable[[Task], Result], send_once: bool) -> None:
        pool = _DaskPool(executor)
        super().__init__(pool, pool.store(work) if send_once else work, None, RETRIES)

    def cancel(self) -> None:
        self.pool.cancel_all()


async def _pass_on(source: Awaitable[Result], future: Future[Result]) -> None:
    """Runs in Dask's event loop, which would print any exception that got out."""
    try:
        future.set_result(await source)
    except BaseException as error:
        future.set_exception(error)


def _is_dask(executor: Executor) -> bool:
    is_from_dask = type(executor).__module__.startswith("distributed.")
    return is_from_dask and hasattr(executor, "_client") and hasattr(executor, "_kwargs")


def _itself(work: Result) -> Result:
    return work


def result_of(future: Future[Result]) -> Result:
    _wait_for(future, None, lambda: None)
    return future.result()


def _wait_for(
    future: Future[Result], deadline: Deadline | None, meanwhile: Callable[[], None]
) -> None:
    """Waits a little at a time, because on Windows Ctrl-C cannot break a wait."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(0.05)
        if deadline:
            deadline.enforce()
        meanwhile()


def _lacking(future: Future[Any]) -> _Lacking | None:
    has_result = future.done() and not future.cancelled() and not future.exception()
    return future.result() if has_result and isinstance(future.result(), _Lacking) else None


def _run(work: Callable[[Any], Any] | None, task: Any, key: bytes | None, token: bytes) -> Any:
    """Does a task with the work that came with it, or else with that which is kept under the key.

    The token makes each task unlike any other, since Dask takes equal tasks for one.
    """
    if key and work:
        _kept[key] = work
        for older in list(_kept)[:-WORKS_KEPT]:
            _kept.pop(older, None)
    if work := work or _kept.get(key or b""):
        return work(task)
    from platform import node

    return _Lacking((node(), os.getpid()))


def _in_context(context: Context, work: Callable[[Task], Result], task: Task) -> Result:
    return context.copy().run(work, task)
