"""A picture, finished or not."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, SupportsIndex, TypeAlias, overload

from fastnono._base.checks import blaming, check_size, integer
from fastnono._base.containers import by_position
from fastnono._base.errors import InvalidInput, show
from fastnono._base.types import Array, Position
from fastnono._native.core import SYMBOLS, pack_cells, text_of

UNKNOWN_BYTE = 255
_LETTERED = bytes([*range(len(SYMBOLS)), UNKNOWN_BYTE])


class Grid:
    """An immutable rectangle of cells.

    It offers `grid[row, column]`, `grid[row]`, `str(grid)` and `numpy.asarray(grid)`. If a
    colour is past the letters, `str` gives every cell as its number.

    Parameters
    ----------
    picture : Grid, strings, nested sequences or 2-D array
        The rows. In one string, `/` or a line break parts them.

    Examples
    --------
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

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return len(self._cells) // self._width

    @property
    def is_complete(self) -> bool:
        """Tells whether no cell is unknown."""
        return UNKNOWN_BYTE not in self._cells

    @overload
    def __getitem__(self, key: Position) -> int: ...
    @overload
    def __getitem__(self, key: int) -> tuple[int, ...]: ...
    def __getitem__(self, key: Position | int) -> int | tuple[int, ...]:
        if not isinstance(key, tuple):
            return tuple(memoryview(line_of(self, 0, _within(key, self.height, "row"))).cast("b"))
        if len(key) != 2:
            raise TypeError(f"a position is (row, column), not {show(key)}")
        row, column = _within(key[0], self.height, "row"), _within(key[1], self._width, "column")
        return memoryview(self._cells).cast("b")[row * self._width + column]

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
        if not has_letters(self):
            return "\n".join(" ".join("?" if n < 0 else str(n) for n in row) for row in self)
        text, width = text_of(self._cells), self._width
        return "\n".join(text[start : start + width] for start in range(0, len(text), width))

    def __repr__(self) -> str:
        return f"Grid({str(self).split() if has_letters(self) else list(self)})"

    def __getstate__(self) -> tuple[bytes, int, Mapping[int, str] | None]:
        return self._cells, self._width, self._palette

    def __setstate__(self, state: tuple[bytes, int, Mapping[int, str] | None]) -> None:
        self._cells, self._width, self._palette = state

    def _repr_svg_(self) -> str:
        from fastnono._drawing import grid_svg

        return grid_svg(self)


GridLike: TypeAlias = Grid | str | Sequence[str | Sequence[SupportsIndex | None]] | Array

# What the package needs of a grid is in functions, so that the class offers only what is public.
cells_of: Callable[[Grid], bytes] = attrgetter("_cells")
palette_of: Callable[[Grid], Mapping[int, str] | None] = attrgetter("_palette")


def grid_of(cells: bytes, width: int, palette: Mapping[int, str] | None = None) -> Grid:
    """Makes a grid of bytes such as `cells_of` gives, with no checks."""
    grid = Grid.__new__(Grid)
    grid._cells, grid._width, grid._palette = cells, width, palette
    return grid


def line_of(grid: Grid, side: int, number: int) -> bytes:
    """Returns a row for side 0, and a column for side 1."""
    cells, width = grid._cells, grid._width
    return cells[number::width] if side else cells[number * width : (number + 1) * width]


def with_cells(grid: Grid, changes: Mapping[Position, int]) -> Grid:
    cells = bytearray(grid._cells)
    for (row, column), value in changes.items():
        cells[row * grid._width + column] = value
    return grid_of(bytes(cells), grid._width, grid._palette)


def transpose(grid: Grid) -> Grid:
    columns = (line_of(grid, 1, number) for number in range(grid.width))
    return grid_of(b"".join(columns), grid.height, grid._palette)


def has_letters(grid: Grid) -> bool:
    """Tells whether text has a character for each of a grid's colours."""
    return not grid._cells.translate(None, _LETTERED)


def cell_colors(grid: Grid) -> set[int]:
    return set(grid._cells) - {0, UNKNOWN_BYTE}


def _rows_of(picture: Any) -> Any:
    if isinstance(picture, str):
        return picture.replace("/", "\n").split()
    picture = by_position(picture, "a grid", masked=-1)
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
