"""Runs every solver on a case, and judges what comes back."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from fastnono._bench.attempts import Attempt, attempt
from fastnono._bench.judging import judge
from fastnono._bench.peers import Peer
from fastnono._bench.workloads import Case

SOLVED = ("right", "unchecked")


class Result(NamedTuple):
    solver: str
    workload: str
    case: str
    seed: int | None
    task: str
    outcome: str  # "right", "unchecked", "wrong", "timeout", "error" or "unsupported"
    seconds: float  # the median wall time, without encoding
    fastest: float
    slowest: float
    encoding_seconds: float
    start_up_seconds: float
    note: str
    cpu_seconds: float | None = None  # release 0.2 saved neither of these
    peak_bytes: int | None = None


def race(peers: Sequence[Peer], case: Case, timeout: float, repeats: int) -> list[Result]:
    """The solvers take turns. One that does not answer is not asked again."""
    attempts: dict[str, list[Attempt]] = {peer.name: [] for peer in peers}
    for _ in range(repeats):
        for peer in peers:
            if not (own := attempts[peer.name]) or own[-1].outcome == "answered":
                own.append(attempt(peer, case, timeout))
    answers = {
        name: own[0].answer for name, own in attempts.items() if own[0].outcome == "answered"
    }
    verdicts = judge(case.kind, case.items, answers)
    return [_result(name, own, case, verdicts.get(name)) for name, own in attempts.items()]


def _result(solver: str, attempts: list[Attempt], case: Case, verdict: str | None) -> Result:
    outcome, note = attempts[-1].outcome, ""
    if verdict == "wrong" or len({one.answer for one in attempts if one.outcome == "answered"}) > 1:
        outcome = "wrong"
    elif verdict and outcome == "answered":
        outcome = verdict
    else:
        attempts, note = attempts[-1:], attempts[-1].answer or ""
    seconds = [one.seconds for one in attempts]
    return Result(
        *(solver, case.workload, case.name, case.seed, case.kind, outcome),
        *(median(seconds), min(seconds), max(seconds)),
        median(one.encoding_seconds for one in attempts),
        median(one.start_up_seconds for one in attempts),
        note,
        median(one.cpu_seconds for one in attempts),
        max(one.peak_bytes for one in attempts),
    )
