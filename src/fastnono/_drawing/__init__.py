"""Pictures of puzzles and grids."""

import os
from typing import Any

from fastnono._base.atomic import suffix_of, write_atomically
from fastnono._base.checks import integer, one_of
from fastnono._base.errors import InvalidInput, LimitExceeded
from fastnono._base.limits import MAX_SIDE
from fastnono._base.pillow import require_pillow
from fastnono._drawing.sheet import Sheet
from fastnono._drawing.terminal import as_text
from fastnono._model.grid import Grid, GridLike
from fastnono._model.puzzle import Puzzle, as_puzzle

TEXT_FORMATS = ("text", "ansi", "svg", "html")
IMAGE_SUFFIXES = (".svg", ".png", ".html")


def render(
    puzzle: Puzzle,
    grid: GridLike | None = None,
    *,
    format: str = "text",
    clues: bool = True,
    highlight: Any = None,
) -> str:
    """Draws a puzzle's clues around a grid, or around its givens.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    grid : Grid, or anything that makes one
        The cells marked so far.
    format : {"text", "ansi", "svg", "html"}
        `"html"` is a page on which it can be played, and takes no other option.
    clues : bool
        Whether to draw them.
    highlight : Hint, optional
        Cells to fill in and point out.

    Returns
    -------
    str
        The picture. As text, a colour past the letters is written as its number.

    Raises
    ------
    Contradiction
        If a page is asked for, and the puzzle has no solution.

    Examples
    --------
    >>> print(render(Puzzle.from_grid(["##.", "#.#"]), ["##.", "???"]))
         2 1 1
      2  # # .
    1 1  ? ? ?
    """
    if one_of(format, "format", TEXT_FORMATS) == "html":
        return _page_to_play(puzzle, grid, clues, highlight)
    sheet = _sheet(puzzle, grid, clues, highlight)
    if format == "svg":
        return _svg(sheet)
    return as_text(sheet, colored=format == "ansi")


def save_image(
    puzzle: Puzzle,
    path: str | os.PathLike[str],
    grid: GridLike | None = None,
    *,
    clues: bool = True,
    highlight: Any = None,
    cell_size: int | None = None,
    font: str | os.PathLike[str] | None = None,
) -> None:
    """Writes what `render` draws to a file.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    path : str or path
        Ending in .svg, .png or .html.
    grid : Grid, or anything that makes one
        The cells marked so far.
    clues : bool
        Whether to draw them.
    highlight : Hint, optional
        Cells to fill in and point out.
    cell_size : int, optional
        In pixels.
    font : str or path, optional
        A TrueType font for the title of a PNG. The one built in has Latin, Greek and Cyrillic.

    Raises
    ------
    Contradiction
        If a page is asked for, and the puzzle has no solution.
    InvalidInput
        If a PNG's title has a letter that the font lacks, or needs shaping that Pillow cannot do.
    LimitExceeded
        If a PNG would have too many pixels.

    Examples
    --------
    >>> save_image(Puzzle.from_grid(["##.", "#.#"]), "sheet.svg")
    """
    name = os.fsdecode(path)
    if cell_size is not None and integer(cell_size, "cell_size", 1) > MAX_SIDE:
        raise LimitExceeded(f"cell_size is past the limit of {MAX_SIDE}", limit=MAX_SIDE)
    suffix = suffix_of(name)
    if suffix not in IMAGE_SUFFIXES:
        raise InvalidInput(
            f"an image's name ends in .svg or .png, and a page's in .html, unlike {name!r}"
        )
    if suffix == ".html":
        data = _page_to_play(puzzle, grid, clues, highlight).encode()
    elif suffix == ".svg":
        data = _svg(_sheet(puzzle, grid, clues, highlight), cell_size).encode()
    else:
        require_pillow()
        from fastnono._drawing.page import CELL
        from fastnono._drawing.png import as_png, check_pixels

        least = cell_size or CELL
        check_pixels(least * as_puzzle(puzzle).width, least * puzzle.height)
        data = as_png(_sheet(puzzle, grid, clues, highlight), cell_size, font)
    write_atomically(name, data)


def _page_to_play(puzzle: Puzzle, grid: GridLike | None, clues: bool, highlight: Any) -> str:
    from fastnono._drawing.html import as_html

    if grid is not None or highlight is not None or not clues:
        raise InvalidInput("a page to play shows the clues and the givens, and no other grid")
    return as_html(as_puzzle(puzzle))


def _svg(sheet: Sheet, cell_size: int | None = None) -> str:
    from fastnono._drawing.page import CELL
    from fastnono._drawing.svg import as_svg

    return as_svg(sheet, cell_size or CELL)


def _sheet(puzzle: Puzzle, grid: GridLike | None, clues: bool, highlight: Any) -> Sheet:
    sheet = Sheet.of(as_puzzle(puzzle), grid)
    sheet = sheet if highlight is None else sheet.highlighting(highlight)
    return sheet if clues else sheet.without_clues()


def grid_svg(grid: Grid) -> str:
    return _svg(Sheet.bare(grid))
