"""Pictures of puzzles and grids."""

import os
from pathlib import Path
from typing import Any

from fastnono._base.atomic import write_atomically
from fastnono._base.checks import integer, one_of
from fastnono._base.errors import InvalidInput, LimitExceeded
from fastnono._base.limits import MAX_SIDE
from fastnono._drawing.page import CELL
from fastnono._drawing.sheet import Sheet
from fastnono._drawing.svg import as_svg
from fastnono._drawing.terminal import as_text
from fastnono._model.grid import Grid, GridLike
from fastnono._model.puzzle import Puzzle, as_puzzle

TEXT_FORMATS = ("text", "ansi", "svg")
IMAGE_SUFFIXES = (".svg", ".png")


def render(
    puzzle: Puzzle,
    grid: GridLike | None = None,
    *,
    format: str = "text",
    clues: bool = True,
    highlight: Any = None,
) -> str:
    """The clues around a grid, or around the givens, as "text", "ansi" or "svg".

    `highlight` is a `Hint` to draw on the grid.

    >>> print(render(Puzzle.from_grid(["##.", "#.#"]), ["##.", "???"]))
         2 1 1
      2  # # .
    1 1  ? ? ?
    """
    sheet = _sheet(puzzle, grid, clues, highlight)
    if one_of(format, "format", TEXT_FORMATS) == "svg":
        return as_svg(sheet)
    return as_text(sheet, colored=format == "ansi")


def save_image(
    puzzle: Puzzle,
    path: str | os.PathLike[str],
    grid: GridLike | None = None,
    *,
    clues: bool = True,
    highlight: Any = None,
    cell_size: int | None = None,
) -> None:
    """Writes what `render` draws to a .svg or .png file. `cell_size` is in pixels.

    >>> save_image(Puzzle.from_grid(["##.", "#.#"]), "sheet.svg")
    """
    name, sheet = os.fsdecode(path), _sheet(puzzle, grid, clues, highlight)
    if cell_size is not None and integer(cell_size, "cell_size", 1) > MAX_SIDE:
        raise LimitExceeded(f"cell_size is past the limit of {MAX_SIDE}", limit=MAX_SIDE)
    suffix = Path(name).suffix.lower()
    if suffix not in IMAGE_SUFFIXES:
        raise InvalidInput(f"an image's name ends in .svg or .png, unlike {name!r}")
    if suffix == ".svg":
        write_atomically(name, as_svg(sheet, cell_size or CELL).encode())
    else:
        from fastnono._drawing.png import as_png

        write_atomically(name, as_png(sheet, cell_size))


def _sheet(puzzle: Puzzle, grid: GridLike | None, clues: bool, highlight: Any) -> Sheet:
    sheet = Sheet.of(as_puzzle(puzzle), grid)
    sheet = sheet if highlight is None else sheet.highlighting(highlight)
    return sheet if clues else sheet.without_clues()


def grid_svg(grid: Grid) -> str:
    return as_svg(Sheet.bare(grid))
