"""Grids as the terminal, or a pipe, wants them."""

from collections.abc import Collection
from dataclasses import replace

from fastnono import Grid, Puzzle
from fastnono._base.types import Position
from fastnono._cli.console import wants_color
from fastnono._drawing.sheet import Sheet
from fastnono._drawing.terminal import as_text


def picture(puzzle: Puzzle, grid: Grid, *, colored: bool) -> str:
    if not colored:
        return str(grid)
    return as_text(replace(Sheet.of(puzzle, grid), rows=(), columns=(), title=""), colored=True)


def marked(puzzle: Puzzle, grid: Grid, marks: Collection[Position]) -> str:
    """With the clues, and with some cells pointed out."""
    sheet = replace(Sheet.of(puzzle, grid), title="", reveal=None, marks=marks)
    return as_text(sheet, colored=wants_color())


def json_rows(grid: Grid) -> list[str] | list[tuple[int, ...]]:
    """Strings, as long as there is a letter for each colour."""
    return list(grid) if "*" in str(grid) else str(grid).split()
