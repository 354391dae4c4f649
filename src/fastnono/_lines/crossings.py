"""The terms of a series: the ways across some known cells, by a binomial from each to the next.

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
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from fastnono._base.effort import Effort
from fastnono._base.layout import Layout
from fastnono._lines.binomials import Binomials
from fastnono._lines.integers import Number

Flanks = tuple[int, ...]  # the blocks and the slack before the first known cell, and after the last
Terms = dict[Flanks, Number]  # each weight stands for itself times the binomials of its flanks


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

    def terms(self, entering: range, effort: Effort) -> Terms:
        """Takes the known cells in turn, and then the end of the line as one more.

        It keeps to the placements that have a number in `entering` of blocks before the first.
        """
        known = len(self.layout.cells)
        waiting: dict[int, dict[State, Terms]] = defaultdict(dict)  # by their next known cell
        waiting[0][State(0, 0)] = {(): 1}
        for cell in range(known + 1):
            if states := sorted(waiting.pop(cell, {}).items()):
                reach = self._within_reach(states, cell) if cell else entering
                for crossing, ways in self._ways_into(self._crossings(cell, reach), states, cell):
                    waiting[crossing.next_cell][crossing.state] = ways
            effort.report(1 / (known + 1))
        return waiting[known + 1].get(State(self.layout.blocks, self.layout.slack), {})

    def _ways_into(
        self, crossings: Iterator[Crossing], states: list[tuple[State, Terms]], cell: int
    ) -> Iterator[tuple[Crossing, Terms]]:
        """A crossing can follow a state that is no further on, in blocks or in shift.

        The states are sorted by block. They all lie at one cell, so their shifts fall meanwhile,
        give or take a block's size. Bisecting their running minimum skips those whose shift is too
        great.
        """
        blocks = [state.block for state, _ in states]
        least_so_far = [-shift for shift in accumulate((state.shift for state, _ in states), min)]
        for crossing in self.effort.deadline.each(crossings, 16):
            first = bisect_left(least_so_far, -crossing.shift)
            total: Terms = defaultdict(int)
            for state, ways in states[first : bisect_right(blocks, crossing.blocks)]:
                if state.shift <= crossing.shift:
                    stretch = crossing.blocks - state.block, crossing.shift - state.shift
                    self._add_stretch(total, ways, stretch, cell)
            if total:
                yield crossing, total

    def _add_stretch(self, total: Terms, ways: Terms, stretch: tuple[int, int], cell: int) -> None:
        """Adds the ways that go on over a blank stretch, of so many blocks and so much slack."""
        is_flank = cell in (0, len(self.layout.cells))
        if is_flank:
            for flanks, weight in ways.items():
                total[flanks + stretch] += weight
        else:
            factor = self.binomial(*stretch)
            for flanks, weight in ways.items():
                total[flanks] += weight * factor

    def _within_reach(self, states: list[tuple[State, Terms]], cell: int) -> range:
        """Returns how many blocks may come before a known cell: at most one more for each cell."""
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
