"""The exact count of a piece with many blocks and one small cluster of known cells.

It is a long sum, and each term is a small weight times a huge binomial for each side of the
cluster. Those are never worked out. Each term is a small ratio from the one before, so the sum is
found by binary splitting (Haible and Papanikolaou, "Fast multiprecision evaluation of series of
rational numbers", 1998), in little more memory than the answer takes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from fastnono._counting.arithmetic import EXACT, Exact, Number
from fastnono._counting.effort import Effort
from fastnono._counting.points import Points
from fastnono._counting.strides import ratio
from fastnono._native.sparse import SparseRow

BYTES_PER_BLOCK = 150
BYTES_PER_TERM = 600
WINDOW = 2048  # blocks
LEAST_BITS = 10_000  # of a batch
SMALL_STEPS = 16  # so many are joined before their numbers are worth converting for GMP

Sides = tuple[int, ...]  # the blocks and the slack of each side
Terms = dict[Sides, Number]  # the weights
Step = tuple[Number, Number, Number]  # (p, q, t): the binomials grow by p / q, and add t / q times


def cost_of_series(row: SparseRow) -> tuple[float, float]:
    """Rough nanoseconds and bytes."""
    pairs, states = row.pairs_and_states()
    sources = min(states, 1 + row.patch_width / 2)  # from which each state is reached
    factors = (row.length - row.slack) * sources * row.length.bit_length()
    cost = pairs * (3000 + 500 * sources) + states * sources * 6000 + 130 * factors
    held = states * min(1, 2 * WINDOW / row.blocks) * sources
    return cost, BYTES_PER_BLOCK * row.blocks + 2 * held * (BYTES_PER_TERM + row.patch_width)


class Unsummed(Exact):
    """Its numbers are `Terms`."""

    zero, one = {}, {(): 1}

    def sum(self, terms: Iterable[Terms]) -> Terms:
        total: Terms = defaultdict(int)
        for some in terms:
            for sides, weight in some.items():
                total[sides] += weight
        return total


class Series(Points):
    def __init__(self, row: SparseRow) -> None:
        super().__init__(row, Unsummed())
        self.is_at_side = True

    def count(self, effort: Effort) -> Number:
        return _add_up(self._terms(effort))

    def _terms(self, effort: Effort) -> Iterator[tuple[Sides, Number]]:
        """A window of blocks at a time, in an order that keeps neighbours alike."""
        windows = range(0, self.end.blocks + 1, WINDOW)
        for first in windows:
            layers = self.layers(effort.step(1 / len(windows)), range(first, first + WINDOW))
            for i, states in enumerate(layers):
                self.is_at_side, last = i in (0, len(self.cells)), states
            terms = last.get(self.end.state, {})
            for sides in sorted(
                terms, key=lambda sides: (sides[0], -sides[1], -sides[2], sides[3])
            ):
                effort.deadline.enforce()
                yield sides, terms[sides]

    def extend(self, ways: Terms, blocks: int, slack: int) -> Terms:
        if self.is_at_side:
            return {(*sides, blocks, slack): weight for sides, weight in ways.items()}
        factor = self.binomial(blocks, slack)
        return {sides: weight * factor for sides, weight in ways.items()}


def _add_up(terms: Iterable[tuple[Sides, Number]]) -> Number:
    """In batches whose ratios together are about as long as the sum."""
    import gmpy2

    steps: list[Step] = []
    total = product = bits = 0
    for sides, weight in terms:
        if not product:
            before, product = sides, gmpy2.mul(*map(EXACT.binomial, sides[::2], sides[1::2]))
        if bits > LEAST_BITS + product.bit_length():
            p, q, t = _joined(steps)
            total += gmpy2.divexact(product * t, q)
            product, steps, bits = gmpy2.divexact(product * p, q), [], 0
        (p, q), (r, s) = ratio(before[:2], sides[:2]), ratio(before[2:], sides[2:])
        steps.append((p * r, q * s, p * r * weight))
        before, bits = sides, bits + q.bit_length() + s.bit_length()
    _, q, t = _joined(steps)
    return total + gmpy2.divexact(product * t, q)


def _joined(steps: list[Step]) -> Step:
    import gmpy2

    if len(steps) <= SMALL_STEPS:
        p, q, t = steps[0]
        for r, s, u in steps[1:]:
            p, q, t = p * r, q * s, t * s + p * u
        return gmpy2.mpz(p), gmpy2.mpz(q), gmpy2.mpz(t)
    (p, q, t), (r, s, u) = _joined(steps[: len(steps) // 2]), _joined(steps[len(steps) // 2 :])
    return p * r, q * s, t * s + p * u
