"""The standard workloads, each a seeded set of cases."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from fastnono._bench import generators as make
from fastnono._bench.tasks import ARRAYS, INTEGERS, Case


class Workload(NamedTuple):
    about: str
    task: str
    items: Callable[[int, bool], list[Any]]  # from a seed, and whether to be quick
    seeds: range
    is_unique: bool = False  # whether each puzzle is known to have just one solution


def _lines(count: int, length: int, known: float) -> Callable[[int, bool], list[Any]]:
    def items(seed: int, quick: bool) -> list[Any]:
        shape = (count // 20 + 1, min(length, 1000)) if quick else (count, length)
        return make.random_lines(*shape, known, seed)

    return items


def _puzzles(about: str, puzzle: Callable[..., Any], side: int, cases: int) -> Workload:
    """Returns a workload that checks the puzzles which `puzzle` makes of a seed and a side."""
    return Workload(
        about,
        "check",
        lambda seed, quick: [puzzle(seed, 12 if quick else side)],
        range(1, cases + 1),
    )


def _tournament(seed: int, quick: bool) -> list[Any]:
    return [make.random_puzzles(1, 10 if quick else 25, 0.51 - 0.008 * seed, seed=seed)[0]]


def _near_miss(seed: int, side: int) -> Any:
    return make.near_miss(seed, make.noise(seed, side, 0.42, 2))


ONCE = range(1, 2)
WORKLOADS = {
    "enumeration": Workload(
        "the 2.6 million placements of 2,3,2,3,1,2,1 in 44 cells, as integers and in arrays",
        INTEGERS,
        lambda _, quick: [([2, 3, 2, 3, 1, 2, 1], 30 if quick else 44)],
        ONCE,
    ),
    "short-counts": Workload(
        "2,000 lines of 100 cells, a tenth known", "count", _lines(2000, 100, 0.1), ONCE
    ),
    "advent-counts": Workload(
        "1,000 rows like those of Advent of Code 2023, day 12, unfolded five times",
        "count",
        lambda seed, quick: make.spring_rows(50 if quick else 1000, seed),
        ONCE,
    ),
    "long-counts": Workload(
        "exact counts of 10,000 cells, a tenth known", "count", _lines(1, 10_000, 0.1), range(1, 3)
    ),
    "long-remainders": Workload(
        "counts of 100,000 cells, a tenth known, modulo 10^9+7",
        "remainder",
        _lines(1, 100_000, 0.1),
        range(1, 3),
    ),
    "line-solving": Workload(
        "10,000 lines of 25 cells, a quarter known, one call each",
        "line",
        _lines(10_000, 25, 0.25),
        ONCE,
    ),
    "tournament": Workload(
        "a first solution of 25x25 noise, from 50% filled to 35%",
        "solve",
        _tournament,
        range(1, 21),
    ),
    "unique": _puzzles(
        "uniqueness of 30x30 noise that has one solution, beyond line logic",
        make.unique_noise,
        30,
        10,
    )._replace(is_unique=True),
    "noise": _puzzles(
        "a second solution of 30x30 noise, half filled", partial(make.noise, fill=0.5), 30, 10
    ),
    "colour": _puzzles(
        "a second solution of such noise in three colours",
        partial(make.noise, fill=0.5, colors=3),
        30,
        10,
    ),
    "drawings": _puzzles(
        "uniqueness of 70x70 line drawings", partial(make.strokes, fill=0.33, pen=2), 70, 6
    ),
    "near-misses": _puzzles("25x25 in two colours, most of them impossible", _near_miss, 25, 10),
    "dom": Workload(
        "uniqueness of n-Dom, whose proof is long; the seed is n",
        "check",
        lambda n, quick: [make.dom(n - 9 if quick else n)],
        range(12, 17),
        is_unique=True,
    ),
    "large-noise": _puzzles(
        "a second solution of 50x50 noise, 45% filled", partial(make.noise, fill=0.45), 50, 4
    ),
}


def cases_of(name: str, *, quick: bool) -> list[Case]:
    workload, cases = WORKLOADS[name], []
    for seed in workload.seeds[:1] if quick else workload.seeds:
        items = workload.items(seed, quick)
        case = Case(name, f"{name}/{seed}", workload.task, items, seed, workload.is_unique)
        cases.append(case)
        if case.task == INTEGERS:
            cases.append(case._replace(name=f"{case.name}-arrays", task=ARRAYS))
    return cases
