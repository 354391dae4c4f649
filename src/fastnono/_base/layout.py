"""A piece of a line, as the kernel hands it to the methods that need Python's integers."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from fastnono._base.sparse import SparseLine
from fastnono._base.types import Pairs


class Layout(NamedTuple):
    """A piece's cells and shifts count from its first cell. _kernel/line.pxd defines the words."""

    length: int
    offsets: Sequence[int]  # for each block and the end marker,
    gaps: Sequence[int]
    low: Sequence[int]
    high: Sequence[int]
    colors: Sequence[int]  # for each block
    positions: Sequence[int]  # of the known cells, rising,
    cells: Sequence[int]  # and their values

    @property
    def blocks(self) -> int:
        return len(self.colors)

    @property
    def slack(self) -> int:
        return self.length - self.offsets[-1]

    def size_of(self, j: int) -> int:
        return self.offsets[j + 1] - self.offsets[j] - self.gaps[j]

    def part(self, blocks: range, cells: range) -> tuple[Pairs, SparseLine]:
        """Returns a clue of some of the blocks, and a line of some of the cells."""
        first, end = (bisect_left(self.positions, edge) for edge in (cells.start, cells.stop))
        known = {self.positions[i] - cells.start: self.cells[i] for i in range(first, end)}
        clue = tuple((self.size_of(j), self.colors[j]) for j in blocks)
        return clue, SparseLine(cells.stop - cells.start, known)
