"""What a picture shows, whatever it is drawn on."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from fastnono._base.errors import InvalidInput, show
from fastnono._base.types import Pairs, Position
from fastnono._model.grid import Grid, GridLike, cell_colors, palette_of, with_cells
from fastnono._model.palette import BLACK, WHITE, full_palette, is_dark
from fastnono._model.puzzle import Puzzle, clue_colors, fit, is_solved_by, reveal_colors, unmarked
from fastnono._native.core import pairs_of

UNKNOWN_PAINT = "#c8c8c8"


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    palette: list[str]
    rows: tuple[Pairs, ...] = ()  # none where the clues are not shown
    columns: tuple[Pairs, ...] = ()
    title: str = ""
    reveal: list[list[str | None]] | None = None
    marks: Collection[Position] = ()  # cells to point out,
    marked_rows: Collection[int] = ()  # and whole lines
    marked_columns: Collection[int] = ()

    @classmethod
    def of(cls, puzzle: Puzzle, picture: GridLike | None) -> Sheet:
        grid = unmarked(puzzle) if picture is None else fit(puzzle, picture)
        title = puzzle.metadata.get("title")
        return cls(
            grid,
            _palette(puzzle.palette, grid, clue_colors(puzzle)),
            tuple(map(pairs_of, puzzle.rows)),
            tuple(map(pairs_of, puzzle.columns)),
            title if isinstance(title, str) else "",
            reveal_colors(puzzle) if picture is not None and is_solved_by(puzzle, grid) else None,
        )

    def without_clues(self) -> Sheet:
        return replace(self, rows=(), columns=(), title="")

    def highlighting(self, hint: Any) -> Sheet:
        """Returns the sheet with a hint's cells filled in and marked."""
        if not all(hasattr(hint, name) for name in ("cells", "rows", "columns")):
            raise TypeError(f"highlight must be a Hint, not {show(hint)}")
        height, width = self.grid.height, self.grid.width
        places = [*hint.cells, *((row, 0) for row in hint.rows), *((0, c) for c in hint.columns)]
        if not all(0 <= row < height and 0 <= column < width for row, column in places) or not all(
            0 <= value < len(self.palette) for value in hint.cells.values()
        ):
            raise InvalidInput("the hint is not one of this puzzle")
        lines = {"marked_rows": hint.rows, "marked_columns": hint.columns}
        return replace(self, grid=with_cells(self.grid, hint.cells), marks=set(hint.cells), **lines)

    @classmethod
    def bare(cls, grid: Grid) -> Sheet:
        return cls(grid, _palette(palette_of(grid) or {}, grid, ()))

    @property
    def has_colors(self) -> bool:
        return len(self.palette) > 2

    def paints(self, row: int) -> list[str | None]:
        """Returns the colour of each cell of a row, or None where it is unknown."""
        own = [None if cell < 0 else self.palette[cell] for cell in self.grid[row]]
        if not self.reveal:
            return own
        return [shown or paint for shown, paint in zip(self.reveal[row], own, strict=True)]


def ink_on(paper: str) -> str:
    """Returns black or white, whichever is easier to read on a colour."""
    return WHITE if is_dark(paper) else BLACK


def _palette(palette: Mapping[int, str], grid: Grid, colors: Collection[int]) -> list[str]:
    return full_palette(palette, max([1, *colors, *cell_colors(grid)]))
