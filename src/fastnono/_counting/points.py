"""Counting a piece with very few known cells, by a binomial from each to the next.

Shifts never decrease, so m blocks with shifts from a to b can lie in comb(b - a + m, m) ways. A
*state* is (j, s): the blocks before j are placed, and leave block j the shifts from s on. With one
cluster of known cells, the work grows only with the number of blocks.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fastnono._counting.arithmetic import Arithmetic, Number
from fastnono._counting.effort import Effort
from fastnono._counting.strides import strider
from fastnono._native.sparse import SparseRow

BYTES_PER_STATE = 300

State = tuple[int, int]
States = dict[State, Number]


class Passage(NamedTuple):
    """A way for the blocks to pass a known cell."""

    blocks: int  # so many blocks come before it,
    shift: int  # with shifts up to this
    state: State  # what it leaves,
    cell: int  # and the next known cell


def cost_of_points(row: SparseRow, bits: float) -> tuple[float, float]:
    """Rough nanoseconds and bytes, for numbers of so many bits."""
    pairs, states = row.pairs_and_states()
    limbs, factors = bits / 64, min((row.length - row.slack) / row.blocks, row.blocks)
    each = 3000 + factors * (50 + limbs * row.length.bit_length() / 50) + limbs**1.55
    return 300 * row.blocks + pairs * each, 2 * states * (BYTES_PER_STATE + bits / 8)


class Points:
    def __init__(self, row: SparseRow, arithmetic: Arithmetic) -> None:
        self.offsets, self.gaps, self.colors, self.low, self.high, *known = row.lists()
        self.positions, self.cells = known
        self.end = Passage(row.blocks, row.slack, (row.blocks, row.slack), len(self.cells) + 1)
        self.arithmetic, self.binomial = arithmetic, strider(arithmetic)

    def count(self, effort: Effort) -> Number:
        for states in self.layers(effort):
            last = states
        return last.get(self.end.state, self.arithmetic.zero)

    def layers(self, effort: Effort, entering: range | None = None) -> Iterator[States]:
        """For each known cell and the end, the ways into each state that has passed just the known
        cells before it. One more layer holds the count.

        `entering` keeps to the ways in which so many blocks come before the first known cell.
        """
        ahead: dict[int, States] = defaultdict(dict)
        ahead[0][0, 0] = self.arithmetic.one
        for i in range(len(self.cells) + 1):
            states = dict(sorted(ahead.pop(i, {}).items()))
            yield states
            if states:
                blocks = entering if entering and not i else self._within_reach(states, i)
                self._cross(states, self._passages(i, blocks), ahead, effort)
            effort.report(1 / (len(self.cells) + 1))
        yield ahead[self.end.cell]

    def passage_into(self, state: State, cell: int) -> tuple[Passage, int]:
        """The passage that leaves a state before a known cell, and the first that it passes."""
        j, shift = state
        if not self.cells[cell - 1]:
            return Passage(j, shift - 1 + self.gaps[j - 1], state, cell), cell - 1
        first = bisect_left(self.positions, self.offsets[j - 1] + shift)
        return Passage(j - 1, shift, state, cell), first

    def size_of(self, j: int) -> int:
        return self.offsets[j + 1] - self.offsets[j] - self.gaps[j]

    def _cross(
        self, states: States, passages: list[Passage], ahead: dict[int, States], effort: Effort
    ) -> None:
        """The known cell is fixed, so a later state has less shift, give or take its block."""
        arithmetic, sources = self.arithmetic, list(states.items())
        nearest = [0] * len(sources)  # minus the least shift of the sources up to each
        for number, ((_, shift), _) in enumerate(sources):
            nearest[number] = max(-shift, nearest[number - 1]) if number else -shift
        for passage in passages:
            first = bisect_left(nearest, -passage.shift)
            stop = bisect_right(sources, passage.blocks, key=lambda source: source[0][0])
            terms = self.terms(sources[first:stop], passage.blocks, passage.shift, effort)
            ways = arithmetic.sum(term for _, term in terms)
            if ways != arithmetic.zero:
                ahead[passage.cell][passage.state] = ways

    def terms(
        self, sources: list[tuple[State, Number]], blocks: int, shift: int, effort: Effort
    ) -> Iterator[tuple[State, Number]]:
        """From each state, the ways to go on to place so many blocks, with shifts up to `shift`."""
        for (j, least), ways in sources:
            if j <= blocks and least <= shift:
                effort.deadline.enforce()
                yield (j, least), self.extend(ways, blocks - j, shift - least)

    def extend(self, ways: Number, blocks: int, slack: int) -> Number:
        """By a blank stretch."""
        return self.arithmetic.times(ways, self.binomial(blocks, slack))

    def _within_reach(self, states: States, i: int) -> range:
        """The numbers of blocks that may come before known cell i."""
        is_inner = 0 < i < len(self.cells)
        most = self.positions[i] - self.positions[i - 1] if is_inner else self.end.blocks
        return range(min(states)[0], max(states)[0] + most + 1)

    def _passages(self, i: int, reach: range) -> list[Passage]:
        if i == len(self.cells):
            return [self.end]
        position, offsets, blocks = self.positions[i], self.offsets, range(len(self.colors))
        ends = bisect_right(
            blocks, position, key=lambda j: offsets[j] + self.high[j] + self.size_of(j)
        )
        stop = bisect_right(blocks, position, key=lambda j: offsets[j] + self.low[j])
        first = max(reach.start, ends)
        if self.cells[i]:
            return list(self._covers(i, range(first, min(stop, reach.stop))))
        # The cell lies before block j, perhaps as the gap after the block before.
        shifts = ((j, position + 1 - offsets[j]) for j in range(first, min(stop + 1, reach.stop)))
        return [
            Passage(j, least - 1 + self.gaps[j - 1], (j, least), i + 1)
            for j, least in shifts
            if 0 <= least <= self.high[j]
        ]

    def _covers(self, i: int, blocks: range) -> Iterator[Passage]:
        """A block covers the cell, and perhaps more cells of its colour."""
        position, color, other = self.positions[i], self.cells[i], i
        while other < len(self.cells) and self.cells[other] == color:
            other += 1
        obstacle = (
            self.positions[other] if other < len(self.cells) else self.end.shift + self.offsets[-1]
        )
        for j in blocks:
            if self.colors[j] != color:
                continue
            offset, size = self.offsets[j], self.size_of(j)
            last = min(position - offset, obstacle - size - offset, self.high[j])
            for shift in range(max(self.low[j], position + 1 - size - offset), last + 1):
                after = bisect_left(self.positions, offset + shift + size)
                yield Passage(j, shift, (j + 1, shift), after)
