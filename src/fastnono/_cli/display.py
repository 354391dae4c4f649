"""Grids as the terminal, or a pipe, wants them."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from fastnono import Grid, Puzzle
from fastnono._base.types import Position
from fastnono._cli.console import wants_color
from fastnono._model.grid import has_letters

if TYPE_CHECKING:
    from fastnono import Hint


def picture(puzzle: Puzzle, grid: Grid, *, colored: bool) -> str:
    """Draws the grid alone."""
    if colored:
        return _on_sheet(puzzle, grid, colored=True, rows=(), columns=())
    return str(grid)


def marked(puzzle: Puzzle, grid: Grid, marks: Collection[Position]) -> str:
    """Draws the grid with some cells pointed out, and with the clues."""
    return _on_sheet(puzzle, grid, colored=wants_color(), reveal=None, marks=marks)


def json_rows(grid: Grid) -> list[str] | list[tuple[int, ...]]:
    """Returns the rows as strings if each colour has a letter, and else as numbers."""
    return str(grid).split() if has_letters(grid) else list(grid)


def lines_of(step: "Hint") -> list[str]:
    """Names the rows and columns that a step of a solution looks at."""
    return [*(f"row {n}" for n in step.rows), *(f"column {n}" for n in step.columns)]


def _on_sheet(puzzle: Puzzle, grid: Grid, *, colored: bool, **changes: Any) -> str:
    # Plain text needs none of these, and they would slow its start.
    from dataclasses import replace

    from fastnono._drawing.sheet import Sheet
    from fastnono._drawing.terminal import as_text

    return as_text(replace(Sheet.of(puzzle, grid), title="", **changes), colored=colored)
