"""A sheet as plain text, or with the escape codes for colour."""

from fastnono._base.markup import for_terminal
from fastnono._base.types import Pairs
from fastnono._drawing.sheet import UNKNOWN_PAINT, Sheet, ink_on
from fastnono._model.grid import cell_colors
from fastnono._model.palette import channels
from fastnono._native.core import SYMBOLS

MARK_PAINT = "#ff8c00"
RESET = "\x1b[0m"


def as_text(sheet: Sheet, *, colored: bool) -> str:
    def labelled(clue: Pairs) -> list[tuple[str, int]]:
        if not clue:
            return [("0", 0)]
        if colored or not sheet.has_colors:
            return [(str(length), color) for length, color in clue]
        return [(_block(length, color), color) for length, color in clue]

    def word(text: str, color: int) -> str:
        painted = colored and sheet.has_colors and color
        return _painted(text, sheet.palette[color]) if painted else text

    rows, columns = list(map(labelled, sheet.rows)), list(map(labelled, sheet.columns))
    longest = max((len(text) for clue in columns for text, _ in clue), default=1)
    # In colour a cell stays square, two characters wide, as far as the numbers allow.
    space = "" if colored else " "
    width = max(longest + len(space), 2 if colored else _symbol_width(sheet))
    spans = [sum(len(text) + 1 for text, _ in clue) + len(space) for clue in rows]
    margin = max(spans, default=0)

    lines = [for_terminal(sheet.title)] if sheet.title else []
    for depth in range(max(map(len, columns), default=0), 0, -1):
        blocks = [clue[-depth] if len(clue) >= depth else ("", 0) for clue in columns]
        words = [word((text + space).rjust(width), color) for text, color in blocks]
        if colored:  # numbers that touch are told apart by their weight
            words[1::2] = [f"\x1b[1m{text}{RESET}" for text in words[1::2]]
        lines.append((" " * margin + "".join(words)).rstrip())
    for row in range(sheet.grid.height):
        clue = "".join(f"{word(*block)} " for block in rows[row]) + space if rows else ""
        indent = " " * (margin - spans[row]) if rows else ""
        lines.append(indent + clue + (_squares if colored else _symbols)(sheet, row, width))
    return "\n".join(lines)


def _symbol(cell: int) -> str:
    """Returns a cell's sign, or the number of a colour that is past the letters."""
    if cell < 0:
        return "?"
    return SYMBOLS[cell] if cell < len(SYMBOLS) else str(cell)


def _block(length: int, color: int) -> str:
    """Formats a block as `3a`, or as `3:60` if its colour has no letter."""
    return f"{length}{SYMBOLS[color]}" if color < len(SYMBOLS) else f"{length}:{color}"


def _symbol_width(sheet: Sheet) -> int:
    """Returns the room that a cell needs, with a space after it or with brackets round it."""
    longest = len(_symbol(max(cell_colors(sheet.grid), default=0)))
    return longest + (2 if sheet.marks else 1)


def _symbols(sheet: Sheet, row: int, width: int) -> str:
    return "".join(
        (f"[{_symbol(cell)}]" if (row, column) in sheet.marks else f"{_symbol(cell)} ").rjust(width)
        for column, cell in enumerate(sheet.grid[row])
    ).rstrip()


def _squares(sheet: Sheet, row: int, width: int) -> str:
    squares = []
    for column, (cell, paint) in enumerate(zip(sheet.grid[row], sheet.paints(row), strict=True)):
        if (row, column) in sheet.marks:
            squares.append(_painted("<>".center(width), paint or UNKNOWN_PAINT, MARK_PAINT))
        elif paint is None:
            squares.append(_painted("?".rjust(width), UNKNOWN_PAINT))
        else:
            squares.append(_painted(("\u2588" if cell else " ") * width, paint, paint))
    return "".join(squares)


def _painted(text: str, paper: str, ink: str | None = None) -> str:
    ink = ink or ink_on(paper)
    front, back = (";".join(map(str, channels(color))) for color in (ink, paper))
    return f"\x1b[38;2;{front};48;2;{back}m{text}{RESET}"
