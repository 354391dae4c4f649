"""Indexing a line whose whole table is too large to keep.

Its pieces do not depend on each other, so an index is a number in mixed radix, with a digit for
each piece and the first piece's the most significant.
"""

import math
from array import array
from collections.abc import Iterable
from threading import Lock

from fastnono._base import thresholds
from fastnono._base.effort import Effort
from fastnono._base.errors import LimitExceeded
from fastnono._lines import bisection, combinations
from fastnono._lines.exact import ANY_MODULUS, count_piece
from fastnono._lines.integers import Number, load_gmp
from fastnono._lines.remainders import moduli_needed
from fastnono._native.core import (
    LOGARITHM,
    IndexTable,
    OwnedPiece,
    get_memory_limit,
    index_bytes,
)


class Radix:
    """Splits numbers into digits and joins them again, by halves."""

    def __init__(self, bases: list[int]) -> None:
        self.digits, self.middle = len(bases), len(bases) // 2
        self.size: Number = bases[0] if bases else 1
        if self.digits > 1:
            self.high, self.low = Radix(bases[: self.middle]), Radix(bases[self.middle :])
            self.size = self.high.size * self.low.size
        if self.size.bit_length() > thresholds.SMALL_BITS:
            self.size = load_gmp(self.size.bit_length()).mpz(self.size)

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
    """Works like an `IndexTable` of the whole line."""

    def __init__(self, whole: OwnedPiece) -> None:
        self.blocks, self.light = (
            whole.blocks,
            min(thresholds.INDEXED_TOGETHER, get_memory_limit() // 512),
        )
        self.pieces = whole.pieces(self.light)
        self.ways = [self._way_for(piece) for piece in self.pieces]  # may refuse, before any count
        self.sizes = [int(count_piece(piece, Effort.of(1, None))) for piece in self.pieces]
        self.radix = Radix(self.sizes)
        self.size = int(self.radix.size)
        self._tables: dict[OwnedPiece, IndexTable] = {}
        self._kept_bytes, self._lock = 0, Lock()

    def unrank(self, index: int, shifts: bytearray) -> None:
        digits = zip(self.pieces, self.ways, self.sizes, self.radix.split(index), strict=True)
        for piece, way, size, digit in digits:
            if way == "table":
                self._table(piece, size).unrank(digit, shifts)
                continue
            own: Iterable[int]
            if way == "combinations":
                own = combinations.unrank(digit, piece.blocks, piece.slack, size)
            else:
                own = bisection.unrank(piece.layout(), digit, size)
            _shifts_of(piece, shifts)[:] = array("i", (piece.least + shift for shift in own))

    def rank(self, shifts: bytearray) -> int:
        digits = []
        for piece, way, size in zip(self.pieces, self.ways, self.sizes, strict=True):
            if way == "table":
                digits.append(self._table(piece, size).rank(shifts))
                continue
            own = [shift - piece.least for shift in _shifts_of(piece, shifts)]
            if way == "combinations":
                digits.append(combinations.rank(own, piece.slack, size))
            else:
                digits.append(bisection.rank(piece.layout(), own, size))
        return int(self.radix.join(digits))

    def _way_for(self, piece: OwnedPiece) -> str:
        limit = get_memory_limit()
        if piece.area > self.light and piece.is_blank:
            return "combinations"
        if piece.area <= self.light or index_bytes(piece, piece.most_bits) <= limit:
            return "table"
        bits = piece.count(LOGARITHM, None) / math.log(2) + 1
        if (needed := index_bytes(piece, bits)) <= limit:
            return "table"
        one_count = min(piece.costs(ANY_MODULUS).values()) * moduli_needed(bits)
        if piece.blocks * piece.slack.bit_length() * one_count <= thresholds.BISECTION_NANOSECONDS:
            return "bisection"
        raise LimitExceeded(
            f"this needs at least {int(needed):,} bytes, past the memory limit of {limit:,}; use "
            "sample, or raise it with set_memory_limit() or FASTNONO_MEMORY_LIMIT",
            limit=limit,
        )

    def _table(self, piece: OwnedPiece, size: int) -> IndexTable:
        """Tables are kept for the next call, as long as they take little of the limit."""
        limit = get_memory_limit()
        with self._lock:
            if piece in self._tables:
                return self._tables[piece]
            table = IndexTable(
                piece,
                size,
                index_bytes(piece, None) <= min(thresholds.WHOLE_INDEX_BYTES, limit // 4),
            )
            if self._kept_bytes < limit // (4 if piece.area > thresholds.INDEXED_TOGETHER else 16):
                self._tables[piece] = table
                self._kept_bytes += table.nbytes
            return table


def _shifts_of(piece: OwnedPiece, shifts: bytearray) -> "memoryview[int]":
    return memoryview(shifts).cast("i")[piece.first : piece.first + piece.blocks]
