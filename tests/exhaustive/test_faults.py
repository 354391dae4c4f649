"""Each allocation and each poll fails in turn.

The outcome is the right exception or the right answer. Asked again, the same objects then give the
right answer, and an iterator goes on with nothing skipped.
"""

from functools import partial
from itertools import accumulate, count, islice

import numpy
import pytest

import fastnono
from fastnono import Grid, LimitExceeded, Puzzle, SolveTimeout
from fastnono._base.context import CANCELLED
from tests.exhaustive import cases
from tests.exhaustive.checks import LONG, Check, Kept, agrees, as_text, checks_of, outcome_of
from tests.exhaustive.probes import (
    CORE,
    LEVEL_LIBRARIES,
    LEVELS,
    Injector,
    needs_shrunk_build,
    shrunk_on,
)
from tests.exhaustive.profiles import GRID_PROFILES, PROFILES

pytestmark = needs_shrunk_build

# Each exception's number as a Status of _kernel/job.pxd.
FAULTS = {
    SolveTimeout: 2,
    InterruptedError: 5,
    KeyboardInterrupt: 6,
    LimitExceeded: 7,
    MemoryError: 8,
}
FROM_POLLS = (SolveTimeout, InterruptedError, KeyboardInterrupt)


def outcome_of_fault(check, kept, injector, error, chance):
    """What the call gives or raises, and whether it got as far as that chance to fail."""
    flag = bytearray(1) if error is InterruptedError else None
    token = CANCELLED.set(flag)
    injector.arm(FAULTS[error], chance)
    try:
        outcome = outcome_of(check, kept)
    except error:
        outcome = error
    finally:
        has_failed = injector.disarm()
        CANCELLED.reset(token)
        if flag:
            flag[0] = False
    return outcome, has_failed


def ever_fewer_chances():
    """The first 40, and then at growing steps. Failing thousands in turn would take minutes."""
    return accumulate(count(1), lambda chance, _: chance + max(1, chance // 4 - 9))


def fail_each_chance(check, new_kept, injector, error, is_thinned):
    """Returns whether there were any."""
    for chance in ever_fewer_chances() if is_thinned else count(1):
        kept = new_kept()
        try:
            outcome, has_failed = outcome_of_fault(check, kept, injector, error, chance)
            if not (has_failed and outcome is error):
                assert agrees(outcome, check.expected), f"{outcome}, not {check.expected}"
            if not has_failed:
                break
            again = outcome_of(check, kept)
            assert agrees(again, check.expected), f"afterwards {again}, not {check.expected}"
        except BaseException as failure:
            note = f"{check.name}, with {error.__name__} at chance {chance}"
            raise AssertionError(note) from failure
    return chance > 1


def fail_everywhere(checks, new_kept, level, thinned=()):
    """Returns the exceptions that had some chance. Those in `thinned` skip some."""
    met = set()
    injectors = [Injector(CORE), Injector(LEVEL_LIBRARIES[level])]
    for check in checks:
        for error in FAULTS:
            if error in check.spared:
                continue
            if sum(
                fail_each_chance(check, new_kept, own, error, error in thinned) for own in injectors
            ):
                met.add(error)
    return met


def plain_line(sizes, text):
    return tuple((size, 1) for size in sizes), tuple("?.#".index(cell) - 1 for cell in text)


LINES = [
    *cases.random_lines(12, range(8, 20), (1, 1, 2)),
    *cases.random_lines(1, [66], [1]),
    plain_line([1, 1], "????#?.?.?"),  # hops with primes, and witnesses that give up
    plain_line([10], "??#???#?????"),  # the recurrence from one end
]
FOR_A_LONG_LINE = {"STEPS_PER_POLL": 2000, "MOST_INDEX_BYTES": 2**30}  # its bisection is too slow


@pytest.mark.parametrize("number", range(len(LINES)), ids=[as_text(line) for _, line in LINES])
@pytest.mark.parametrize("profile", PROFILES)
def test_lines(profile, number):
    clue, line = LINES[number]
    level = LEVELS[(number + list(PROFILES).index(profile)) % len(LEVELS)]
    thinned, settings = ((), {}) if len(line) < 20 else (FAULTS, FOR_A_LONG_LINE)
    with shrunk_on(level, PROFILES[profile] | settings):
        met = fail_everywhere(checks_of(clue, line), partial(Kept, clue, line), level, thinned)
    assert met >= {LimitExceeded, MemoryError}


def noise(seed, height, width, colors):
    """With a seed that is 3 modulo 4, its rows are out of order, and it seldom has a solution."""
    rng = numpy.random.default_rng(seed)
    picture = (rng.random((height, width)) < 0.38) * rng.integers(1, colors + 1, (height, width))
    puzzle = Puzzle.from_grid(picture)
    rows = [*puzzle.rows[1:], puzzle.rows[0]] if seed % 4 == 3 else puzzle.rows
    return Puzzle(rows=rows, columns=puzzle.columns)


class KeptSolutions:
    def __init__(self, puzzle):
        self.iterator, self.found = fastnono.solutions(puzzle), []

    def first(self, number):
        self.found.extend(islice(self.iterator, number - len(self.found)))
        return self.found


def checks_on(puzzle):
    """What each call gives without a fault is what it must give after one."""

    def are_solutions(grids):
        clues = [Puzzle.from_grid(grid) for grid in grids]
        return all((own.rows, own.columns) == (puzzle.rows, puzzle.columns) for own in clues)

    def solve(workers):
        return are_solutions([fastnono.solve(puzzle, timeout=LONG, workers=workers)])

    def check(workers):
        report = fastnono.check(puzzle, timeout=LONG, workers=workers)
        assert are_solutions(report.solutions)
        if report.verdict == "timeout":
            raise SolveTimeout
        return report.verdict

    def listed(kept):
        grids = kept.first(6)
        return len(set(grids)), are_solutions(grids)

    blank = Grid(numpy.full((puzzle.height, puzzle.width), -1))
    calls = {
        "overlap": lambda _: fastnono.propagate(puzzle, method="overlap", timeout=LONG),
        "probing": lambda _: fastnono.propagate(puzzle, method="probe", timeout=LONG),
        "solve": lambda _: solve(1),
        "check": lambda _: check(1),
        "check on threads": lambda _: check(2),
        "solutions": listed,
        "count_solutions": lambda _: fastnono.count_solutions(puzzle, limit=8, timeout=LONG),
        "hint": lambda _: fastnono.hint(puzzle, blank, timeout=LONG),
        "grade": lambda _: fastnono.grade(puzzle, timeout=LONG),
        "ambiguous_cells": lambda _: repr(fastnono.ambiguous_cells(puzzle, timeout=LONG)),
    }
    for name, call in calls.items():
        expected = outcome_of(Check(name, call, None), KeptSolutions(puzzle))
        # The time of `solutions` is for the whole iteration, so once it is up it stays so.
        yield Check(name, call, expected, spared=(SolveTimeout,) if name == "solutions" else ())


GRIDS = [
    (0, 6, 6, 1),
    (1, 9, 9, 1),
    (2, 7, 7, 2),
    (3, 9, 9, 1),
    (4, 1, 130, 1),
    (6, 2, 34, 2),
    (5, 10, 10, 1),
]


@pytest.mark.parametrize("shape", GRIDS, ids=str)
@pytest.mark.parametrize("profile", GRID_PROFILES)
def test_grids(profile, shape):
    puzzle = noise(*shape)
    level = LEVELS[(shape[0] + list(GRID_PROFILES).index(profile)) % len(LEVELS)]
    thinned = FROM_POLLS if puzzle.width * puzzle.height > 80 else ()
    with shrunk_on(level, GRID_PROFILES[profile]):
        met = fail_everywhere(checks_on(puzzle), partial(KeptSolutions, puzzle), level, thinned)
    assert met == set(FAULTS)
