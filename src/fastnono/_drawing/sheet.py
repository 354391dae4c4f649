"""What a picture shows, whatever it is drawn on."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from fastnono._grid import Grid
from fastnono._native.clues import pairs_of
from fastnono._palette import full_palette
from fastnono._puzzle import Puzzle
from fastnono._types import GridLike, Pairs, Position


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    palette: list[str]
    rows: tuple[Pairs, ...] = ()  # none where the clues are not shown
    columns: tuple[Pairs, ...] = ()
    title: str = ""
    reveal: list[list[str | None]] | None = None
    marks: Collection[Position] = ()  # cells to point out

    @classmethod
    def of(cls, puzzle: Puzzle, picture: GridLike | None) -> Sheet:
        grid = puzzle._unmarked() if picture is None else puzzle._fit(picture)
        title = puzzle.metadata.get("title")
        return cls(
            grid,
            _palette(puzzle.palette, grid, puzzle._colors()),
            tuple(map(pairs_of, puzzle.rows)),
            tuple(map(pairs_of, puzzle.columns)),
            title if isinstance(title, str) else "",
            puzzle._reveal() if picture is not None and puzzle._is_solved_by(grid) else None,
        )

    @classmethod
    def bare(cls, grid: Grid) -> Sheet:
        return cls(grid, _palette(grid._palette or {}, grid, ()))

    @property
    def has_colors(self) -> bool:
        return len(self.palette) > 2

    def paints(self, row: int) -> list[str | None]:
        """The colour of each cell; None where it is unknown."""
        own = [None if cell < 0 else self.palette[cell] for cell in self.grid[row]]
        return (
            [shown or paint for shown, paint in zip(self.reveal[row], own, strict=True)]
            if self.reveal
            else own
        )


def _palette(palette: Mapping[int, str], grid: Grid, colors: Collection[int]) -> list[str]:
    return full_palette(palette, max([1, *colors, *grid._colors()]))
