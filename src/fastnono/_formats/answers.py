"""A picture below the clues, which is the goal if it solves them."""

from collections.abc import Sequence

from fastnono._base.errors import FormatError
from fastnono._base.limits import MAX_SIDE
from fastnono._formats.source import Line
from fastnono._formats.text_picture import ROW, picture_in, width_of
from fastnono._model.puzzle import Puzzle


def split_answer(lines: Sequence[Line]) -> tuple[Sequence[Line], Puzzle] | None:
    """Returns the lines above a finished picture that ends the file, and that picture's puzzle."""
    end = len(lines)
    while end and not lines[end - 1][1]:
        end -= 1
    width = width_of(lines[end - 1][1]) if end else 0
    start = end
    while start and ROW.fullmatch(lines[start - 1][1]) and width_of(lines[start - 1][1]) == width:
        start -= 1
    # The clues take at least two lines. One column of 0 and 1 is as likely to be clues.
    if start < 2 or not 1 < width <= MAX_SIDE or not 0 < end - start <= MAX_SIDE:
        return None
    try:
        return lines[:start], Puzzle.from_grid(picture_in(lines[start:end]))
    except FormatError:
        return None
