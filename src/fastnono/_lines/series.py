"""The exact count of a piece with many blocks and one small window of known cells.

It is a long sum, and each term is a small weight times a huge binomial for each flank of the
window. Those are never worked out. Each term is a small ratio from the one before, so the sum is
found by binary splitting (Haible and Papanikolaou, "Fast multiprecision evaluation of series of
rational numbers", 1998), in little more memory than the answer takes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from fastnono._base import thresholds
from fastnono._base.control import Deadline
from fastnono._lines.binomials import binomial, ratio
from fastnono._lines.crossings import Crossings
from fastnono._lines.integers import Number, divide, load_gmp, multiply

Flanks = tuple[int, ...]  # the blocks and the slack before the window, and then after it
Terms = dict[Flanks, Number]  # their weights
Step = tuple[Number, Number, Number]  # (p, q, t): the binomials grow by p / q, and add t / q times


class Series(Crossings):
    """Crosses the window in `Terms`, which leave the flanks' binomials as they are."""

    def count(self) -> Number:
        return _sum_of(self._terms(), self.effort.deadline)

    def extend(self, ways: Terms, blocks: int, slack: int, cell: int) -> Terms:
        if cell in (0, len(self.layout.cells)):
            return {(*flanks, blocks, slack): weight for flanks, weight in ways.items()}
        factor = self.binomial(blocks, slack)
        return {flanks: weight * factor for flanks, weight in ways.items()}

    def add_up(self, terms: Iterable[Terms]) -> Terms:
        total: Terms = defaultdict(int)
        for some in terms:
            for flanks, weight in some.items():
                total[flanks] += weight
        return total

    def _terms(self) -> Iterator[tuple[Flanks, Number]]:
        """For some numbers of blocks before the window at a time, with neighbours alike."""
        firsts = range(0, self.layout.blocks + 1, thresholds.SERIES_BLOCKS)
        for first in firsts:
            entering = range(first, first + thresholds.SERIES_BLOCKS)
            terms = self.walk({(): 1}, entering, self.effort.step(1 / len(firsts))) or {}
            for flanks in sorted(terms, key=lambda own: (own[0], -own[1], -own[2], own[3])):
                yield flanks, terms[flanks]


def _sum_of(terms: Iterable[tuple[Flanks, Number]], deadline: Deadline) -> Number:
    """In batches whose ratios together are about as long as the sum."""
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
