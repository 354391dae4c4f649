"""A picture, finished or not."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, overload

from fastnono._checks import blaming, check_size, integer
from fastnono._errors import InvalidInput, show
from fastnono._native.cells import pack_cells, text_of
from fastnono._types import Array, GridLike, Position

UNKNOWN_BYTE = 255


class Grid:
    """An immutable rectangle of cells, from strings, nested sequences or a 2-D array.

    >>> grid = Grid(["#.?", ".##"])
    >>> grid.width, grid[1, 2], grid[0], grid.is_complete
    (3, 1, (1, 0, -1), False)
    >>> print(grid)
    #.?
    .##
    """

    __module__ = "fastnono"
    __slots__ = ("_cells", "_palette", "_width")
    _cells: bytes  # row by row, as int8
    _width: int
    _palette: Mapping[int, str] | None  # of the puzzle that it came from; only for showing it

    def __init__(self, picture: GridLike) -> None:
        if isinstance(picture, Grid):
            self._cells, self._width, self._palette = picture.__getstate__()
            return
        rows = _rows_of(picture)
        check_size(1, len(rows))
        packed = []
        try:
            for row in rows:
                if not hasattr(row, "__len__"):
                    raise TypeError(f"a row is a string or a sequence of cells, not {show(row)}")
                check_size(len(row), len(rows))
                packed.append(pack_cells(row))
                if len(packed[-1]) != len(packed[0]):
                    raise InvalidInput(f"it has {len(packed.pop())} cells, unlike row 0")
        except (InvalidInput, TypeError):
            with blaming(f"row {len(packed)}"):
                raise
        self._cells, self._width, self._palette = b"".join(packed), len(packed[0]), None

    @classmethod
    def _of(cls, cells: bytes, width: int, palette: Mapping[int, str] | None = None) -> Grid:
        grid = cls.__new__(cls)
        grid._cells, grid._width, grid._palette = cells, width, palette
        return grid

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return len(self._cells) // self._width

    @property
    def is_complete(self) -> bool:
        """Whether no cell is unknown."""
        return UNKNOWN_BYTE not in self._cells

    @overload
    def __getitem__(self, key: Position) -> int: ...
    @overload
    def __getitem__(self, key: int) -> tuple[int, ...]: ...
    def __getitem__(self, key: Position | int) -> int | tuple[int, ...]:
        if not isinstance(key, tuple):
            return tuple(memoryview(self._line(0, _within(key, self.height, "row"))).cast("b"))
        if len(key) != 2:
            raise TypeError(f"a position is (row, column), not {show(key)}")
        row, column = _within(key[0], self.height, "row"), _within(key[1], self._width, "column")
        return memoryview(self._cells).cast("b")[row * self._width + column]

    def _line(self, side: int, number: int) -> bytes:
        """A row for side 0, a column for side 1."""
        cells, width = self._cells, self._width
        return cells[number::width] if side else cells[number * width : (number + 1) * width]

    def _colors(self) -> set[int]:
        """The colours that the cells have."""
        return set(self._cells) - {0, UNKNOWN_BYTE}

    def __len__(self) -> int:
        return self.height

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return (self[row] for row in range(self.height))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        import numpy

        view = numpy.frombuffer(self._cells, numpy.int8).reshape(self.height, self._width)
        return numpy.array(view, dtype, copy=copy is not False)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return self._width == other._width and self._cells == other._cells

    def __hash__(self) -> int:
        return hash((self._width, self._cells))

    def __str__(self) -> str:
        text, width = text_of(self._cells), self._width
        return "\n".join(text[start : start + width] for start in range(0, len(text), width))

    def __repr__(self) -> str:
        text = str(self)
        return f"Grid({list(self) if '*' in text else text.split()})"

    def __getstate__(self) -> tuple[bytes, int, Mapping[int, str] | None]:
        return self._cells, self._width, self._palette

    def __setstate__(self, state: tuple[bytes, int, Mapping[int, str] | None]) -> None:
        self._cells, self._width, self._palette = state

    def _repr_svg_(self) -> str:
        from fastnono._drawing import grid_svg

        return grid_svg(self)


def _rows_of(picture: Any) -> Any:
    if isinstance(picture, str):
        return picture.replace("/", "\n").split()
    if getattr(picture, "ndim", 2) != 2 and picture.dtype.kind not in "OU":
        raise InvalidInput(f"a grid has two dimensions, but this array has {picture.ndim}")
    if isinstance(picture, bytes) or not (
        isinstance(picture, Sequence) or hasattr(picture, "ndim")
    ):
        raise TypeError(f"a grid is a sequence of rows or a 2-D array, not {show(picture)}")
    return picture


def _within(number: object, count: int, name: str) -> int:
    number = integer(number, f"a {name}")
    if not -count <= number < count:
        raise IndexError(f"{name} {show(number)} is outside the grid's {count} {name}s")
    return number % count
