"""Rows that are long in one way or another, whose counts are known by other means."""

import math
from functools import partial

import gmpy2
import pytest

from fastnono import (
    InvalidInput,
    LimitExceeded,
    SolveTimeout,
    SparseLine,
    count,
    count_many,
    log_count,
    placements,
)
from tests.support import random_line, random_text

P = 10**9 + 7


def ones(blocks, cells):
    """The placements of so many single cells."""
    return gmpy2.comb(cells + 1 - blocks, blocks) if cells + 1 >= 2 * blocks else 0


def check(clue, line, total):
    assert count(clue, line) == total
    for mod in (P, 10**18, 2**64):
        assert count(clue, line, mod=mod) == total % mod
        assert count_many([clue], [line], mod=mod).tolist() == [total % mod]
    assert log_count(clue, line) == pytest.approx(math.log(int(total)), rel=1e-11)
    assert placements(clue, line).size == total


@pytest.mark.parametrize(
    ("blocks", "before", "cells", "after"),
    [(10_000, ".", 10**6, ""), (1000, "..", 10**5, "..."), (10_000, "", 10**5, "")],
)
def test_settled_ends(blocks, before, cells, after):
    check([1] * blocks, before + "?" * cells + after, ones(blocks, cells))


def test_an_end_that_is_nearly_settled():
    check([1] * 20_000, "?." + "?" * 10**6, ones(20_000, 10**6) + ones(19_999, 10**6))


@pytest.mark.parametrize("half", [10**5, 10**17])
@pytest.mark.parametrize("cell", [0, 1])
def test_one_known_cell(half, cell):
    side, blocks = half - cell, 300 - cell
    total = sum(ones(j, side) * ones(blocks - j, side) for j in range(blocks + 1))
    check([1] * 300, SparseLine(2 * half + 1, {half: cell}), total)


@pytest.mark.slow
def test_two_known_cells_in_a_huge_line():
    stretches = [[ones(j, n) % P for j in range(1001)] for n in (10**17, 4 * 10**17 - 1)]
    left = [sum(stretches[0][i] * stretches[1][j - i] for i in range(j + 1)) for j in range(1001)]
    total = sum(left[j] * ones(1000 - j, 5 * 10**17 - 1) for j in range(1001))
    assert count([1] * 1000, SparseLine(10**18, {10**17: 0, 5 * 10**17: 0}), mod=P) == total % P


def test_a_million_blocks_modulo_anything():
    total = ones(10**6, 10**7)
    for mod in (P, 2**64, 614889782588491410, 999983**3, 3**40):
        assert count([1] * 10**6, 10**7, mod=mod) == total % mod
    top = 1
    for i in range(10**5):
        top = top * (10**18 + 1 - 10**5 - i) * pow(i + 1, -1, P) % P
    assert count([1] * 10**5, 10**18, mod=P) == top


def test_long_blocks_over_filled_cells():
    filled = {10**15 + 2 * i: 1 for i in range(1000)}
    check([10**5], SparseLine(10**18, filled), 10**5 - 1998)
    check([10**12], SparseLine(10**18, {10**15: 1}), 10**12)
    # Either block covers the cell, and the other lies anywhere on its own side.
    n, at, a, b = 10**18, 10**15, 10**12, 10**11
    first = a * (n - at - b - 1) - a * (a - 1) // 2
    second = b * (at - a) - b * (b - 1) // 2
    check([a, b], SparseLine(n, {at: 1}), first + second)
    check([(a, 1), (b, 2)], SparseLine(n, {at: 2}), second + b)


def test_a_sparse_line_counts_as_it_does_written_out():
    known = {i * 10**5: 1 for i in range(1, 51)}
    cells = ["?"] * 10**7
    for at in known:
        cells[at] = "#"
    check([2] * 100, SparseLine(10**7, known), count([2] * 100, "".join(cells)))


@pytest.mark.parametrize("known", [0.3, 0.5, 0.9])
def test_a_million_cells_with_many_known(known):
    clue, line = random_text(1, 10**6, known)
    total = count(clue, line, workers=2)
    assert total % P == count(clue, line, mod=P) == count(clue[::-1], line[::-1], mod=P)
    assert math.log(total) == pytest.approx(log_count(clue, line), rel=1e-12)


@pytest.mark.slow
def test_a_row_repeated_100_000_times():
    check([3, 2, 1] * 10**5, "?".join(["?###????????"] * 10**5), 10 * gmpy2.mpz(15) ** 99_999)


def test_workers_change_nothing(rng):
    for known in (0.1, 0.25):
        case = random_line(rng, 12_000, 2 if known < 0.2 else 1, known / 2)
        assert count(*case, workers=3) == count(*case)
        assert count(*case, mod=P, workers=2) == count(*case, mod=P)
        assert log_count(*case, workers=2) == log_count(*case)


ENDLESS = {
    "recurrence": lambda: random_text(1, 4 * 10**6, 0.05),
    "convolution": lambda: (
        [1] * 30_000,
        SparseLine(10**18, dict.fromkeys(range(9, 10**18, 10**15), 0)),
    ),
}


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("timeout", [0, 0.1])
@pytest.mark.parametrize("method", ENDLESS)
def test_a_timeout_stops_a_count_in_words(method, timeout, workers):
    """Each would take minutes, and none looks at the clock outside its kernel."""
    for function in (partial(count, mod=P), log_count):
        with pytest.raises(SolveTimeout):
            function(*ENDLESS[method](), timeout=timeout, workers=workers)
    assert count([1], "#", timeout=9, workers=workers) == 1


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(
    "make",
    [
        lambda: random_text(1, 150_000, 0.1),
        lambda: ([1] * 10**7, 10**18),
        lambda: ([2] * 10**6, SparseLine(10**18, {10**17: 1})),
        lambda: ([1] * 3000, SparseLine(10**18, dict.fromkeys(range(9, 10**18, 10**16), 0))),
        lambda: random_text(1, 150_000, 0.01),
    ],
    ids=["hops", "binomial", "series", "remainders", "carry-save"],
)
def test_a_timeout_stops_an_exact_count(make, workers):
    with pytest.raises(SolveTimeout):
        count(*make(), timeout=0.15, workers=workers)


@pytest.mark.parametrize("options", [{"workers": 0}, {"timeout": -1}, {"workers": True}])
def test_bad_options_are_refused_on_any_line(options):
    with pytest.raises((InvalidInput, TypeError), match=next(iter(options))):
        count([1], 5, **options)


def test_a_count_too_large_for_its_array_is_not_worked_out():
    with pytest.raises(LimitExceeded, match="line 0 does not fit"):
        count_many([[1] * 10**6], [10**18])
