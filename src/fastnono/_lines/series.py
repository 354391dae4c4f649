"""The exact count of a piece with many blocks and one small window of known cells.

It is a long sum, and each term is a small weight times a huge binomial for each flank of the
window. Those are never worked out. Each term is a small ratio from the one before, so the sum is
found by binary splitting (Haible and Papanikolaou, "Fast multiprecision evaluation of series of
rational numbers", 1998), in little more memory than the answer takes.
"""

from collections.abc import Iterable, Iterator

from fastnono._base import thresholds
from fastnono._base.control import Deadline
from fastnono._base.effort import Effort
from fastnono._base.layout import Layout
from fastnono._lines.binomials import binomial, ratio
from fastnono._lines.crossings import Crossings, Flanks
from fastnono._lines.integers import Number, divide, load_gmp, multiply

Step = tuple[Number, Number, Number]  # (p, q, t): the binomials grow by p / q, and add t / q times


def count_by_series(layout: Layout, effort: Effort) -> Number:
    return _sum_of(_terms_of(layout, effort), effort.deadline)


def _terms_of(layout: Layout, effort: Effort) -> Iterator[tuple[Flanks, Number]]:
    """Yields the terms in an order in which neighbours are alike, and holds only some at once."""
    crossings = Crossings(layout, effort)
    firsts = range(0, layout.blocks + 1, thresholds.SERIES_BLOCKS)
    for first in firsts:
        entering = range(first, first + thresholds.SERIES_BLOCKS)
        terms = crossings.terms(entering, effort.step(1 / len(firsts)))
        for flanks in sorted(terms, key=lambda own: (own[0], -own[1], -own[2], own[3])):
            yield flanks, terms[flanks]


def _sum_of(terms: Iterable[tuple[Flanks, Number]], deadline: Deadline) -> Number:
    """Adds up the terms, in batches whose ratios together are about as long as the sum."""
    steps: list[Step] = []
    total = binomials = bits = 0
    for flanks, weight in terms:
        if not binomials:
            left, right = (binomial(flanks[i], flanks[i + 1], deadline) for i in (0, 2))
            before, binomials = flanks, multiply(left, right, deadline)
        if bits > thresholds.SERIES_BITS + binomials.bit_length():
            p, q, t = _joined(steps, deadline)
            total += divide(multiply(binomials, t, deadline), q, deadline)
            binomials, steps, bits = divide(multiply(binomials, p, deadline), q, deadline), [], 0
        (p, q), (r, s) = ratio(before[:2], flanks[:2]), ratio(before[2:], flanks[2:])
        steps.append((p * r, q * s, p * r * weight))
        before, bits = flanks, bits + q.bit_length() + s.bit_length()
    _, q, t = _joined(steps, deadline)
    return total + divide(multiply(binomials, t, deadline), q, deadline)


def _joined(steps: list[Step], deadline: Deadline) -> Step:
    if len(steps) <= thresholds.SERIES_STEPS:
        p, q, t = steps[0]
        for r, s, u in steps[1:]:
            p, q, t = p * r, q * s, t * s + p * u
        gmpy2 = load_gmp(p.bit_length() + q.bit_length() + t.bit_length())
        return gmpy2.mpz(p), gmpy2.mpz(q), gmpy2.mpz(t)
    p, q, t = _joined(steps[: len(steps) // 2], deadline)
    r, s, u = _joined(steps[len(steps) // 2 :], deadline)
    added = multiply(t, s, deadline) + multiply(p, u, deadline)
    return multiply(p, r, deadline), multiply(q, s, deadline), added
