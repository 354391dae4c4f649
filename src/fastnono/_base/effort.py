"""The time, the threads and the share of the progress that a step of a count has."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import TypeVar

from fastnono._base.checks import check_workers
from fastnono._base.context import PROGRESS
from fastnono._base.control import Deadline
from fastnono._base.workers import in_order

Task = TypeVar("Task")
Result = TypeVar("Result")

ALL_DONE = 2**40  # what the counters add up to, as in _kernel/job.pxd


def progress_of(counters: list[array[int]]) -> float:
    """From 0 to 1. Another thread may ask while the work goes on."""
    return sum(counter[0] for counter in counters) / ALL_DONE


class Effort:
    """For one thread. A kernel that is given one reports all that is `left` of it."""

    def __init__(self, deadline: Deadline, workers: int, share: float) -> None:
        self.deadline, self.workers, self.share = deadline, workers, share
        self.counter, self._handed_out = array("q", [0]), 0.0
        if (counters := PROGRESS.get()) is not None:
            counters.append(self.counter)

    @classmethod
    def of(cls, workers: int, timeout: float | None) -> Effort:
        return cls(Deadline(timeout), check_workers(workers), 1)

    @property
    def left(self) -> float:
        return max(0, self.share - self._handed_out - self.counter[0] / ALL_DONE)

    def report(self, fraction: float) -> None:
        """Notes that so much more of this step is done. Raises if the work must stop."""
        self.counter[0] += int(ALL_DONE * min(self.left, fraction * self.share))
        self.deadline.enforce()

    def step(self, fraction: float) -> Effort:
        return Effort(self.deadline, self.workers, self._hand_out(fraction))

    def spread(
        self,
        work: Callable[[Task, Effort], Result],
        tasks: Sequence[Task],
        weights: Sequence[float],
    ) -> list[Result]:
        """Does the tasks side by side, each on one thread."""
        scale = self.left / (self.share * sum(weights) or 1)
        shares = [self._hand_out(weight * scale) for weight in weights]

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
        others = self.spread(work, [tasks[i] for i in rest], [weights[i] for i in rest])
        results.update(zip(rest, others, strict=True))
        return [results[i] for i in range(len(tasks))]

    def _hand_out(self, fraction: float) -> float:
        share = min(self.left, fraction * self.share)
        self._handed_out += share
        return share
