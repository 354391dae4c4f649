"""Runs every solver on a case, and judges what comes back."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from fastnono._bench.attempts import attempt
from fastnono._bench.judging import Judgement, is_sound, judge
from fastnono._bench.peers import Peer
from fastnono._bench.tasks import VERDICTS, WANTED, Case
from fastnono._bench.worker import Attempt

SOLVED = ("right", "unchecked")


class Result(NamedTuple):
    solver: str
    workload: str
    case: str
    seed: int | None
    task: str
    outcome: str  # one of those in docs/comparing.md
    seconds: float  # the median wall time, without encoding
    fastest: float
    slowest: float
    encoding_seconds: float
    start_up_seconds: float
    note: str
    # Runs of earlier releases lack some of these.
    cpu_seconds: float | None = None
    peak_bytes: int | None = None
    verdict: str | None = None  # on the case's puzzle, whatever this solver said


def race(peers: Sequence[Peer], case: Case, timeout: float, repeats: int) -> list[Result]:
    """Lets the solvers take turns at a case. One that does not answer is not asked again."""
    attempts: dict[str, list[Attempt]] = {peer.name: [] for peer in peers}
    for _ in range(repeats):
        for peer in peers:
            own = attempts[peer.name]
            if not own or own[-1].outcome == "answered":
                own.append(attempt(peer, case, timeout))
    answers = {
        name: own[0].answers for name, own in attempts.items() if own[0].outcome == "answered"
    }
    judgement = judge(case, answers)
    return [
        _result(name, own, case, judgement)
        for name, own in attempts.items()
        if own[0].outcome != "other form"  # the workload's other case has its result
    ]


def _result(solver: str, attempts: list[Attempt], case: Case, judgement: Judgement) -> Result:
    answered = [one for one in attempts if one.outcome == "answered"]
    judged, last = judgement.outcomes.get(solver), attempts[-1]
    if judged != "wrong" and not _agree(answered, case):
        outcome, note = "wrong", "its repeats gave different answers"
    elif judged == "wrong" or (judged and last.outcome == "answered"):
        attempts, outcome = answered, judged
        note = "" if judged in SOLVED else _claim_in_words(answered[0], case)
    else:
        attempts, outcome, note = [last], last.outcome, last.note
    seconds = [one.seconds for one in attempts]
    cpu_seconds = [one.cpu_seconds for one in attempts if one.cpu_seconds is not None]
    return Result(
        solver=solver,
        workload=case.workload,
        case=case.name,
        seed=case.seed,
        task=case.task,
        outcome=outcome,
        seconds=median(seconds),
        fastest=min(seconds),
        slowest=max(seconds),
        encoding_seconds=median(one.encoding_seconds for one in attempts),
        start_up_seconds=median(one.start_up_seconds for one in attempts),
        note=note,
        cpu_seconds=median(cpu_seconds) if cpu_seconds else None,
        peak_bytes=max(one.peak_bytes for one in attempts),
        verdict=judgement.verdict,
    )


def _agree(answered: list[Attempt], case: Case) -> bool:
    """Tells whether repeats gave one answer. They may show different solutions of a puzzle."""
    if case.task not in WANTED:
        return len({one.answers for one in answered}) <= 1
    claims = [one.answers[0] for one in answered]
    are_sound = all(is_sound(case.items[0], claim) for claim in claims[1:])
    return are_sound and len({claim.solutions for claim in claims}) <= 1


def _claim_in_words(answered: Attempt, case: Case) -> str:
    if case.task not in WANTED:
        return ""
    [claim] = answered.answers
    if not is_sound(case.items[0], claim):
        return "it showed a picture that is no solution, or the same one twice"
    return f"it answered {VERDICTS[case.task][claim.solutions]}"
