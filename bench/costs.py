"""Fits the table of costs for counting again: python -m bench.costs

It forces each method and each exact way on rows of many shapes, and finds the rates whose
predictions are nearest to the CPU times, by least squares on their logarithms. It prints them as
lines for _base/thresholds.py. A rate that the rows say little about stays near its present value.

A logarithm's last digits depend on the method, so new rates for the methods in words change them.
"""

import argparse
import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy

from fastnono import SparseLine
from fastnono._base import thresholds
from fastnono._base.effort import Effort
from fastnono._lines.exact import carry_out
from fastnono._native.core import (
    LOGARITHM,
    OwnedLine,
    OwnedPiece,
    PiecePlan,
    plans_of,
    whole_of,
)
from tests.reference import clue_of

Rates = dict[str, float]

TUNED: Rates = {
    name.removesuffix("_NS").lower(): value
    for name, value in vars(thresholds).items()
    if name.endswith("_NS") and name != "BINOMIAL_BIT_NS"
}
WAYS = ("carry-save", "hops", "prime hops", "series")  # "remainders" repeats a method in words
MODULUS = 2**61 - 1
INERTIA = 0.15  # the weight of a change in a rate, beside that of an error in a prediction


class Trial(NamedTuple):
    method: str
    row: str
    predict: Callable[[Rates], float]
    run: Callable[[], object]


def scattered(length: int, known: float, colors: int, run: int) -> tuple[Any, SparseLine]:
    """Makes a row of random runs of up to so many cells, with a part of its cells known."""
    rng, cells = random.Random(length), []
    while len(cells) < length:
        cells += [rng.choice([0, rng.randint(1, colors)])] * rng.randint(1, run)
    given = {i: cell for i, cell in enumerate(cells) if rng.random() < known}
    return clue_of(cells), SparseLine(len(cells), given)


def rows() -> Iterator[tuple[str, Any, SparseLine]]:
    for length in (5000, 10_000, 20_000):
        for known in (0.03, 0.06, 0.1, 0.15):
            yield f"{length} cells, {known} known", *scattered(length, known, 1, 1)
        yield f"{length} cells in colour", *scattered(length, 0.05, 3, 1)
        yield f"{3 * length} cells in long runs", *scattered(3 * length, 0.03, 1, 6)
    for blocks in (30, 300, 3000):
        clue = [1, 2, 3] * (blocks // 3)
        for length in (100 * blocks + 20_000, 10**12):
            for known, apart in ((1, 1), (3, 2), (12, 3), (3, length // 8)):
                cells = {length // 2 + i * apart: int(i % 3 == 1) for i in range(known)}
                name = f"{blocks} blocks in {length} cells, {known} known {apart} apart"
                yield name, clue, SparseLine(length, cells)


def cost_in_words(piece: OwnedPiece, method: str, mod: object, rates: Rates) -> float:
    return piece.costs(mod, rates)[method]


def exact_cost(plan: PiecePlan, way: str, rates: Rates) -> float:
    plan.insist(way, 1, rates)
    return plan.nanoseconds


def count_exactly(plan: PiecePlan, way: str) -> object:
    plan.insist(way, 1, TUNED)
    return carry_out(plan, Effort.of(1, None))


def trials() -> Iterator[Trial]:
    for row, clue, line in rows():
        whole = whole_of(OwnedLine(clue, line, None, True))
        assert whole is not None
        plan = max(plans_of(whole), key=lambda plan: plan.piece.area)
        if plan.way in ("light", "binomial"):
            continue
        for kind, mod in (("mod", MODULUS), ("log", LOGARITHM)):
            for method in plan.piece.costs(mod):
                predict = partial(cost_in_words, plan.piece, method, mod)
                run = partial(plan.piece.count_by, method, mod, None)
                yield Trial(f"{method}, {kind}", row, predict, run)
        for way in WAYS:
            predict, run = partial(exact_cost, plan, way), partial(count_exactly, plan, way)
            yield Trial(way, row, predict, run)


def nanoseconds_of(work: Callable[[], object], enough: float) -> float:
    """Returns the best of up to five runs, or of fewer if they take `enough` nanoseconds."""
    times: list[int] = []
    while len(times) < 5 and sum(times) < enough:
        began = time.process_time_ns()
        work()
        times.append(time.process_time_ns() - began)
    return max(1, min(times))


def fit(timed: list[tuple[Trial, float]]) -> Rates:
    """Takes Gauss-Newton steps in the logarithms of the factors by which the rates change."""

    def rates_at(logs: Any) -> Rates:
        return {name: TUNED[name] * math.exp(log) for name, log in zip(TUNED, logs, strict=True)}

    def errors_at(logs: Any) -> Any:
        rates = rates_at(logs)
        errors = [math.log(trial.predict(rates) / measured) for trial, measured in timed]
        return numpy.concatenate([errors, INERTIA * logs])

    logs, nudge = numpy.zeros(len(TUNED)), 0.01
    for _ in range(6):
        errors = errors_at(logs)
        slopes = [
            (errors_at(logs + nudge * unit) - errors) / nudge for unit in numpy.eye(len(logs))
        ]
        step = numpy.linalg.lstsq(numpy.transpose(slopes), -errors, rcond=None)[0]
        logs += numpy.clip(step, -1, 1)
    return rates_at(logs)


def print_errors(title: str, timed: list[tuple[Trial, float]], rates: Rates) -> None:
    ratios = defaultdict(list)
    for trial, measured in timed:
        ratios[trial.method].append(measured / trial.predict(rates))
    print(f"{f'measured / predicted, {title}':<32}{'rows':>5}{'least':>8}{'median':>8}{'most':>8}")
    for method, own in ratios.items():
        figures = "".join(f"{ratio:8.2f}" for ratio in numpy.quantile(own, [0, 0.5, 1]))
        print(f"{method:<32}{len(own):5}{figures}")


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.costs", description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="skip what should take longer")
    parser.add_argument("--rows", action="store_true", help="print each time beside its prediction")
    options = parser.parse_args()
    most = 1e9 * options.seconds
    timed = [
        (trial, nanoseconds_of(trial.run, most / 20))
        for trial in trials()
        if trial.predict(TUNED) < most
    ]
    fitted = fit(timed)
    if options.rows:
        for trial, measured in timed:
            times = measured, trial.predict(TUNED), trial.predict(fitted)
            print(*(f"{own / 1e6:9.2f}" for own in times), f"ms  {trial.method}: {trial.row}")
    print_errors("as tuned", timed, TUNED)
    print_errors("as fitted", timed, fitted)
    for name, rate in fitted.items():
        print(f"{name.upper()}_NS = {float(f'{rate:.2g}')}  # in place of {TUNED[name]}")


if __name__ == "__main__":
    main()
