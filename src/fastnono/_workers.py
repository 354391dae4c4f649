"""Runs tasks on threads or on an executor, in order and with a bounded number in flight."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, TypeVar

from fastnono._checks import integer
from fastnono._errors import LimitExceeded, show
from fastnono._native.jobs import Flag

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_WORKERS = 1024
TASKS_PER_WORKER = 16  # enough to keep the others busy behind one slow task


def check_workers(workers: object) -> int:
    workers = integer(workers, "workers", 1)
    if workers > MAX_WORKERS:
        raise LimitExceeded(
            f"{show(workers)} workers are past the limit of {MAX_WORKERS}", limit=MAX_WORKERS
        )
    return workers


def in_order(
    work: Callable[[Task, Flag | None], Result],
    tasks: Iterable[Task],
    workers: int,
    executor: Executor | None = None,
) -> Generator[Result, None, None]:
    """Yields `work(task, cancelled)` for each task. Leaving early raises the flag."""
    if executor is None and workers == 1:
        yield from (work(task, None) for task in tasks)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = executor or ThreadPoolExecutor(workers, "fastnono")
    cancelled = Flag() if isinstance(pool, ThreadPoolExecutor) else None  # it cannot travel
    pending: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            pending.append(pool.submit(work, task, cancelled))
            while pending and (
                len(pending) >= TASKS_PER_WORKER * max(workers, 2) or pending[0].done()
            ):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
        if cancelled:
            cancelled.set()
        if executor is None:
            pool.shutdown()
