"""Pictures of puzzles and grids."""

import os
from pathlib import Path

from fastnono._base.atomic import write_atomically
from fastnono._base.checks import one_of
from fastnono._base.errors import InvalidInput
from fastnono._drawing.sheet import Sheet
from fastnono._drawing.svg import as_svg
from fastnono._drawing.terminal import as_text
from fastnono._model.grid import Grid, GridLike
from fastnono._model.puzzle import Puzzle, as_puzzle

TEXT_FORMATS = ("text", "ansi", "svg")
IMAGE_SUFFIXES = (".svg", ".png")


def render(puzzle: Puzzle, grid: GridLike | None = None, *, format: str = "text") -> str:
    """The clues around a grid, or around the givens, as "text", "ansi" or "svg".

    >>> print(render(Puzzle.from_grid(["##.", "#.#"]), ["##.", "???"]))
         2 1 1
      2  # # .
    1 1  ? ? ?
    """
    sheet = Sheet.of(as_puzzle(puzzle), grid)
    if one_of(format, "format", TEXT_FORMATS) == "svg":
        return as_svg(sheet)
    return as_text(sheet, colored=format == "ansi")


def save_image(puzzle: Puzzle, path: str | os.PathLike[str], grid: GridLike | None = None) -> None:
    """Writes what `render` draws to a .svg or .png file.

    >>> save_image(Puzzle.from_grid(["##.", "#.#"]), "sheet.svg")
    """
    name, sheet = os.fsdecode(path), Sheet.of(as_puzzle(puzzle), grid)
    suffix = Path(name).suffix.lower()
    if suffix not in IMAGE_SUFFIXES:
        raise InvalidInput(f"an image's name ends in .svg or .png, unlike {name!r}")
    if suffix == ".svg":
        write_atomically(name, as_svg(sheet).encode())
    else:
        from fastnono._drawing.png import as_png

        write_atomically(name, as_png(sheet))


def grid_svg(grid: Grid) -> str:
    return as_svg(Sheet.bare(grid))
