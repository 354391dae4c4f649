"""Runs tasks on threads or on an executor, in order and with a bounded number in flight."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from contextvars import Context, copy_context
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from fastnono._base.checks import integer
from fastnono._base.control import CANCELLED
from fastnono._base.errors import LimitExceeded, show
from fastnono._base.limits import MAX_WORKERS

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")

TASKS_PER_WORKER = 16  # enough to keep the others busy behind one slow task


def check_workers(workers: object) -> int:
    workers = integer(workers, "workers", 1)
    if workers > MAX_WORKERS:
        raise LimitExceeded(
            f"{show(workers)} workers are past the limit of {MAX_WORKERS}", limit=MAX_WORKERS
        )
    return workers


def in_order(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    workers: int,
    executor: Executor | None = None,
) -> Generator[Result, None, None]:
    """Yields `work(task)` for each task. Leaving early cancels the work on threads."""
    if executor is None and workers == 1:
        yield from map(work, tasks)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = executor or ThreadPoolExecutor(workers, "fastnono")
    context, cancelled = copy_context(), bytearray(1)
    context.run(CANCELLED.set, cancelled)
    if isinstance(pool, ThreadPoolExecutor):  # a context cannot travel further
        work = partial(_in_context, context, work)
    pending: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            pending.append(pool.submit(work, task))
            while pending and (
                len(pending) >= TASKS_PER_WORKER * max(workers, 2) or pending[0].done()
            ):
                yield result_of(pending.popleft())
        while pending:
            yield result_of(pending.popleft())
    finally:
        for future in pending:
            future.cancel()
        cancelled[0] = True
        if executor is None:
            pool.shutdown()


def result_of(future: Future[Result]) -> Result:
    """Waits a little at a time, because on Windows Ctrl-C cannot break a wait."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(0.05)
    return future.result()


def _in_context(context: Context, work: Callable[[Task], Result], task: Task) -> Result:
    return context.copy().run(work, task)
