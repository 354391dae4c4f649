"""Runs every solver on a case, and judges what comes back."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from fastnono._bench.judging import right_answer
from fastnono._bench.workers import Attempt, Worker
from fastnono._bench.workloads import Case


class Result(NamedTuple):
    solver: str
    workload: str
    case: str
    seed: int | None
    task: str
    outcome: str  # "right", "wrong", "timeout", "error" or "unsupported"
    seconds: float  # the median, without encoding
    fastest: float
    slowest: float
    encoding_seconds: float
    start_up_seconds: float
    note: str


def race(workers: Sequence[Worker], case: Case, timeout: float, repeats: int) -> list[Result]:
    """The solvers take turns. One that does not answer is not asked again."""
    attempts: list[list[Attempt]] = [[] for _ in workers]
    for _ in range(repeats):
        for worker, own in zip(workers, attempts, strict=True):
            if not own or own[-1].outcome == "answered":
                own.append(worker.attempt(case, timeout))
    answers = [own[0].answer for own in attempts if own[0].outcome == "answered"]
    right = right_answer(case.kind, case.items, answers)
    return [_result(*pair, case, right) for pair in zip(workers, attempts, strict=True)]


def _result(worker: Worker, attempts: list[Attempt], case: Case, right: object) -> Result:
    outcome, note = attempts[-1].outcome, ""
    if any(one.outcome == "answered" and one.answer != right for one in attempts):
        outcome = "wrong"
    elif outcome == "answered":
        outcome = "right"
    else:
        attempts, note = attempts[-1:], attempts[-1].answer or ""
    seconds = [one.seconds for one in attempts]
    return Result(
        *(worker.peer.name, case.workload, case.name, case.seed, case.kind, outcome),
        *(median(seconds), min(seconds), max(seconds)),
        median(one.encoding_seconds for one in attempts),
        worker.start_up_seconds,
        note,
    )
