"""Each call gives the right answer on every path."""

from collections import Counter
from functools import cache
from itertools import islice, product

import pytest

import fastnono
from tests import reference
from tests.exhaustive import cases
from tests.exhaustive.checks import Kept, agrees, as_text, checks_of, outcome_of
from tests.exhaustive.probes import LEVELS, needs_shrunk_build, shrunk_on
from tests.exhaustive.profiles import PROFILES
from tests.exhaustive.truth import Truth

pytestmark = needs_shrunk_build


@pytest.fixture(params=PROFILES)
def profile(request, level):
    with shrunk_on(level, PROFILES[request.param]):
        yield


def check_answers(lines):
    for clue, line in lines:
        kept = Kept(clue, line)
        for check in checks_of(clue, line):
            try:
                outcome = outcome_of(check, kept)
                assert agrees(outcome, check.expected), f"{outcome}, not {check.expected}"
            except Exception as error:
                error.add_note(f"in {check.name} of {list(clue)}, {as_text(line)!r}")
                raise


@cache
def by_brute_force(line, values):
    """For each clue, the ways to finish the line, leftmost first."""
    found = {}
    for cells in product(*[range(values) if cell < 0 else [cell] for cell in line]):
        found.setdefault(tuple(reference.clue_of(cells)), []).append(list(cells))
    for finished in found.values():
        finished.sort(key=lambda cells: [cell == 0 for cell in cells])
    return found


def test_the_oracle_agrees_with_brute_force():
    for clue, line in [*cases.every_line(5), *cases.random_lines(300, range(1, 7), [2])]:
        truth = Truth(clue, line)
        finished = by_brute_force(line, truth.values).get(clue, [])
        assert [truth.cells(truth.starts(i)) for i in range(truth.size)] == finished
        for value, ways in enumerate(truth.with_value):
            assert ways == [sum(cells[i] == value for cells in finished) for i in range(len(line))]
        if finished:
            assert tuple(truth.overlapped) == reference.overlap(clue, line)


def test_every_line_of_up_to_4_cells(profile):
    check_answers(cases.every_line(4))


@pytest.mark.slow
@pytest.mark.parametrize("third", range(3))
@pytest.mark.parametrize("name", PROFILES)
def test_every_line_of_up_to_6_cells(name, third):
    """Each line meets every profile, and on its way through them every CPU level."""
    level = LEVELS[(third + list(PROFILES).index(name)) % len(LEVELS)]
    with shrunk_on(level, PROFILES[name]):
        check_answers(islice(cases.every_line(6), third, None, 3))


def test_lines_in_colour(profile):
    check_answers(cases.colored_lines(400))


def test_lines_of_20_to_130_cells(profile):
    check_answers(cases.long_lines(80))


def test_samples_are_uniform(profile):
    """By Pearson's chi-squared, summed over many lines so that a slight bias shows."""
    statistic = freedom = 0
    for seed, (clue, line) in enumerate(cases.random_lines(150, range(6, 16), (1, 1, 2))):
        truth = Truth(clue, line)
        if 2 <= truth.size <= 40:
            samples = fastnono.placements(clue, line).sample(50 * truth.size, seed=seed)
            seen = Counter(samples)
            assert set(seen) == set(fastnono.placements(clue, line))
            statistic += sum((times - 50) ** 2 / 50 for times in seen.values())
            freedom += truth.size - 1
    assert freedom > 300
    assert abs(statistic - freedom) < 4.5 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("blocks", range(3, 7))
def test_a_corridor_never_changes_a_sample(blocks, level):
    """The free cells crowd to the right, so that many placements lie far from the diagonal."""

    def sampled(line, area_share):
        narrow = {"CORRIDOR_AREA_SHARE": area_share, "CORRIDOR_STRIP": 1, "SAMPLED_OUTSIDE": 0.01}
        with shrunk_on(level, PROFILES["dense"] | narrow):
            return fastnono.placements([1] * blocks, line).sample(100, seed=1)

    for line in ("?..." * 4 + "?." * 6, "?..." * 8 + "?." * 7 + "#??", "?..." * 3 + "?." + "?" * 7):
        assert sampled(line, 1e9) == sampled(line, 0), line
