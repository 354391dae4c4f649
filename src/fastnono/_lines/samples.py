"""Drawing placements of a long line exactly uniformly, a part at a time and without its count."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from random import Random

import numpy
from numpy.typing import NDArray

from fastnono._base.limits import MAX_COLOR, MAX_LENGTH
from fastnono._base.sparse import SparseLine
from fastnono._counting.arithmetic import EXACT
from fastnono._counting.counts import count
from fastnono._counting.effort import Effort
from fastnono._counting.methods import Piece, cheapest
from fastnono._counting.plan import Planner
from fastnono._counting.points import Points, States, cost_of_points
from fastnono._native.cells import OwnedLine
from fastnono._native.jobs import get_memory_limit
from fastnono._native.parts import Banded, Part, bound_bits
from fastnono._native.sparse import SparseRow
from fastnono._native.tables import OddsTable

PART_AREA = 2**16
RANDOM_WORDS = 2**22  # that are held at once
MOST_TRIALS = 5000  # for each sample by rejection
DOUBT = 0.0  # added to the error of the odds; tests raise it, to have the exact counts decide

Shifts = NDArray[numpy.integer]


class Sampler:
    """Its methods give a row of shifts for each of n samples."""

    def __init__(self, random: Random) -> None:
        self.random, self.generator = random, numpy.random.default_rng(random.getrandbits(256))

    def line(self, banded: Banded, n: int) -> Shifts:
        most_area = min(PART_AREA, get_memory_limit() // 64)
        parts = banded.parts(most_area)
        shifts = numpy.empty((n, sum(part.blocks for part in parts)), numpy.intc)
        for part in parts:
            own = shifts[:, part.first : part.first + part.blocks]
            if part.area <= most_area:
                self._walk(part, shifts, is_whole=True)
            elif part.is_blank:
                own[:] = part.least + self._blank(part.blocks, part.slack, n)
            else:
                self._heavy(part, shifts)
        return shifts

    def sparse_line(self, whole: SparseRow, n: int) -> Shifts:
        shifts = numpy.tile(numpy.array(whole.lists()[3][:-1], numpy.int64), (n, 1))
        for blocks in whole.parts():
            own = shifts[:, blocks.start : blocks.stop]
            own[:] = own[:, :1] + self._row(whole.crop(blocks), n)
        return shifts

    def _heavy(self, part: Part, shifts: Shifts) -> None:
        own = shifts[:, part.first : part.first + part.blocks]
        if row := SparseRow.of_part(part):
            by_points = _cost_by_points(row, len(own))
            some = self._by_rejection(row, len(own), min(by_points, part.area))
            if by_points < part.area / 2:
                some = _stacked(some, len(own), partial(self._by_points, row))
            own[: len(some)], shifts = part.least + some, shifts[len(some) :]
        if len(shifts):
            self._walk(part, shifts, is_whole=False)

    def _row(self, row: SparseRow, n: int) -> Shifts:
        if row.is_blank:
            return self._blank(row.blocks, row.slack, n)
        if row.suits_masks:
            return self._by_masks(row, n)
        by_masks = row.length * (row.blocks + 10 * n) if row.length <= MAX_LENGTH else numpy.inf
        one_count = 100_000 + cheapest(Piece(None, row).methods(EXACT)).cost
        costs = {
            self._by_masks: by_masks,
            self._by_points: _cost_by_points(row, n),
            self._by_counts: n * row.blocks * row.slack.bit_length() * one_count,
        }
        method = min(costs, key=costs.__getitem__)
        return _stacked(self._by_rejection(row, n, costs[method]), n, partial(method, row))

    def _by_masks(self, row: SparseRow, n: int) -> Shifts:
        return self.line(Banded(row.spelled_out(), None), n)

    def _by_rejection(self, row: SparseRow, n: int, rival_cost: float) -> Shifts:
        """Placements in the blank line that happen to agree with the known cells. There are fewer
        than n if too many fail, and how many there are says nothing about them."""
        offsets, gaps, colors, _, _, positions, cells = map(numpy.array, row.lists())
        sizes = numpy.diff(offsets) - gaps[:-1]
        trial_cost = 40_000 + 80 * row.blocks + 30 * len(cells)
        shares = numpy.bincount(colors, sizes / row.length, MAX_COLOR + 1)
        shares[0] = 1 - shares.sum()
        patience = min(MOST_TRIALS, rival_cost / (4 * max(n, 1) * trial_cost))
        if shares[cells].prod() * patience < 1:  # about how many would agree
            patience = 0
        kept: list[Shifts] = []
        trials = 1
        while len(kept) < n and trials <= patience * (1 + len(kept)):
            trials += 1
            (shifts,) = self._blank(row.blocks, row.slack, 1)
            starts = shifts + offsets[:-1]
            j = numpy.maximum(starts.searchsorted(positions, "right") - 1, 0)
            is_under = (starts[j] <= positions) & (positions < starts[j] + sizes[j])
            if numpy.array_equal(colors[j] * is_under, cells):
                kept.append(shifts)
        return numpy.array(kept, numpy.int64).reshape(-1, row.blocks)

    def _blank(self, blocks: int, slack: int, n: int) -> Shifts:
        """Block j's shift is the j-th of as many distinct numbers, less j."""
        chosen = numpy.empty((n, blocks), numpy.int64)
        for row in chosen:
            row[:] = self.generator.choice(blocks + slack, blocks, replace=False, shuffle=False)
        chosen.sort()
        return chosen - numpy.arange(blocks)

    def _walk(self, part: Part, shifts: Shifts, *, is_whole: bool) -> None:
        table, steps = OddsTable(part, self._places, DOUBT, is_whole), part.blocks + part.slack
        batch = max(1, min(RANDOM_WORDS, get_memory_limit() // 64) // steps)
        for first in range(0, len(shifts), batch):
            rows = shifts[first : first + batch]
            table.draw(self.generator.bit_generator.random_raw((len(rows), steps)), rows)

    def _places(self, whole: OwnedLine, sliding: OwnedLine, drawn: int) -> bool:
        """Draws the further digits of a random fraction, and compares it with the exact odds."""
        total, slid = Planner(EXACT).line(whole), Planner(EXACT).line(sliding)
        return bool(drawn * total + self.random.randrange(total) < (total - slid) << 64)

    def _by_points(self, row: SparseRow, n: int) -> Shifts:
        points = Points(row, EXACT)
        layers = list(points.layers(Effort.of(1, None)))
        shifts = numpy.empty((n, row.blocks), numpy.int64)
        for own in shifts:
            self._retrace(points, layers, own)
        return shifts

    def _retrace(self, points: Points, layers: list[States], shifts: Shifts) -> None:
        """From the end back to the start, draws the state in which each known cell was left."""
        passage, effort = points.end, Effort.of(1, None)
        layer = len(points.cells)
        while True:
            rest = self.random.randrange(int(layers[passage.cell][passage.state]))
            terms = points.terms(list(layers[layer].items()), passage.blocks, passage.shift, effort)
            j, least = next(state for state, ways in terms if (rest := rest - ways) < 0)
            free = self._blank(passage.blocks - j, passage.shift - least, 1)
            shifts[j : passage.blocks] = least + free[0]
            if not layer:
                return
            passage, layer = points.passage_into((j, least), layer)
            if passage.blocks < j:
                shifts[passage.blocks] = least

    def _by_counts(self, row: SparseRow, n: int) -> Shifts:
        """For a few long blocks: finds each start by halving, with a count at every step."""
        offsets, gaps, colors, _, _, positions, cells = row.lists()
        clue = [(offsets[j + 1] - offsets[j] - gaps[j], colors[j]) for j in range(row.blocks)]
        filled = [*(at for at, cell in zip(positions, cells, strict=True) if cell), row.length]

        def count_from(j: int, start: int) -> int:
            first = bisect_left(positions, start)
            known = zip(positions[first:], cells[first:], strict=True)
            return count(clue[j:], SparseLine(row.length - start, {i - start: c for i, c in known}))

        def is_past(j: int, rest: int, start: int) -> bool:
            return count_from(j, start) <= rest

        shifts = numpy.empty((n, row.blocks), numpy.int64)
        for own in shifts:
            start = 0
            for j in range(row.blocks):
                rest = self.random.randrange(count_from(j, start))
                starts = range(start, filled[bisect_left(filled, start)] + 1)
                start += bisect_left(starts, True, key=partial(is_past, j, rest)) - 1
                own[j] = start - offsets[j]
                start += offsets[j + 1] - offsets[j]
        return shifts


def _stacked(some: Shifts, n: int, draw: Callable[[int], Shifts]) -> Shifts:
    return numpy.vstack([some, draw(n - len(some))]) if len(some) < n else some


def _cost_by_points(row: SparseRow, n: int) -> float:
    pairs, states = row.pairs_and_states()
    cost, memory = cost_of_points(row, bound_bits(row.blocks, row.slack))
    layers = len(row.lists()[5]) + 1
    fits = memory * layers / 2 <= get_memory_limit()
    return cost * (1 + n * min(1, layers * states / pairs)) if fits else numpy.inf
