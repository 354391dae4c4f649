import math
import pickle

import pytest
from hypothesis import given

from fastnono import (
    InvalidInput,
    SparseLine,
    count,
    count_many,
    log_count,
    placements,
)
from tests import reference
from tests.support import WORD_EDGES, listable_line, random_line, small_lines

MODULI = [1, 2, 1000, 2**61 - 1, 2**63 + 1, 2**64 - 1, 2**64]


def sparse(line):
    return SparseLine(len(line), {i: cell for i, cell in enumerate(line) if cell >= 0})


def check_every_door(clue, line, total):
    for form in (line, sparse(line)):
        assert count(clue, form) == total
        assert [count(clue, form, mod=mod) for mod in MODULI] == [total % mod for mod in MODULI]
        expected = math.log(total) if total else -math.inf
        assert log_count(clue, form) == pytest.approx(expected, rel=1e-12, abs=0)
        assert count_many([clue], [form], dtype=object).tolist() == [total]
        assert placements(clue, form).size == total


@given(small_lines())
def test_small_lines(case):
    total = len(reference.placements(*case))
    assert reference.count(*case) == total
    check_every_door(*case, total)


@pytest.mark.parametrize("length", WORD_EDGES)
@pytest.mark.parametrize("colors", [1, 3])
def test_lengths_around_word_edges(length, colors, rng):
    for known in (0, 0.02, 0.1, 0.5):
        for case in (random_line(rng, length, colors, known), listable_line(rng, length, colors)):
            check_every_door(*case, reference.count(*case))


@pytest.mark.parametrize("length", range(94, 104))
def test_both_sides_of_the_switch_to_limbs(length):
    line = (0,) + (-1,) * length
    check_every_door([(1, 1)] * 27, line, math.comb(length - 26, 27))


def test_a_small_count_beside_dead_ends_that_overflow():
    """The ones can crowd the blank stretch in over 2**64 ways, but then leave cells uncovered."""
    clue = [(1, 1)] * 40 + [(2, 1)]
    line = (-1,) * 300 + (0, 1) * 38 + (0,) + (-1,) * 3
    assert reference.count(clue[:30], line[:300]) > 2**64
    check_every_door(clue, line, 2 * math.comb(299, 2))


@pytest.mark.parametrize(
    ("length", "colors", "known"), [(700, 1, 0.1), (900, 2, 0.02), (1600, 1, 0.002)]
)
@pytest.mark.slow
def test_long_lines(length, colors, known, rng):
    clue, line = random_line(rng, length, colors, known)
    check_every_door(clue, line, reference.count(clue, line))


@pytest.mark.parametrize("length", [3000, 30_000, 300_000])
def test_both_sides_of_the_switch_to_binomials(length, rng):
    """A known empty cell in the middle splits the blocks in two."""
    half = length // 2
    total = sum(
        math.comb(half + 1 - j, j) * math.comb(half + 1 - 40 + j, 40 - j) for j in range(41)
    )
    check_every_door([1] * 40, (-1,) * half + (0,) + (-1,) * half, total)


@pytest.mark.parametrize(
    ("blocks", "length"), [(256, 900), (257, 900), (3000, 9000), (5000, 10**18)]
)
def test_blank_lines(blocks, length):
    total = math.comb(length + 1 - blocks, blocks)
    assert count([1] * blocks, length) == total
    assert type(count([1] * blocks, length)) is int
    assert count([1] * blocks, length, mod=10**9 + 7) == total % (10**9 + 7)
    assert log_count([1] * blocks, length) == pytest.approx(math.log(total), rel=1e-12)


def test_known_answers():
    assert count([1] * 25, 100) == 78367246720143449328
    assert count([1] * 15, "#" + "?" * 59) == 166871334960
    assert count([3, 2, 1], "?###????????") == 10
    assert count([3, 2, 1] * 5, "?".join(["?###????????"] * 5)) == 506250
    assert count([10**30], 5) == count([2, 3], 5) == 0
    assert count([10**17], 10**18) == 9 * 10**17 + 1


def test_a_huge_sparse_line():
    n = 10**18
    # The 3 covers the filled cell in three ways, and the 2 lies anywhere after it or before.
    assert count([3, 2], SparseLine(n, {10: 1})) == sum(n - s - 5 for s in (8, 9, 10)) + 6 + 7
    assert count([1000, 2000], SparseLine(n, {5000: 1, n // 2: 1})) == 1000 * 2000
    assert count([1], SparseLine(n, {0: 0, n - 1: False, 5: None, 6: -1})) == n - 2


def test_sparse_lines_are_values():
    line = SparseLine(9, {3: 1, 1: 0})
    assert line == pickle.loads(pickle.dumps(line)) == SparseLine(9, {1: 0, 3: 1, 4: -1})
    assert (line.length, dict(line.known), len({line, line})) == (9, {1: 0, 3: 1}, 1)


@pytest.mark.parametrize("mod", [0, -1, 2**64 + 1])
@pytest.mark.parametrize("line", [5, "?#???", SparseLine(10**12, {})])
def test_a_modulus_out_of_range(mod, line):
    with pytest.raises(InvalidInput, match="mod"):
        count([1], line, mod=mod)
