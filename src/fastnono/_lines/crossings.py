"""The exact count of a piece with very few known cells, by a binomial from each to the next.

Shifts never decrease, so m blocks with shifts from a to b can lie in comb(b - a + m, m) ways. That
counts any stretch without a known cell. What is left is to list the ways to get past each one:

    clue 2,1,3                            blocks before    with shifts    leaves the state
    ????.???????   the cell is empty      1                up to 2        block 1 from shift 2
    ??##.???????
    ????#???????   block 1 covers it      1                up to 1        block 2 from shift 1
    ?##.#???????
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from fastnono._base.effort import Effort
from fastnono._base.layout import Layout
from fastnono._lines.binomials import Binomials
from fastnono._lines.integers import Number, multiply


class State(NamedTuple):
    """The blocks before `block` are placed, and leave it the shifts from `shift` on."""

    block: int
    shift: int


class Crossing(NamedTuple):
    """A way to get past a known cell."""

    blocks: int  # so many blocks lie wholly before the cell,
    shift: int  # with shifts up to this
    state: State  # that it leaves
    next_cell: int  # the first known cell that it has not passed


class Crossings:
    def __init__(self, layout: Layout, effort: Effort) -> None:
        self.layout, self.effort, self.binomial = layout, effort, Binomials(effort.deadline)

    def count(self) -> Number:
        return self.walk(1, range(self.layout.blocks + 1), self.effort) or 0

    def extend(self, ways: Number, blocks: int, slack: int, cell: int) -> Number:
        """By a blank stretch that ends at a known cell, or after the last."""
        return multiply(ways, self.binomial(blocks, slack), self.effort.deadline)

    def add_up(self, terms: Iterable[Number]) -> Number:
        return sum(terms)

    def walk(self, one: Number, entering: range, effort: Effort) -> Number:
        """Takes the known cells in turn, and then the end of the line as one more.

        It keeps to the placements that have a number in `entering` of blocks before the first.
        """
        known = len(self.layout.cells)
        waiting: dict[int, dict[State, Number]] = defaultdict(dict)  # by their next known cell
        waiting[0][State(0, 0)] = one
        for cell in range(known + 1):
            if states := sorted(waiting.pop(cell, {}).items()):
                reach = self._within_reach(states, cell) if cell else entering
                for crossing, ways in self._ways_into(self._crossings(cell, reach), states, cell):
                    waiting[crossing.next_cell][crossing.state] = ways
            effort.report(1 / (known + 1))
        return waiting[known + 1].get(State(self.layout.blocks, self.layout.slack))

    def _ways_into(
        self, crossings: Iterable[Crossing], states: list[tuple[State, Number]], cell: int
    ) -> Iterator[tuple[Crossing, Number]]:
        """A crossing can follow a state that is no further on, in blocks or in shift.

        The states are sorted by block. They all lie at one cell, so their shifts fall meanwhile,
        give or take a block's size. Bisecting their running minimum skips those whose shift is too
        great.
        """
        blocks = [state.block for state, _ in states]
        least_so_far = [-shift for shift in accumulate((state.shift for state, _ in states), min)]
        for crossing in self.effort.deadline.each(crossings, 16):
            first = bisect_left(least_so_far, -crossing.shift)
            ways = self.add_up(
                self.extend(ways, crossing.blocks - state.block, crossing.shift - state.shift, cell)
                for state, ways in states[first : bisect_right(blocks, crossing.blocks)]
                if state.shift <= crossing.shift
            )
            if ways:
                yield crossing, ways

    def _within_reach(self, states: list[tuple[State, Number]], cell: int) -> range:
        """The numbers of blocks that may come before a known cell: no more than a block a cell."""
        positions, first, last = self.layout.positions, states[0][0].block, states[-1][0].block
        if cell == len(positions):
            return range(first, self.layout.blocks + 1)
        return range(first, last + positions[cell] - positions[cell - 1] + 1)

    def _crossings(self, cell: int, reach: range) -> Iterator[Crossing]:
        line = self.layout
        if cell == len(line.cells):
            return iter(
                [Crossing(line.blocks, line.slack, State(line.blocks, line.slack), cell + 1)]
            )
        position, blocks = line.positions[cell], range(line.blocks)
        always_before = bisect_right(
            blocks, position, key=lambda j: line.offsets[j] + line.high[j] + line.size_of(j)
        )
        may_have_begun = bisect_right(blocks, position, key=lambda j: line.offsets[j] + line.low[j])
        first = max(reach.start, always_before)
        if line.cells[cell]:
            return self._covering(cell, range(first, min(may_have_begun, reach.stop)))
        return self._passing(cell, range(first, min(may_have_begun + 1, reach.stop)))

    def _passing(self, cell: int, blocks: range) -> Iterator[Crossing]:
        """An empty cell lies before block j, perhaps as the gap after the block before that."""
        line = self.layout
        for j in blocks:
            least = line.positions[cell] + 1 - line.offsets[j]  # that puts block j past the cell
            if 0 <= least <= line.high[j]:
                yield Crossing(j, least - 1 + line.gaps[j - 1], State(j, least), cell + 1)

    def _covering(self, cell: int, blocks: range) -> Iterator[Crossing]:
        """Block j covers a filled cell, and perhaps further known cells of its colour."""
        line = self.layout
        position, color = line.positions[cell], line.cells[cell]
        unlike = (i for i in range(cell, len(line.cells)) if line.cells[i] != color)
        obstacle = next((line.positions[i] for i in unlike), line.length)
        for j in blocks:
            if line.colors[j] == color:
                offset, size = line.offsets[j], line.size_of(j)
                first = max(line.low[j], position + 1 - size - offset)
                last = min(position - offset, obstacle - size - offset, line.high[j])
                for shift in range(first, last + 1):
                    after = bisect_left(line.positions, offset + shift + size)
                    yield Crossing(j, shift, State(j + 1, shift), after)
