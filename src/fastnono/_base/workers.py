"""Runs tasks on threads or on an executor, in order and with a bounded number in flight."""

from __future__ import annotations

import os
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

RETRIES = 2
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
    pending: deque[tuple[Task, Future[Result]]] = deque()

    def submit(task: Task) -> Future[Result]:
        return pool.submit(_run, work, task, os.urandom(16))

    def next_result() -> Result:
        """An executor may lose a result with its worker, so there a failed task is tried again."""
        for _ in range(RETRIES if executor else 0):
            task, future = pending[0]
            if _ended(future).exception():
                pending[0] = task, submit(task)
        return result_of(pending.popleft()[1])

    try:
        for task in tasks:
            pending.append((task, submit(task)))
            while pending and (
                len(pending) >= TASKS_PER_WORKER * max(workers, 2) or pending[0][1].done()
            ):
                yield next_result()
        while pending:
            yield next_result()
    finally:
        for _, future in pending:
            future.cancel()
        cancelled[0] = True
        if executor is None:
            pool.shutdown()


def result_of(future: Future[Result]) -> Result:
    return _ended(future).result()


def _ended(future: Future[Result]) -> Future[Result]:
    """Waits a little at a time, because on Windows Ctrl-C cannot break a wait."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(0.05)
    return future


def _run(work: Callable[[Task], Result], task: Task, token: bytes) -> Result:
    """The token makes each task unlike any other, since Dask takes equal tasks for one."""
    return work(task)


def _in_context(context: Context, work: Callable[[Task], Result], task: Task) -> Result:
    return context.copy().run(work, task)
