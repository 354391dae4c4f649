"""The work on which this build is timed beside the release. It uses only what both offer."""

import subprocess
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import fastnono
from bench import workloads
from bench.workloads import MANY_PLACEMENTS, as_arrays, generators, random_lines, random_puzzles
from fastnono import compat

Work = Callable[[], Any]
NO_SLOWER = 1.1


class Case(NamedTuple):
    prepare: Callable[[], Work]
    target: float = NO_SLOWER  # the ratio to reach
    rounds: int = 15


def on_line(function: Any, length: int, known: float = 0.1, **options: Any) -> Callable[[], Work]:
    return lambda: partial(function, *random_lines(1, length, known)[0], **options)


def on_each(function: Any, make: Callable[[], list[Any]]) -> Callable[[], Work]:
    def prepare() -> Work:
        calls = make()
        return lambda: [function(*arguments) for arguments in calls][::100]

    return prepare


def on(function: Any, make: Callable[[], Any], **options: Any) -> Callable[[], Work]:
    return lambda: partial(function, *make(), **options)


def on_puzzles(function: Any, *shape: Any) -> Callable[[], Work]:
    return on_each(function, lambda: [(puzzle,) for puzzle in random_puzzles(*shape)])


def masks_of_lines() -> list[Any]:
    return [
        (clue, 25, workloads.mask_of(line, "#"), workloads.mask_of(line, "."))
        for clue, line in random_lines(5000, 25, 0.25) * 10
    ]


def last_of(items: Any, count: int) -> Any:
    return deque(islice(items, count), 1)[0]


def many() -> fastnono.Placements:
    return fastnono.placements(*MANY_PLACEMENTS)


def small_listing(clue: list[int], line: str) -> Any:
    return list(fastnono.placements(clue, line))


def random_access(clue: list[int], line: str) -> Any:
    found = fastnono.placements(clue, line)
    indices = [found.index(mask) for mask in found.sample(5000, seed=1)]
    return [found[i] for i in range(len(indices))]


def one_sample(clue: list[int], line: str) -> int:
    """Seeded samples may differ between releases, but not their filled cells' number."""
    return fastnono.placements(clue, line).sample(1, seed=1)[0].bit_count()


def middle_placement(clue: list[int], line: str) -> int:
    return fastnono.placements(clue, line)[fastnono.count(clue, line) // 2]


def verdict(puzzle: fastnono.Puzzle) -> str:
    return fastnono.check(puzzle).verdict


class Family(NamedTuple):
    make: Callable[[int], fastnono.Puzzle]
    seeds: range
    two_workers: float = NO_SLOWER  # beside one
    cap: float = 3  # seconds for each puzzle
    only: Callable[[fastnono.Puzzle], bool] | None = None

    def puzzles(self) -> list[fastnono.Puzzle]:
        return list(filter(self.only, map(self.make, self.seeds)))


def on_family(family: Family) -> Case:
    """The result is the number of timeouts, which differs between builds."""

    def prepare() -> Work:
        puzzles = family.puzzles()
        return lambda: sum(
            fastnono.check(puzzle, timeout=family.cap).verdict == "timeout" for puzzle in puzzles
        )

    return Case(prepare, rounds=1)


def drawing(side: int) -> Callable[[int], fastnono.Puzzle]:
    return lambda seed: generators.strokes(seed, side, 0.33, 2)


def noise(*shape: Any) -> Callable[[int], fastnono.Puzzle]:
    return lambda seed: generators.noise(seed, *shape)


def near_miss(seed: int) -> fastnono.Puzzle:
    """Odd seeds have three colours."""
    shape = (25, 0.38, 3) if seed % 2 else (25, 0.42, 2)
    return generators.near_miss(seed // 2, generators.noise(seed // 2, *shape))


def is_impossible(puzzle: fastnono.Puzzle) -> bool:
    return fastnono.check(puzzle, timeout=10).verdict == "impossible"


def is_solvable(puzzle: fastnono.Puzzle) -> bool:
    return fastnono.solve(puzzle).is_complete


def grade_of(puzzle: fastnono.Puzzle) -> str:
    return fastnono.grade(puzzle).method


def first_hint(puzzle: fastnono.Puzzle) -> Any:
    return fastnono.hint(puzzle, ["?" * puzzle.width] * puzzle.height)


def start_up(*words: str) -> bytes:
    return subprocess.check_output([sys.executable, "-m", "fastnono", *words])


def tournament(count: int) -> list[Any]:
    return [(puzzle,) for puzzle in workloads.tournament_set(count, 101)]


def survey() -> list[Any]:
    return [(fastnono.load(path),) for path in sorted(workloads.SURVEY.glob("*.non"))]


def tournament_questions() -> list[Any]:
    paths = sorted(workloads.TOURNAMENTS.glob("*.txt"))
    return [(puzzle,) for path in paths for puzzle in fastnono.load_all(path)]


# Except for stripes and Dom, none of these seeds was used in tuning.
FAMILIES = {
    "strokes-70-33-2": Family(drawing(70), range(2000, 2200)),
    "strokes-100-33-2": Family(drawing(100), range(2000, 2030)),
    "stripes": Family(generators.stripes, range(40, 66)),
    "col-4-40-30": Family(noise(40, 0.3, 4), range(2000, 2450), two_workers=0.7),
    "14-Dom to 16-Dom": Family(generators.dom, range(14, 17), cap=60),
    "impossible near misses in colour": Family(near_miss, range(2000, 2450), only=is_impossible),
    "rand-50-45": Family(noise(50, 0.45), range(2000, 2120), two_workers=0.7),
    "noisy blobs, 150x150": Family(
        lambda seed: generators.blobs(seed, 150, 0.4, 0.03), range(100, 110)
    ),
}

CASES = {
    "count, 100,000 cells modulo 2^61-1": Case(
        on_line(fastnono.count, 100_000, mod=2**61 - 1), rounds=9
    ),
    "count, 100,000 cells modulo 998244353": Case(
        on_line(fastnono.count, 100_000, mod=998244353), rounds=9
    ),
    "count, 30,000 cells": Case(on_line(fastnono.count, 30_000), rounds=5),
    "log_count, 100,000 cells": Case(on_line(fastnono.log_count, 100_000), rounds=9),
    "probabilities, 100,000 cells": Case(on_line(fastnono.probabilities, 100_000), rounds=5),
    "solve_line, 300,000 cells": Case(on_line(fastnono.solve_line, 300_000), rounds=5),
    "solve_line, 300,000 cells, a fifth known": Case(
        on_line(fastnono.solve_line, 300_000, 0.2), rounds=5
    ),
    "solve_line, full of forced cells": Case(
        on(fastnono.solve_line, lambda: workloads.forced_line(200_000)), rounds=5
    ),
    "sample, 10,000 cells": Case(on_line(one_sample, 10_000)),
    "index, 10,000 cells": Case(on_line(middle_placement, 10_000), rounds=5),
    "count_many, 1,000 short rows as strings": Case(
        on(fastnono.count_many, lambda: zip(*workloads.spring_rows(1000), strict=True))
    ),
    "count, 100 cells": Case(on_each(fastnono.count, lambda: random_lines(5000, 100, 0.1))),
    "count, 10 cells": Case(on_each(fastnono.count, lambda: random_lines(5000, 10, 0.1))),
    "count, 1,000 cells": Case(on_each(fastnono.count, lambda: random_lines(100, 1000, 0.1))),
    "count, 10,000 cells": Case(on_line(fastnono.count, 10_000)),
    "count, 10^6 cells 30% known, modular": Case(on_line(fastnono.count, 10**6, 0.3, mod=997)),
    "count, 10^6 blank cells": Case(on(fastnono.count, lambda: ([1] * 10**5, 10**6))),
    "count, SparseLine": Case(on(fastnono.count, lambda: workloads.sparse_line(10**15)), rounds=5),
    "count_many, arrays": Case(
        on(fastnono.count_many, lambda: as_arrays(random_lines(20_000, 100, 0.1)), mod=2**61 - 1)
    ),
    "chunks": Case(lambda: lambda: sum(map(len, many().chunks()))),
    "iterating strings": Case(lambda: lambda: last_of(many().strings(), 500_000)),
    "iterating masks": Case(lambda: lambda: last_of(many(), 2_000_000)),
    "listing short lines": Case(on_each(small_listing, lambda: random_lines(5000, 15, 0.2))),
    "random access, 100 cells": Case(on_line(random_access, 100)),
    "probabilities, 100 cells": Case(
        on_each(fastnono.probabilities, lambda: random_lines(1000, 100, 0.1))
    ),
    "nonoblocks": Case(lambda: lambda: last_of(compat.nonoblocks(*MANY_PLACEMENTS), 300_000)),
    "solve_masks": Case(on_each(fastnono.solve_masks, masks_of_lines)),
    "solve_line, 25 cells": Case(
        on_each(fastnono.solve_line, lambda: random_lines(5000, 25, 0.25) * 10)
    ),
    "solve_lines, arrays": Case(
        on(fastnono.solve_lines, lambda: as_arrays(random_lines(100_000, 25, 0.25)))
    ),
    "propagate, 45x45": Case(on_puzzles(fastnono.propagate, 500, 45, 0.65)),
    "check, 30x30": Case(on_puzzles(verdict, 300, 30, 0.5), rounds=7),
    "check, three colours": Case(on_puzzles(verdict, 100, 30, 0.5, 3), rounds=7),
    **{f"family: {name}": on_family(family) for name, family in FAMILIES.items()},
    "shared: check, the survey": Case(on_each(verdict, survey)),
    "shared: check, the tournament sets": Case(on_each(verdict, tournament_questions), rounds=3),
    "solve, tournament": Case(on_each(is_solvable, lambda: tournament(1000)), rounds=3),
    "grade": Case(on_puzzles(grade_of, 300, 30, 0.8)),
    "hint": Case(on_puzzles(first_hint, 100, 45, 0.7)),
    "generate": Case(
        lambda: lambda: fastnono.generate(width=60, height=60, fill=0.6, seed=1).width
    ),
    "loads, tournament": Case(
        on_each(
            fastnono.loads, lambda: [(fastnono.dumps(*p, "tournament"),) for p in tournament(300)]
        )
    ),
    "start-up, count": Case(lambda: partial(start_up, "count", "2,1", "5")),
    "start-up, solve": Case(lambda: partial(start_up, "solve", "examples/lighthouse.non")),
}
