"""Indexing a line whose whole table is too large to keep.

Its pieces do not depend on each other, so an index is a number in mixed radix, with a digit for
each piece and the first piece's the most significant.
"""

from array import array
from collections.abc import Iterable
from threading import Lock
from typing import Literal

from fastnono._base import thresholds
from fastnono._base.effort import Effort
from fastnono._lines import bisection, combinations
from fastnono._lines.exact import count_piece
from fastnono._lines.integers import Number, load_gmp
from fastnono._native.core import IndexTable, OwnedPiece, get_memory_limit

Way = Literal["whole table", "checkpoints", "combinations", "bisection"]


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
        if self.digits == 0:
            return []
        if self.digits == 1:
            return [int(number)]
        high, low = divmod(number, self.low.size)
        return self.high.split(high) + self.low.split(low)

    def join(self, digits: list[int]) -> Number:
        if self.digits < 2:
            return sum(digits)
        high, low = self.high.join(digits[: self.middle]), self.low.join(digits[self.middle :])
        return high * self.low.size + low


class Ranks:
    """Works like an `IndexTable` of the whole line, given a way for each of its pieces."""

    def __init__(self, pieces: list[OwnedPiece], ways: list[Way]) -> None:
        self.pieces, self.ways = pieces, ways
        self.sizes = [int(count_piece(piece, Effort.of(1, None))) for piece in self.pieces]
        self.radix = Radix(self.sizes)
        self.size = int(self.radix.size)
        self._tables: dict[OwnedPiece, IndexTable] = {}
        self._kept_bytes, self._lock = 0, Lock()

    def unrank(self, index: int, shifts: bytearray) -> None:
        digits = zip(self.pieces, self.ways, self.sizes, self.radix.split(index), strict=True)
        for piece, way, size, digit in digits:
            if way in ("whole table", "checkpoints"):
                self._table(piece, way, size).unrank(digit, shifts)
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
            if way in ("whole table", "checkpoints"):
                digits.append(self._table(piece, way, size).rank(shifts))
                continue
            own = [shift - piece.least for shift in _shifts_of(piece, shifts)]
            if way == "combinations":
                digits.append(combinations.rank(own, piece.slack, size))
            else:
                digits.append(bisection.rank(piece.layout(), own, size))
        return int(self.radix.join(digits))

    def _table(self, piece: OwnedPiece, way: Way, size: int) -> IndexTable:
        """Tables are kept for the next call, as long as they take little of the limit."""
        is_light = piece.area <= thresholds.INDEXED_TOGETHER  # and so quick to make again
        room = get_memory_limit() // (16 if is_light else 4)
        with self._lock:
            if piece in self._tables:
                return self._tables[piece]
            table = IndexTable(piece, size, way == "whole table")
            if self._kept_bytes < room:
                self._tables[piece] = table
                self._kept_bytes += table.nbytes
            return table


def _shifts_of(piece: OwnedPiece, shifts: bytearray) -> "memoryview[int]":
    return memoryview(shifts).cast("i")[piece.first : piece.first + piece.blocks]
