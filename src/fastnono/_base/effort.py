"""The time, the threads and the share of the progress that a step of a count has."""

from __future__ import annotations

import os
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from fastnono._base import thresholds
from fastnono._base.checks import check_workers
from fastnono._base.context import PROGRESS
from fastnono._base.control import Deadline
from fastnono._base.workers import all_results

Task = TypeVar("Task")
Result = TypeVar("Result")

ALL_DONE = 2**40  # what the counters add up to, as in _kernel/job.pxd


class _Part(NamedTuple):
    """Several counters, whose whole is only a share of the work."""

    share: float
    counters: list[Any]


def progress_of(counters: list[Any]) -> float:
    """Returns how much is done, from 0 to 1. Another thread may ask while the work goes on."""
    return sum(
        own.share * progress_of(own.counters) if isinstance(own, _Part) else own[0] / ALL_DONE
        for own in counters
    )


@contextmanager
def share_of_progress(share: float) -> Iterator[None]:
    """Makes the count within it one part of a longer work. However it ends, that part is done."""
    counters = PROGRESS.get()
    if counters is None:
        yield
        return
    part = _Part(share, [])
    counters.append(part)
    token = PROGRESS.set(part.counters)
    try:
        yield
    finally:
        PROGRESS.reset(token)
        part.counters[:] = [array("q", [ALL_DONE])]


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Effort:
    """Belongs to one thread. A kernel that is given one reports all that is `left` of it."""

    def __init__(self, deadline: Deadline, workers: int, share: float) -> None:
        self.deadline, self.workers, self.share = deadline, workers, share
        self.counter, self._handed_out = array("q", [0]), 0.0
        if (counters := PROGRESS.get()) is not None:
            counters.append(self.counter)

    @classmethod
    def of(cls, workers: int, timeout: float | None) -> Effort:
        """Makes the effort of a whole count, with no more threads than there are cores for."""
        threads = check_workers(workers)
        if threads > 1:
            threads = min(threads, thresholds.THREADS_PER_CORE * usable_cores())
        return cls(Deadline(timeout), threads, 1)

    @property
    def left(self) -> float:
        return max(0, self.share - self._handed_out - self.counter[0] / ALL_DONE)

    def report(self, fraction: float) -> None:
        """Notes that so much more of this step is done. Raises if the work must stop."""
        self.counter[0] += int(ALL_DONE * min(self.left, fraction * self.share))
        self.deadline.enforce()

    def step(self, fraction: float) -> Effort:
        """Hands on a fraction of this effort's share, or as much of that as is left."""
        return Effort(self.deadline, self.workers, self._hand_out(fraction * self.share))

    def spread(
        self,
        work: Callable[[Task, Effort], Result],
        tasks: Sequence[Task],
        weights: Sequence[float],
    ) -> list[Result]:
        """Does the tasks side by side, each on one thread, as all that is left of this effort."""
        if not tasks:
            return []
        scale = self.left / sum(weights)
        shares = [self._hand_out(weight * scale) for weight in weights]

        def run(i: int) -> Result:
            return Effort(Deadline(self.deadline.timeout()), 1, shares[i]).spend_on(work, tasks[i])

        return all_results(run, range(len(tasks)), min(self.workers, len(tasks)), self.deadline)

    def share_out(
        self,
        work: Callable[[Task, Effort], Result],
        tasks: Sequence[Task],
        weights: Sequence[float],
    ) -> list[Result]:
        """Spreads the tasks, but gives all threads to any that would keep the others waiting."""
        total, left, results = sum(weights), self.left, {}
        for i, weight in enumerate(weights):
            if weight * self.workers > total / 2:
                share = self._hand_out(left * weight / total)
                results[i] = Effort(self.deadline, self.workers, share).spend_on(work, tasks[i])
        rest = [i for i in range(len(tasks)) if i not in results]
        others = self.spread(work, [tasks[i] for i in rest], [weights[i] for i in rest])
        results.update(zip(rest, others, strict=True))
        return [results[i] for i in range(len(tasks))]

    def spend_on(self, work: Callable[[Task, Effort], Result], task: Task) -> Result:
        """Does one task as all that is left of this effort."""
        result = work(task, self)
        self.report(1)
        return result

    def _hand_out(self, share: float) -> float:
        share = min(self.left, share)
        self._handed_out += share
        return share
