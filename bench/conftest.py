"""Times each piece of work beside its baseline, and prints the ratios. No time is ever asserted."""

import time
from collections.abc import Callable
from typing import Any

import pytest

RATIOS: list[tuple[str, float, float, str]] = []


def note_ratio(name: str, ours: float, theirs: float, target: float | None) -> None:
    goal = f"{target:.3g}{'' if ours / theirs <= target else ' MISSED'}" if target else ""
    RATIOS.append((name, ours, theirs, goal))


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


@pytest.fixture
def race(benchmark: Any, request: pytest.FixtureRequest) -> Callable[..., Any]:
    """Runs the baseline, which returns its seconds, and the work in turn; compares their best.

    `calls` is how many times `work` does what the baseline does once.
    """

    def run(
        work: Callable[[], Any],
        baseline: Callable[[], float],
        target: float | None,
        rounds: int = 9,
        calls: int = 1,
    ) -> Any:
        times: list[float] = []
        result = benchmark.pedantic(work, setup=lambda: times.append(baseline()), rounds=rounds)
        if benchmark.stats:
            ours, theirs = benchmark.stats["min"] / calls, min(times)
            benchmark.extra_info.update(baseline=theirs, ratio=ours / theirs)
            note_ratio(request.node.name.removeprefix("test_"), ours, theirs, target)
        return result

    return run


def pytest_terminal_summary(terminalreporter: Any) -> None:
    terminalreporter.section("ratios")
    terminalreporter.line(f"{'work':<54}{'seconds':>11}{'baseline':>11}{'ratio':>9}  at most")
    for name, ours, theirs, goal in RATIOS:
        terminalreporter.line(
            f"{name:<54}{ours:>11.3g}{theirs:>11.3g}{ours / theirs:>9.3g}  {goal}"
        )
