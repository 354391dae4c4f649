"""A puzzle: its clues, and what else its file or its designer says about it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from types import MappingProxyType
from typing import Any

from fastnono._base.checks import blaming, check_size
from fastnono._base.containers import by_position
from fastnono._base.control import Deadline
from fastnono._base.errors import InvalidInput, show
from fastnono._base.limits import MAX_SIDE
from fastnono._base.pillow import require_pillow
from fastnono._base.types import Array, Clue, ClueLike
from fastnono._model.grid import UNKNOWN_BYTE, Grid, GridLike, cells_of, grid_of, transpose
from fastnono._model.palette import parse_color, read_palette
from fastnono._native.core import (
    SYMBOLS,
    derive_clues,
    fits_clues,
    pack_clues,
    pairs_of,
    tidy_clues,
)


class Puzzle:
    """An immutable puzzle. Two are equal when their clues and givens are.

    Each parameter is also an attribute, as are `width` and `height`.

    Parameters
    ----------
    rows, columns : sequence of clues
        From the top, and from the left. Clues that cannot fit make a valid, impossible puzzle.
    givens : Grid, or anything that makes one, optional
        Cells that are known from the start.
    goal : Grid, or anything that makes one, optional
        The designer's picture.
    palette : mapping or sequence, optional
        `"#rrggbb"` by colour number, with 0 for the background; or listed from colour 1.
    metadata : mapping, optional
        Such as `"title"` and `"author"`.

    Examples
    --------
    >>> puzzle = Puzzle(rows=[[2], [1]], columns=[[2], [1], []], metadata={"title": "Corner"})
    >>> puzzle.width, puzzle.columns, puzzle == Puzzle.from_grid(["##.", "#.."])
    (3, ((2,), (1,), ()), True)
    """

    __module__ = "fastnono"
    __slots__ = ("_columns", "_givens", "_goal", "_metadata", "_packed", "_palette", "_rows")

    def __init__(
        self,
        *,
        rows: Iterable[ClueLike] | Array,
        columns: Iterable[ClueLike] | Array,
        givens: GridLike | None = None,
        goal: GridLike | None = None,
        palette: Mapping[int, str] | Sequence[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> None:
        rows, columns = _as_sized(rows, "rows"), _as_sized(columns, "columns")
        check_size(len(columns), len(rows))
        self._rows, rows_colored = tidy_clues(rows, "row")
        self._columns, columns_colored = tidy_clues(columns, "column")
        if rows_colored or columns_colored:
            self._rows = tuple(map(pairs_of, self._rows))
            self._columns = tuple(map(pairs_of, self._columns))
        self._packed: bytes | None = None
        self._palette = read_palette(palette)
        self._metadata = _copy_metadata(metadata)
        self._givens = None if givens is None else fit(self, givens, "the givens")
        if self._givens and not cells_of(self._givens).strip(b"\xff"):
            self._givens = None
        self._goal = None if goal is None else _complete(fit(self, goal, "the goal"))

    @classmethod
    def from_grid(
        cls,
        picture: GridLike,
        *,
        givens: GridLike | None = None,
        palette: Mapping[int, str] | Sequence[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> Puzzle:
        """Makes the puzzle whose clues describe a picture.

        Parameters
        ----------
        picture : Grid, strings, nested sequences or 2-D array
            The rows. In one string, `/` or a line break parts them.
        givens : Grid, or anything that makes one, optional
            Cells that are known from the start.
        palette : mapping or sequence, optional
            `"#rrggbb"` by colour number, with 0 for the background; or listed from colour 1.
        metadata : mapping, optional
            Such as `"title"` and `"author"`.

        Returns
        -------
        Puzzle
            With the picture as its goal.
        """
        goal = _complete(Grid(picture))
        rows, columns = _clues_of(cells_of(goal), goal.width, None)
        return cls(
            rows=rows, columns=columns, givens=givens, goal=goal, palette=palette, metadata=metadata
        )

    @classmethod
    def from_image(
        cls,
        image: Any,
        *,
        width: int | None = None,
        height: int | None = None,
        colors: int = 1,
        threshold: float | None = None,
        crop: bool = False,
    ) -> Puzzle:
        """Makes the puzzle of an image. It may have several solutions: see `repair`.

        Parameters
        ----------
        image : path, Pillow image or array
            An array of booleans, or of integers that are all 0 or 1, holds cells. Any other holds
            brightness.
        width, height : int, optional
            In cells. One of them keeps the shape; with neither it fits 30 cells a side.
        colors : int
            The most colours beside the background.
        threshold : int or float, optional
            In one colour, fills what is darker: from 0 to 255, or a float up to 1.
        crop : bool
            First cuts off the plain margin.

        Returns
        -------
        Puzzle
            With the picture as its goal.

        Raises
        ------
        FormatError
            If the file is no image.
        """
        require_pillow()
        from fastnono._model.images import cells_of_image

        cells, palette = cells_of_image(image, width, height, colors, threshold, crop)
        return cls.from_grid(cells, palette=palette)

    @property
    def rows(self) -> tuple[Clue, ...]:
        return self._rows

    @property
    def columns(self) -> tuple[Clue, ...]:
        return self._columns

    @property
    def width(self) -> int:
        return len(self._columns)

    @property
    def height(self) -> int:
        return len(self._rows)

    @property
    def givens(self) -> Grid | None:
        return self._givens

    @property
    def goal(self) -> Grid | None:
        return self._goal

    @property
    def palette(self) -> Mapping[int, str]:
        return MappingProxyType(self._palette)

    @property
    def metadata(self) -> Mapping[str, Any]:
        return MappingProxyType(self._metadata)

    def transposed(self) -> Puzzle:
        """Returns the puzzle with rows and columns swapped, in its grids too.

        >>> Puzzle.from_grid(["##.", "#.."]).transposed().goal
        Grid(['##', '#.', '..'])
        """
        metadata = dict(self._metadata)
        if saved := saved_grid(self):
            metadata["saved"] = transpose(saved)
        if is_table_for(self, metadata.get("reveal")):
            metadata["reveal"] = _turned(metadata["reveal"])
        for key in ("other_goals", "other_saved"):
            if tables := tables_under(self, key):
                metadata[key] = list(map(_turned, tables))
        return Puzzle(
            rows=self._columns,
            columns=self._rows,
            givens=self._givens and transpose(self._givens),
            goal=self._goal and transpose(self._goal),
            palette=self._palette,
            metadata=metadata,
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzle):
            return NotImplemented
        return (self._rows, self._columns, self._givens) == (
            other.rows,
            other.columns,
            other.givens,
        )

    def __hash__(self) -> int:
        return hash((self._rows, self._columns, self._givens))

    def __repr__(self) -> str:
        title = self._metadata.get("title")
        return f"<Puzzle {self.width}x{self.height}{f' {show(title)}' if title else ''}>"

    def __getstate__(self) -> dict[str, Any]:
        names = ("rows", "columns", "givens", "goal", "palette", "metadata")
        return {name: getattr(self, f"_{name}") for name in names}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Puzzle.__init__(self, **state)

    def _repr_svg_(self) -> str:
        from fastnono._drawing import render

        return render(self, format="svg")


def as_puzzle(puzzle: object) -> Puzzle:
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"expected a Puzzle, not {show(puzzle)}")
    return puzzle


# What the package needs of a puzzle is in functions, so that the class offers only what is public.


def replaced(puzzle: Puzzle, **changes: Any) -> Puzzle:
    return Puzzle(**{**puzzle.__getstate__(), **changes})


def bare_puzzle(picture: bytes, width: int, deadline: Deadline) -> Puzzle:
    """Makes a puzzle of only the clues of a finished picture, with no checks."""
    puzzle = Puzzle(rows=[()], columns=[()])
    puzzle._rows, puzzle._columns = _clues_of(picture, width, deadline)
    return puzzle


def packed_clues(puzzle: Puzzle, deadline: Deadline | None = None) -> bytes:
    """Returns the clues as the engine takes them."""
    if puzzle._packed is None:
        puzzle._packed = pack_clues(puzzle._rows + puzzle._columns, deadline)
    return puzzle._packed


def has_colors(puzzle: Puzzle) -> bool:
    """Tells whether a puzzle's blocks are pairs, as all are if any has a colour but the first."""
    return any(not isinstance(clue[0], int) for clue in puzzle._rows + puzzle._columns if clue)


def clue_colors(puzzle: Puzzle) -> set[int]:
    clues = [clue for clue in puzzle._rows + puzzle._columns if clue]
    if not has_colors(puzzle):
        return {1} if clues else set()
    return {color for clue in clues for _, color in pairs_of(clue)}


def as_grid(puzzle: Puzzle, cells: bytes) -> Grid:
    return grid_of(cells, len(puzzle._columns), puzzle._palette)


def fit(puzzle: Puzzle, picture: GridLike, name: str = "the grid") -> Grid:
    """Returns a picture as a grid of the puzzle's size and palette."""
    with blaming(name):
        grid = picture if isinstance(picture, Grid) else Grid(picture)
        if (grid.width, grid.height) != (puzzle.width, puzzle.height):
            raise InvalidInput(
                f"the size is {grid.width}x{grid.height}, "
                f"but the puzzle's is {puzzle.width}x{puzzle.height}"
            )
        if not isinstance(picture, Grid) and any(isinstance(row, str) for row in picture):
            _check_letters(puzzle, grid)
    return as_grid(puzzle, cells_of(grid))


def unmarked(puzzle: Puzzle) -> Grid:
    """Returns the grid that a player starts from: the givens, and all else unknown."""
    return puzzle._givens or grid_of(b"\xff" * (puzzle.width * puzzle.height), puzzle.width)


def is_solved_by(puzzle: Puzzle, grid: Grid, deadline: Deadline | None = None) -> bool:
    """Tells whether a grid is a solution, with unknown cells counted as empty."""
    cells = cells_of(grid).replace(b"\xff", b"\0")
    givens = cells_of(puzzle._givens) if puzzle._givens else None
    return fits_clues(packed_clues(puzzle, deadline), puzzle.width, givens, cells, deadline)


def valid_goal(puzzle: Puzzle, deadline: Deadline | None = None) -> Grid | None:
    """Returns the goal, if it is a solution."""
    return puzzle._goal if puzzle._goal and is_solved_by(puzzle, puzzle._goal, deadline) else None


def saved_grid(puzzle: Puzzle) -> Grid | None:
    """Returns a player's progress, if the metadata holds it as a grid of the puzzle's size."""
    saved = puzzle._metadata.get("saved")
    fits = isinstance(saved, Grid) and (saved.width, saved.height) == (puzzle.width, puzzle.height)
    return saved if fits else None


def reveal_colors(puzzle: Puzzle) -> list[list[str | None]] | None:
    """Returns the colours to show once it is solved, if the metadata holds one for each cell."""
    rows: Any = puzzle._metadata.get("reveal")
    return [list(map(parse_color, row)) for row in rows] if is_table_for(puzzle, rows) else None


def is_table_for(puzzle: Puzzle, rows: object) -> bool:
    """Tells whether a value is lists with an item for each of the puzzle's cells."""
    if not isinstance(rows, list | tuple) or len(rows) != puzzle.height:
        return False
    return all(isinstance(row, list | tuple) and len(row) == puzzle.width for row in rows)


def tables_under(puzzle: Puzzle, key: str) -> list[Any]:
    """Returns the list under a key of the metadata, if all in it are tables for the puzzle."""
    tables = puzzle._metadata.get(key)
    if isinstance(tables, list) and all(is_table_for(puzzle, table) for table in tables):
        return tables
    return []


def color_names(puzzle: Puzzle) -> dict[int, str]:
    """Returns the names that the puzzle's file gave its colours, by number, where it gave any."""
    names = puzzle._metadata.get("color_names")
    if not isinstance(names, list):
        return {}
    return {number: name for number, name in enumerate(names, 1) if isinstance(name, str) and name}


def _turned(rows: Sequence[Sequence[Any]]) -> list[list[Any]]:
    return list(map(list, zip(*rows, strict=True)))


def _clues_of(
    picture: bytes, width: int, deadline: Deadline | None
) -> tuple[tuple[Clue, ...], tuple[Clue, ...]]:
    return derive_clues(picture, width, bool(picture.translate(None, b"\0\1")), deadline)


def _check_letters(puzzle: Puzzle, grid: Grid) -> None:
    letters = set(cells_of(grid).translate(None, b"\0\1\xff"))
    if letters and (strange := min(letters - clue_colors(puzzle), default=0)):
        raise InvalidInput(
            f"{SYMBOLS[strange : strange + 1]!r} stands for colour {strange}, which the clues "
            "lack; write ? for unknown, . for empty and # for filled"
        )


def _as_sized(clues: Any, name: str) -> Any:
    if type(clues) in (list, tuple):
        return clues
    clues = by_position(clues, name)
    if isinstance(clues, str | bytes) or not isinstance(clues, Iterable):
        raise TypeError(f"{name} must be a sequence of clues, not {show(clues)}")
    return clues if hasattr(clues, "__len__") else list(islice(clues, MAX_SIDE + 1))


def _complete(picture: Grid) -> Grid:
    if not picture.is_complete:
        row, column = divmod(cells_of(picture).index(UNKNOWN_BYTE), picture.width)
        raise InvalidInput(f"a finished picture has no unknown cell, but ({row}, {column}) is one")
    return picture


def _copy_metadata(metadata: Mapping[str, Any] | None) -> dict[str, Any]:
    if metadata is None:
        return {}
    if not isinstance(metadata, Mapping) or not all(isinstance(key, str) for key in metadata):
        raise TypeError(f"metadata must be a mapping with string keys, not {show(metadata)}")
    if all(isinstance(value, str | Grid) for value in metadata.values()):
        return dict(metadata)
    from copy import deepcopy

    return deepcopy(dict(metadata))
