"""The time, the threads and the share of the progress that a step of a count has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import TypeVar

from fastnono._base.control import Deadline
from fastnono._base.workers import check_workers, in_order

Task = TypeVar("Task")
Result = TypeVar("Result")

# Is told of each share of a count as it is done, on any thread. The shares add up to 1.
PROGRESS: ContextVar[Callable[[float], object] | None] = ContextVar("progress", default=None)


class Effort:
    """For one thread."""

    def __init__(self, deadline: Deadline, workers: int, share: float) -> None:
        self.deadline, self.workers, self._share = deadline, workers, share
        self._left = share

    @classmethod
    def of(cls, workers: int, timeout: float | None) -> Effort:
        return cls(Deadline(timeout), check_workers(workers), 1)

    def report(self, fraction: float) -> None:
        """Notes that so much more of this step is done. Raises if the work must stop."""
        share = self._take(fraction)
        if listener := PROGRESS.get():
            listener(share)
        self.deadline.enforce()

    def step(self, fraction: float) -> Effort:
        return Effort(self.deadline, self.workers, self._take(fraction))

    def spread(
        self,
        work: Callable[[Task, Effort], Result],
        tasks: Sequence[Task],
        weights: Sequence[float],
    ) -> list[Result]:
        """Does the tasks side by side, each on one thread."""
        total = sum(weights)
        shares = [self._take(weight / total) for weight in weights]

        def run(i: int) -> Result:
            effort = Effort(Deadline(self.deadline.timeout()), 1, shares[i])
            result = work(tasks[i], effort)
            effort.report(1)
            return result

        return list(in_order(run, range(len(tasks)), max(1, min(self.workers, len(tasks)))))

    def share_out(
        self,
        work: Callable[[Task, Effort], Result],
        tasks: Sequence[Task],
        weights: Sequence[float],
    ) -> list[Result]:
        """Like `spread`, but a task that would keep the others waiting gets all the threads."""
        total, results = sum(weights), {}
        for i, weight in enumerate(weights):
            if weight * self.workers > total / 2:
                step = self.step(weight / total)
                results[i] = work(tasks[i], step)
                step.report(1)
        rest = [i for i in range(len(tasks)) if i not in results]
        others = self.step(1).spread(work, [tasks[i] for i in rest], [weights[i] for i in rest])
        results.update(zip(rest, others, strict=True))
        return [results[i] for i in range(len(tasks))]

    def _take(self, fraction: float) -> float:
        share = min(self._left, fraction * self._share)
        self._left -= share
        return share
