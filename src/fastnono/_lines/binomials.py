"""Exact binomial coefficients. Each is given as a blank line's (blocks, slack), whose count it
is."""

import math

from fastnono._base import thresholds
from fastnono._base.control import Deadline
from fastnono._lines.integers import (
    Number,
    divide,
    load_gmp,
    multiply,
    product,
    refuse_past_limit,
)
from fastnono._native.core import binomial_factors, bound_bits


def binomial(blocks: int, slack: int, deadline: Deadline) -> Number:
    n, k = blocks + slack, min(blocks, slack)
    if k * n.bit_length() <= thresholds.SMALL_BITS // 8:
        return math.comb(n, k)
    bits = bound_bits(blocks, slack)
    refuse_past_limit(bits)
    gmpy2 = load_gmp(bits)
    suits_gmp = k <= thresholds.COMB_FACTORS or k > n // thresholds.COMB_RATIO
    if suits_gmp and bits <= thresholds.QUICK_BITS:
        return gmpy2.comb(n, k)
    factors = binomial_factors(blocks, slack, deadline)
    return product([gmpy2.mpz(factor) for factor in deadline.each(factors)], deadline)


def ratio(before: tuple[int, ...], after: tuple[int, ...]) -> tuple[int, int]:
    """Returns the ratio of two binomials that lie close, as a numerator and a denominator."""
    top = bottom = 1
    for old, new in ((sum(before), sum(after)), (after[0], before[0]), (after[1], before[1])):
        if new > old:
            top *= math.perm(new, new - old)
        else:
            bottom *= math.perm(old, old - new)
    return top, bottom


class Binomials:
    """Called like `binomial`, it works from the one before where that lies close."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline, self.at, self.value = deadline, (0, 0), 1

    def __call__(self, blocks: int, slack: int) -> Number:
        before, self.at = self.at, (blocks, slack)
        distance = abs(blocks - before[0]) + abs(slack - before[1])
        if min(blocks, slack) < thresholds.FEW_FACTORS + thresholds.FACTORS_PER_STEP * distance:
            self.value = binomial(blocks, slack, self.deadline)
        else:
            top, bottom = ratio(before, self.at)
            self.value = divide(multiply(self.value, top, self.deadline), bottom, self.deadline)
        return self.value
