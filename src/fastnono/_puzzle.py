"""A puzzle: its clues, and what else its file or its designer says about it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from types import MappingProxyType
from typing import Any

from fastnono._checks import MAX_SIDE, blaming, check_size
from fastnono._errors import InvalidInput, show
from fastnono._grid import UNKNOWN_BYTE, Grid
from fastnono._native.cells import SYMBOLS
from fastnono._native.clues import derive_clues, pack_clues, pairs_of, spells_clues, tidy_clues
from fastnono._palette import parse_color, read_palette
from fastnono._types import Array, Clue, ClueLike, GridLike


class Puzzle:
    """An immutable puzzle. Two are equal when their clues and givens are.

    `givens` is a grid of cells known from the start, and `goal` the designer's picture.
    `palette` maps colour numbers to "#rrggbb", with 0 for the background.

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
        self._givens = None if givens is None else self._fit(givens, "the givens")
        if self._givens and self._givens._cells.count(UNKNOWN_BYTE) == len(self._givens._cells):
            self._givens = None
        self._goal = None if goal is None else _complete(self._fit(goal, "the goal"))

    @classmethod
    def from_grid(
        cls,
        picture: GridLike,
        *,
        givens: GridLike | None = None,
        palette: Mapping[int, str] | Sequence[str] | None = None,
        metadata: Mapping[str, Any] | None = None,
    ) -> Puzzle:
        """The puzzle whose clues describe a picture, which it keeps as the goal."""
        goal = _complete(Grid(picture))
        colored = bool(goal._cells.translate(None, b"\0\1"))
        rows, columns = derive_clues(goal._cells, goal.width, colored)
        return cls(
            rows=rows, columns=columns, givens=givens, goal=goal, palette=palette, metadata=metadata
        )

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

    def _colors(self) -> set[int]:
        """The colours that the clues use."""
        clues = [clue for clue in self._rows + self._columns if clue]
        if not clues or isinstance(clues[0][0], int):
            return {1} if clues else set()
        return {color for clue in clues for _, color in pairs_of(clue)}

    def _unmarked(self) -> Grid:
        """The grid that a player starts from: the givens, and all else unknown."""
        return self._givens or Grid._of(b"\xff" * (self.width * self.height), self.width)

    def _valid_goal(self) -> Grid | None:
        """The goal, if it is a solution."""
        return self._goal if self._goal and self._is_solved_by(self._goal) else None

    def _saved(self) -> Grid | None:
        """A player's progress, where the metadata holds it as a grid of the puzzle's size."""
        saved = self._metadata.get("saved")
        fits = isinstance(saved, Grid) and (saved.width, saved.height) == (self.width, self.height)
        return saved if fits else None

    def _reveal(self) -> list[list[str | None]] | None:
        """The colours to show once it is solved, where the metadata holds one for each cell."""
        rows = self._metadata.get("reveal")
        if not isinstance(rows, list) or len(rows) != self.height:
            return None
        if not all(isinstance(row, list) and len(row) == self.width for row in rows):
            return None
        return [list(map(parse_color, row)) for row in rows]

    def _blocks(self) -> bytes:
        """The clues as the engine takes them."""
        if self._packed is None:
            self._packed = pack_clues(self._rows + self._columns)
        return self._packed

    def _fit(self, picture: GridLike, name: str = "the grid") -> Grid:
        """A picture as a grid of this puzzle's size and palette."""
        with blaming(name):
            grid = picture if isinstance(picture, Grid) else Grid(picture)
            if (grid.width, grid.height) != (self.width, self.height):
                raise InvalidInput(
                    f"the size is {grid.width}x{grid.height}, "
                    f"but the puzzle's is {self.width}x{self.height}"
                )
            if not isinstance(picture, Grid) and any(isinstance(row, str) for row in picture):
                self._check_letters(grid)
        return Grid._of(grid._cells, grid.width, self._palette)

    def _check_letters(self, grid: Grid) -> None:
        letters = set(grid._cells.translate(None, b"\0\1\xff"))
        if letters and (strange := min(letters - self._colors(), default=0)):
            raise InvalidInput(
                f"{SYMBOLS[strange : strange + 1]!r} stands for colour {strange}, which the clues "
                "lack; write ? for unknown, . for empty and # for filled"
            )

    def _is_solved_by(self, grid: Grid) -> bool:
        """Unknown cells count as empty."""
        cells = grid._cells.replace(b"\xff", b"\0")
        givens = self._givens._cells if self._givens else None
        return spells_clues(self._blocks(), self.width, givens, cells)

    def _replace(self, **changes: Any) -> Puzzle:
        return Puzzle(**{**self.__getstate__(), **changes})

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


def _as_sized(clues: Any, name: str) -> Any:
    if type(clues) in (list, tuple):
        return clues
    if isinstance(clues, str | bytes | Mapping | set) or not isinstance(clues, Iterable):
        raise TypeError(f"{name} must be a sequence of clues, not {show(clues)}")
    return clues if hasattr(clues, "__len__") else list(islice(clues, MAX_SIDE + 1))


def _complete(picture: Grid) -> Grid:
    if not picture.is_complete:
        row, column = divmod(picture._cells.index(UNKNOWN_BYTE), picture.width)
        raise InvalidInput(f"a finished picture has no unknown cell, but ({row}, {column}) is one")
    return picture


def _copy_metadata(metadata: Mapping[str, Any] | None) -> dict[str, Any]:
    if metadata is None:
        return {}
    if not isinstance(metadata, Mapping) or not all(isinstance(key, str) for key in metadata):
        raise TypeError(f"metadata must be a mapping with string keys, not {show(metadata)}")
    if all(isinstance(value, str) for value in metadata.values()):
        return dict(metadata)
    from copy import deepcopy

    return deepcopy(dict(metadata))
