"""Counting in a line with few known cells, by crossing each unknown stretch in one step.

A block's *shift* is how far right it lies of its start when all blocks are packed to the left.
Shifts never decrease, so m blocks with shifts from a to b can lie in comb(b - a + m, m) ways.
"""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import accumulate, pairwise
from types import MappingProxyType

from fastnono._base.checks import integer
from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._base.limits import MAX_COLOR, MAX_SPARSE_LENGTH
from fastnono._base.types import ClueLike
from fastnono._counting.binomials import binomial, log_binomial
from fastnono._native.clues import pairs_of
from fastnono._native.jobs import get_memory_limit

BYTES_PER_STATE = 200

# The ways to place the first j blocks, by (j, the least shift that they leave to block j).
States = dict[tuple[int, int], int]


class SparseLine:
    """A line of up to 10**18 cells for `count` and `log_count`; `known` maps positions to cells.

    >>> count([2, 1], SparseLine(10**12, {0: 1, 5: 0}))
    999999999996
    """

    __module__ = "fastnono"
    __slots__ = ("_known", "_length")

    def __init__(self, length: int, known: Mapping[int, int | None]) -> None:
        self._length = integer(length, "a line's length", 0)
        if self._length > MAX_SPARSE_LENGTH:
            raise LimitExceeded(
                f"a line of {show(length)} cells is past the limit of 10**18",
                limit=MAX_SPARSE_LENGTH,
            )
        if not isinstance(known, Mapping):
            raise TypeError(f"known must map positions to cells, not {show(known)}")
        cells = (self._checked(position, cell) for position, cell in known.items())
        self._known = {position: cell for position, cell in sorted(cells) if cell >= 0}

    def _checked(self, position: int, cell: int | None) -> tuple[int, int]:
        position = integer(position, "a position")
        if not 0 <= position < self._length:
            raise InvalidInput(f"position {show(position)} is outside the {self._length} cells")
        if cell is None or isinstance(cell, bool):
            return position, -1 if cell is None else int(cell)
        cell = integer(cell, f"cell {position}", -1)
        if cell > MAX_COLOR:
            raise LimitExceeded(
                f"cell {position} has colour {show(cell)}, past the limit of {MAX_COLOR}",
                limit=MAX_COLOR,
            )
        return position, cell

    @property
    def length(self) -> int:
        return self._length

    @property
    def known(self) -> Mapping[int, int]:
        return MappingProxyType(self._known)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SparseLine):
            return NotImplemented
        return (self._length, self._known) == (other._length, other._known)

    def __hash__(self) -> int:
        return hash((self._length, *self._known.items()))

    def __repr__(self) -> str:
        return f"SparseLine({self._length}, {self._known})"


def is_cheaper_than_dense(
    blocks: int, length: int, slack: int, known: int, filled: int, exact: bool
) -> bool:
    """Compares rough costs in nanoseconds with the banded recurrence's."""
    limbs = 1 + min(length, blocks * math.log2(2 + 3 * slack / (blocks + 1))) / 64
    products = (known - 1) * blocks**2 / 2 + (known + 8 * filled) * (length - slack)
    if filled > 1:
        products += filled * blocks**2 * min(blocks * blocks, length - slack)
    return products * (500 + 5 * limbs**2) < blocks * slack * (limbs / 2 if exact else 1)


class Stretches:
    """A clue and a sparse line, ready to be counted."""

    def __init__(self, clue: ClueLike, line: SparseLine) -> None:
        self.blocks = pairs_of(clue)
        following = pairwise([*self.blocks, (0, 0)])
        strides = [size + (color == after) for (size, color), (_, after) in following]
        self.offsets = [0, *accumulate(strides)]
        self.length, self.slack = line.length, line.length - self.offsets[-1]
        self.positions, self.cells = list(line.known), list(line.known.values())
        self.comb: Callable[[int, int], int] = math.comb

    def are_cheaper(self, exact: bool) -> bool:
        known, filled = len(self.cells), sum(map(bool, self.cells))
        return (
            self.slack < 0
            or not known
            or is_cheaper_than_dense(
                len(self.blocks), self.length, self.slack, known, filled, exact
            )
        )

    def log_count(self) -> float:
        if self.slack >= 0 and not self.cells:
            return log_binomial(self.slack + len(self.blocks), len(self.blocks))
        total = self.count(None)
        return math.log(total) if total else -math.inf

    def count(self, mod: int | None) -> int:
        if self.slack < 0:
            return 0
        if not self.cells:
            total = binomial(self.slack + len(self.blocks), len(self.blocks))
            return total % int(mod) if mod else total
        self._check_memory()
        if len(self.blocks) > 10:
            from gmpy2 import comb

            self.comb = comb
        # before[i] holds the states that agree with the first i known cells, and end short of more.
        before: dict[int, States] = defaultdict(lambda: defaultdict(int))
        before[0][0, 0] = 1
        for i, cell in enumerate(self.cells):
            states = before.pop(i, {})
            if mod:
                states = {state: ways % int(mod) for state, ways in states.items()}
            if states:
                (self._cover if cell else self._pass)(states, i, before)
        total = int(self._arrivals(before[len(self.cells)], len(self.blocks), self.slack))
        return total % int(mod) if mod else total

    def _check_memory(self) -> None:
        colors = set(self.cells)
        states = len(self.blocks) + sum(
            min(size, self.slack + 1) for size, color in self.blocks if color in colors
        )
        needed = states * (BYTES_PER_STATE + len(self.blocks) * self.slack.bit_length() // 8)
        if needed > (limit := get_memory_limit()):
            raise LimitExceeded(
                f"following each way for the blocks to pass a known cell needs about {needed:,} "
                f"bytes, past the memory limit of {limit:,}",
                limit=limit,
            )

    def _arrivals(self, states: States, blocks: int, shift: int) -> int:
        """The ways to place the first `blocks` blocks with shifts up to `shift`."""
        comb = self.comb
        return sum(
            ways * comb(shift - least + blocks - j, blocks - j)
            for (j, least), ways in states.items()
            if j <= blocks and least <= shift
        )

    def _pass(self, states: States, i: int, before: dict[int, States]) -> None:
        """Known cell i is empty: it lies between two blocks, or outside them all."""
        for j, offset in enumerate(self.offsets):
            least = self.positions[i] + 1 - offset
            if not 0 <= least <= self.slack:
                continue
            # The cell may serve as the gap after the block before.
            gap = offset - self.offsets[j - 1] - self.blocks[j - 1][0] if j else 0
            if ways := self._arrivals(states, j, least - 1 + gap):
                before[i + 1][j, least] += ways

    def _cover(self, states: States, i: int, before: dict[int, States]) -> None:
        """Known cell i is filled: a block covers it, and perhaps more cells of its colour."""
        position, other = self.positions[i], i
        while other < len(self.cells) and self.cells[other] == self.cells[i]:
            other += 1
        stop = self.positions[other] if other < len(self.cells) else self.length
        for j, (size, color) in enumerate(self.blocks):
            if color != self.cells[i]:
                continue
            offset = self.offsets[j]
            last = min(position - offset, stop - size - offset, self.slack)
            shifts = range(max(0, position + 1 - size - offset), last + 1)
            for shift, ways in zip(shifts, self._sweep(states, j, shifts), strict=True):
                if ways:
                    before[bisect_left(self.positions, offset + shift + size)][j + 1, shift] += ways

    def _sweep(self, states: States, blocks: int, shifts: range) -> list[int]:
        """`_arrivals` for a range of shifts; if it is long, by Pascal's rule from its start."""
        if len(shifts) <= blocks + 1:
            return [self._arrivals(states, blocks, shift) for shift in shifts]
        column = [self._arrivals(states, j, shifts.start - 1) for j in range(blocks + 1)]
        found = []
        for shift in shifts:
            ways = 0
            for j in range(blocks + 1):
                ways = column[j] = column[j] + ways + states.get((j, shift), 0)
            found.append(ways)
        return found
