"""A sheet as plain text, or with the escape codes for colour."""

from fastnono._base.markup import for_terminal
from fastnono._base.types import Pairs
from fastnono._drawing.sheet import Sheet
from fastnono._model.palette import BLACK, WHITE, channels, is_dark
from fastnono._native.core import SYMBOLS

UNKNOWN_PAINT, MARK_PAINT = "#c8c8c8", "#ff8c00"
RESET = "\x1b[0m"


def as_text(sheet: Sheet, *, colored: bool) -> str:
    def spell(clue: Pairs) -> list[tuple[str, int]]:
        letters = sheet.has_colors and not colored
        return [(f"{n}{_symbol(c) if letters else ''}", c) for n, c in clue] or [("0", 0)]

    def word(text: str, color: int) -> str:
        painted = colored and sheet.has_colors and color
        return _painted(text, sheet.palette[color]) if painted else text

    rows, columns = list(map(spell, sheet.rows)), list(map(spell, sheet.columns))
    longest = max((len(text) for clue in columns for text, _ in clue), default=1)
    # In colour a cell stays square, two characters wide, as far as the numbers allow.
    space = "" if colored else " "
    width = max(longest + len(space), 3 if sheet.marks and not colored else 2)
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
    return "?" if cell < 0 else SYMBOLS[cell : cell + 1] or "*"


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
    ink = ink or (WHITE if is_dark(paper) else BLACK)
    front, back = (";".join(map(str, channels(color))) for color in (ink, paper))
    return f"\x1b[38;2;{front};48;2;{back}m{text}{RESET}"
