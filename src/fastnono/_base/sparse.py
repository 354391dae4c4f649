"""A line given by its known cells."""

from array import array
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from fastnono._base.checks import amount
from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._base.limits import MAX_COLOR, MAX_SPARSE_LENGTH


class SparseLine:
    """A very long line, given by its known cells.

    Parameters
    ----------
    length : int
        Up to 10**18.
    known : mapping
        From positions to cells.

    Examples
    --------
    >>> count([2, 1], SparseLine(10**12, {0: 1, 5: 0}))
    999999999996
    """

    __module__ = "fastnono"
    __slots__ = ("_cells", "_known", "_length", "_positions")

    def __init__(self, length: int, known: Mapping[int, int | None]) -> None:
        self._length = amount(length, "a line's length", 0)
        if self._length > MAX_SPARSE_LENGTH:
            raise LimitExceeded(
                f"a line of {show(length)} cells is past the limit of 10**18",
                limit=MAX_SPARSE_LENGTH,
            )
        if not isinstance(known, Mapping):
            raise TypeError(f"known must map positions to cells, not {show(known)}")
        cells = (self._checked(position, cell) for position, cell in known.items())
        self._known = {position: cell for position, cell in sorted(cells) if cell >= 0}
        self._positions, self._cells = (
            array("q", self._known).tobytes(),
            bytes(self._known.values()),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return SparseLine, (self._length, self._known)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        """Opens a value that release 0.1 pickled, by its slots."""
        SparseLine.__init__(self, state[1]["_length"], state[1]["_known"])

    def _checked(self, position: int, cell: int | None) -> tuple[int, int]:
        position = amount(position, "a position")
        if not 0 <= position < self._length:
            raise InvalidInput(f"position {show(position)} is outside the {self._length} cells")
        if cell is None or isinstance(cell, bool):
            return position, -1 if cell is None else int(cell)
        cell = amount(cell, f"cell {position}", -1)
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


def packed(line: SparseLine) -> tuple[int, bytes, bytes]:
    """Returns the length, the known positions as rising int64s, and their cells."""
    return line._length, line._positions, line._cells
