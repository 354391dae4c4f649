"""Hops, at sizes that the exhaustive tests cannot reach: long numbers, a ring that wraps around,
and entries of many slices."""

import math

import pytest

from fastnono import count
from fastnono._base import thresholds
from tests import reference
from tests.counting.forcing import count_by, largest_plan
from tests.support import affordable, hide, random_cells, random_line, random_text

P = 2**61 - 1


def check_hops(clue, line):
    """Holds both sorts of hops against a way that shares no arithmetic with them."""
    plan = largest_plan(clue, line)
    total = count_by(plan, "hops")
    assert total == count_by(plan, "prime hops") == count_by(plan, "carry-save")
    assert total % P == plan.piece.count(P, None)


@pytest.mark.parametrize(("colors", "known"), [(1, 0.05), (1, 0.15), (2, 0.08), (5, 0.08)])
def test_random_rows(colors, known, level, rng):
    check_hops(*random_line(rng, 4000, colors, known))


LONG_STRETCHES = [pytest.param(stretch, marks=pytest.mark.slow) for stretch in (127, 128, 300)]


@pytest.mark.parametrize("stretch", [23, 24, 25, 30, 31, 48, 49, 63, 64, 65, *LONG_STRETCHES])
@pytest.mark.parametrize("colors", [1, 2])
def test_the_largest_entries_that_a_stretch_can_have(stretch, colors):
    """Single cells give the most ways, and in two colours they can fill every cell."""
    stretches = 2000 // stretch + 2
    blocks = stretch * stretches // (4 if colors == 1 else 2)
    clue = [(1, 1 + j % colors) for j in range(blocks)]
    own = [math.comb(stretch + 1 - j if colors == 1 else stretch, j) for j in range(stretch + 1)]
    total = coefficient(own, stretches, blocks)
    plan = largest_plan(clue, ([-1] * stretch + [0]) * stretches)
    assert count_by(plan, "hops") == count_by(plan, "prime hops") == total


def coefficient(terms, power, degree):
    """Returns a coefficient of a polynomial's power, by the recurrence from its derivative."""
    found = [1]
    for n in range(1, degree + 1):
        reach = range(1, min(n, len(terms) - 1) + 1)
        found.append(sum((power * i + i - n) * terms[i] * found[n - i] for i in reach) // n)
    return found[degree]


@pytest.mark.slow
def test_the_longest_hop_and_one_cell_more():
    longest, clue = thresholds.LONGEST_HOP, [(1, 1 + j % 2) for j in range(700)]
    plan = largest_plan(clue, [-1] * longest + [0] + [-1] * longest)
    assert count_by(plan, "hops") == count_by(plan, "prime hops") == math.comb(2 * longest, 700)
    plan = largest_plan(clue, [-1] * longest + [0] + [-1] * (longest + 1))
    assert not plan.insist("hops")


def test_a_row_with_no_known_empty_cell_has_no_hops():
    clue, line = random_text(1, 6000, 0.1)
    plan = largest_plan(clue, line.replace(".", "?"))
    assert not plan.insist("hops")
    assert not plan.insist("prime hops")


@pytest.mark.parametrize("colors", [1, 3])
def test_blocks_longer_than_a_word_and_than_most_hops(colors, level, rng):
    cells = []
    for size in [40, 64, 70, 130] * 3:
        cells += [*random_cells(rng, 100, colors), 0, *[colors] * size, 0]
    line = [cell if cell == 0 else -1 for cell in hide(rng, cells, 0.04)]
    cells, line = cells + [0] * 900, line + ([-1] * 149 + [0]) * 6  # room for them to move
    check_hops(reference.clue_of(cells), line)


def test_the_plan_takes_hops_only_where_known_cells_are_close():
    assert largest_plan(*random_text(1, 100_000, 0.1)).way == "hops"
    assert largest_plan(*random_text(1, 100_000, 0.015)).way == "carry-save"


@pytest.mark.slow
@pytest.mark.parametrize("colors", [1, 3])
def test_a_long_row_and_its_mirror_image(colors, rng):
    clue, line = random_line(rng, affordable(30_000), colors, 0.1 / colors)
    total = count(clue, line)
    assert total == count(clue[::-1], line[::-1], workers=2)
    assert total % P == count(clue, line, mod=P)
