"""Indexing a line whose whole table is too large to keep.

Its parts do not depend on each other, so an index is a number in mixed radix, with a digit for each
part and the first part's the most significant.
"""

import math
from array import array
from threading import Lock

from fastnono._counting.arithmetic import EXACT, LOGARITHMIC, Number
from fastnono._counting.binomials import SMALL_BITS
from fastnono._counting.plan import Planner
from fastnono._lines import combinations
from fastnono._native.jobs import get_memory_limit
from fastnono._native.parts import Banded, Part
from fastnono._native.tables import RankTable, spacing_for_ranks, whole_table_bytes

PART_AREA = 2**15
SLOW_AREA = 10**8
SMALL_TABLE = 2**23  # bytes


class Radix:
    """Splits numbers into digits and joins them again, by halves."""

    def __init__(self, bases: list[int]) -> None:
        self.digits, self.middle = len(bases), len(bases) // 2
        self.size: Number = bases[0] if bases else 1
        if self.digits > 1:
            self.high, self.low = Radix(bases[: self.middle]), Radix(bases[self.middle :])
            self.size = self.high.size * self.low.size
        if self.size.bit_length() > SMALL_BITS:
            import gmpy2

            self.size = gmpy2.mpz(self.size)

    def split(self, number: Number) -> list[int]:
        if self.digits < 2:
            return [int(number)] * self.digits
        high, low = divmod(number, self.low.size)
        return self.high.split(high) + self.low.split(low)

    def join(self, digits: list[int]) -> Number:
        if self.digits < 2:
            return sum(digits)
        high, low = self.high.join(digits[: self.middle]), self.low.join(digits[self.middle :])
        return high * self.low.size + low


class Ranks:
    """Shifts are arrays of C ints, one placement after another."""

    def __init__(self, banded: Banded) -> None:
        self.parts = banded.parts(min(PART_AREA, get_memory_limit() // 256))
        self.blocks = sum(part.blocks for part in self.parts)
        for part in self.parts:
            if part.area > SLOW_AREA and not part.is_blank:  # refuse it before it is counted
                spacing_for_ranks(part, Planner(LOGARITHMIC).part(part) / math.log(2))
        self.sizes = [Planner(EXACT).part(part) for part in self.parts]
        self.radix = Radix(self.sizes)
        self.size = int(self.radix.size)
        self._tables: dict[Part, RankTable] = {}
        self._kept_bytes, self._lock = 0, Lock()

    def unrank(self, indices: list[int]) -> "array[int]":
        shifts = array("i", bytes(4 * self.blocks * len(indices)))
        columns = zip(*map(self.radix.split, indices), strict=True)
        for part, size, digits in zip(self.parts, self.sizes, columns, strict=False):
            if not _is_combination(part):
                self._table(part, size).unrank(list(digits), shifts)
                continue
            for row, digit in enumerate(digits):
                own = combinations.unrank(digit, part.blocks, part.slack, size)
                first = row * self.blocks + part.first
                shifts[first : first + part.blocks] = array("i", (part.least + s for s in own))
        return shifts

    def rank(self, shifts: "array[int]") -> int:
        digits = []
        for part, size in zip(self.parts, self.sizes, strict=True):
            if _is_combination(part):
                own = [s - part.least for s in shifts[part.first : part.first + part.blocks]]
                digits.append(combinations.rank(own, part.slack, size))
            else:
                digits.append(self._table(part, size).rank(shifts))
        return int(self.radix.join(digits))

    def _table(self, part: Part, size: int) -> RankTable:
        """Tables are kept for the next call, as long as they take little of the limit."""
        limit = get_memory_limit()
        with self._lock:
            if part in self._tables:
                return self._tables[part]
            table = RankTable(part, size, whole_table_bytes(part) <= min(SMALL_TABLE, limit // 4))
            is_heavy = part.area > PART_AREA
            if self._kept_bytes < limit // (4 if is_heavy else 16):
                self._tables[part] = table
                self._kept_bytes += table.nbytes
            return table


def _is_combination(part: Part) -> bool:
    return part.is_blank and part.area > min(PART_AREA, get_memory_limit() // 256)
