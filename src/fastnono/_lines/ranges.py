"""Where each block of a line can lie."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from fastnono._base.checks import integer
from fastnono._base.errors import Contradiction
from fastnono._base.types import ClueLike, LineLike
from fastnono._native.core import pairs_of, possible_starts


@dataclass(frozen=True, slots=True)
class BlockRange:
    """The places of one block, from `block_ranges`.

    Attributes
    ----------
    length, color : int
        The block's number of cells, and its colour.
    start, stop : int
        All its places lie in the cells from `start` up to `stop`.

    Examples
    --------
    >>> block = block_ranges([3], 6)[0].without([0])
    >>> block.start, block.stop, block.must_have(3), block.might_have(5)
    (1, 6, True, True)
    """

    __module__ = "fastnono"

    length: int
    color: int
    start: int
    _starts: int = field(repr=False)  # bit i is set where it can start at `start + i`

    @property
    def stop(self) -> int:
        return self.start + self._starts.bit_length() - 1 + self.length

    def must_have(self, i: int) -> bool:
        """Whether the block covers cell `i` wherever it lies."""
        return self.stop - self.length <= integer(i, "a cell") < self.start + self.length

    def might_have(self, i: int) -> bool:
        """Whether the block covers cell i somewhere that it can lie."""
        i = integer(i, "a cell")
        return bool(self._starts & self._covering(i, i + 1))

    def without(self, cells: Iterable[int]) -> "BlockRange":
        """Forbids the block some cells.

        Parameters
        ----------
        cells : iterable of int
            Their positions.

        Returns
        -------
        BlockRange
            The places that are left.
        """
        forbidden = 0
        for cell in cells:
            i = integer(cell, "a cell")
            forbidden |= self._covering(i, i + 1)
        return self._except(forbidden)

    def beside_run(self, start: int, length: int, color: int = 1) -> "BlockRange":
        """Forbids the block what an observed run of filled cells rules out.

        Parameters
        ----------
        start, length, color : int
            The run's first cell, its number of cells, and its colour.

        Returns
        -------
        BlockRange
            The places that are left.
        """
        start = integer(start, "start", 0)
        stop = start + integer(length, "length", 1)
        if integer(color, "color", 1) != self.color:
            return self._except(self._covering(start, stop))
        if length > self.length:
            return self._except(self._covering(start - 1, stop + 1))
        return self.without([start - 1, stop]) if length == self.length else self

    def _covering(self, start: int, stop: int) -> int:
        """Gives the starts from which the block would cover some cell of a range."""
        low = max(0, start - self.length + 1 - self.start)
        high = min(self._starts.bit_length(), stop - self.start)
        return (1 << high) - (1 << low) if low < high else 0

    def _except(self, forbidden: int) -> "BlockRange":
        starts = self._starts & ~forbidden
        if not starts:
            raise Contradiction(f"no room is left for the block of {self.length}")
        first = (starts & -starts).bit_length() - 1
        return BlockRange(self.length, self.color, self.start + first, starts >> first)


def block_ranges(clue: ClueLike, line: LineLike) -> tuple[BlockRange, ...]:
    """Where each block can lie.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    line : int, str, sequence, array or SparseLine
        The cells, such as `"?#."`, or a length for a line that is all unknown.

    Returns
    -------
    tuple of BlockRange
        One for each block.

    Raises
    ------
    Contradiction
        If the clue does not fit the line.

    Examples
    --------
    >>> [(block.start, block.stop) for block in block_ranges([1, 2], 5)]
    [(0, 2), (2, 5)]
    """
    found = zip(pairs_of(clue), possible_starts(clue, line), strict=True)
    return tuple(BlockRange(*block, *starts) for block, starts in found)
