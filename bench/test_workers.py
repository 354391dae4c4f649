"""`check` with two workers beside one, on the puzzles that are also timed beside the release."""

import pytest

from bench import cases
from bench.conftest import note_ratio, seconds_of
from fastnono import check


def seconds_by_workers(puzzle, cap):
    """They take turns on each puzzle, since a shared machine's speed drifts."""
    verdicts = set()

    def timed(workers):
        return seconds_of(lambda: verdicts.add(check(puzzle, timeout=cap, workers=workers).verdict))

    seconds = timed(1), timed(2)
    assert len(verdicts - {"timeout"}) <= 1
    return seconds


def compare(name, puzzles, cap, target):
    one, two = map(sum, zip(*(seconds_by_workers(puzzle, cap) for puzzle in puzzles), strict=True))
    note_ratio(f"two workers: {name}", two, one, target)


@pytest.mark.parametrize("name", cases.FAMILIES)
def test_families(name):
    family = cases.FAMILIES[name]
    compare(name, family.puzzles(), family.cap, family.two_workers)


@pytest.mark.parametrize(("load", "times"), [(cases.survey, 20), (cases.tournament_questions, 1)])
def test_real_puzzles(load, times):
    puzzles = [puzzle for (puzzle,) in load()]
    if not puzzles:
        pytest.skip("../shared/puzzles is absent")
    compare(load.__name__, puzzles * times, 3, cases.NO_SLOWER)
