"""Clues written one a line, as most formats have them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_SIDE
from fastnono._formats.source import Line, at_line, too_large
from fastnono._native.core import parse_plain_clue

BLOTS = "blotted clues, which hide a block's length, are not supported"
COLOR = "has a colour, which this format cannot hold; use JSON"
GIVENS = "there seem to be given cells, which this format cannot hold; use JSON"
TRIANGLES = "triangular grids (triddlers) and triangle cells are not supported"
ZERO_INSIDE = "a block length of 0 stands among other blocks"
_FLOAT = r"(?i)(?<![\w.])\d{1,9}+(?:\.\d++(?:e[-+]?\d{1,2}+)?|e[-+]?0++|e[-+]\d{1,2}+)(?![\w.])"


def read_number(text: str, what: str, line: int | None = None) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) <= 4300):
        raise FormatError(f"expected {what}, found {show(text)}", line=line)
    return int(text)


def read_side(text: str, name: str) -> int:
    if text.isdecimal() and (len(text) > 18 or int(text) > MAX_SIDE):
        raise too_large(f"a {name} of {text[:20]}", MAX_SIDE)
    if not read_number(text, f"the {name}"):
        raise FormatError(f"the {name} is 0")
    return int(text)


def read_size(width: str, height: str, line: int | None) -> tuple[int, int]:
    with at_line(line):
        return read_side(width, "width"), read_side(height, "height")


def check_width(text: str) -> None:
    """Refuses a line of plain clues, or of a picture, that is too long to be worth any work."""
    if len(text) > 32 * MAX_SIDE:
        raise too_large("the length of a line", 32 * MAX_SIDE)


def with_whole_numbers(text: str) -> str:
    """Writes 2.0 and 1.2E+01, as spreadsheets and NumPy save them, as 2 and 12."""
    if "." not in text and "e" not in text and "E" not in text:
        return text
    return re.sub(_FLOAT, _whole, text)


def _whole(found: re.Match[str]) -> str:
    number = float(found[0])
    return str(int(number)) if number.is_integer() else found[0]


def words_of(text: str) -> list[str]:
    """Splits a line at spaces and commas, up to a comment."""
    if not text.isalnum():
        text = with_whole_numbers(re.split(r"(?:^|\s)(?:#|//|;)", text, maxsplit=1)[0])
    return text.replace(",", " ").split()


def read_block(word: str, line: int | None) -> int:
    if word == "?":
        raise FormatError(BLOTS, line=line)
    if not word.isdecimal() and re.fullmatch(r"(?i)\d++:?[a-z]|[a-z]:?\d*+", word):
        raise FormatError(
            f"expected a block length, found {show(word)}, which may be meant as a colour",
            line=line,
        )
    return read_number(word, "a block length", line)


def without_lone_zero(blocks: Sequence[Any], sizes: Sequence[int], line: int | None) -> Any:
    if 0 in sizes and len(sizes) > 1:
        raise FormatError(ZERO_INSIDE, line=line)
    return () if 0 in sizes else blocks


def unpadded(sizes: Sequence[int], line: int | None) -> tuple[int, ...]:
    """Returns a clue without the zeros at either end."""
    blocks = tuple(filter(None, sizes))
    start = next((i for i, size in enumerate(sizes) if size), 0)
    if 0 in sizes[start : start + len(blocks)]:
        raise FormatError(ZERO_INSIDE, line=line)
    return blocks


def read_clue(line: Line) -> tuple[int, ...]:
    number, text = line
    clue = parse_plain_clue(text)
    if clue is None:
        clue = tuple(read_block(word, number) for word in words_of(text))
    return without_lone_zero(clue, clue, number) if 0 in clue else clue


def read_bare_clues(lines: Sequence[Line]) -> list[tuple[int, ...]] | None:
    """Reads a whole section at once, if it is nothing but numbers. Otherwise it returns None."""
    clues = []
    for line in lines:
        clue = parse_plain_clue(line[1])
        if clue is None:
            return None
        clues.append(read_clue(line) if 0 in clue else clue)
    return clues


def total(clues: Iterable[Sequence[Any]]) -> int:
    return sum(block if isinstance(block, int) else block[0] for clue in clues for block in clue)


class Section:
    """The lines that hold `count` clues, where a blank line may be an empty clue or nothing."""

    def __init__(self, lines: Sequence[Line], count: int | None, name: str) -> None:
        self.count, self.name = count, name
        self.lines = self.filled = [line for line in lines if line[1]]
        if count == len(self.filled):
            return
        places = [i for i, (_, text) in enumerate(lines) if text] or [0]
        first, last = places[0], places[-1]
        span = last + 1 - first
        if count is None:
            if span > len(places):
                raise FormatError(
                    f"ambiguous: with no size given, a blank line among the {name} clues may be "
                    "an empty clue or nothing; give the size, or write 0",
                    line=next(number for number, text in lines[first:] if not text),
                )
            return
        if not len(self.filled) < count <= len(lines):
            raise self.miscount()
        if last >= count and (span > count or last + 1 < len(lines)):
            raise FormatError(
                f"ambiguous: only some blank lines among the {name} clues can be empty clues; "
                "write 0 for those",
                line=lines[0][0],
            )
        self.lines = list(lines[:count] if last < count else lines[-count:])

    def miscount(self) -> FormatError:
        return FormatError(
            f"expected {self.count} {self.name} clues, found {len(self.filled)}",
            line=self.filled[-1][0] if self.filled else None,
        )

    def confirm(self, rows: Iterable[Sequence[Any]], columns: Iterable[Sequence[Any]]) -> None:
        """Refuses a blank line that passes for a clue which is in fact missing."""
        if len(self.lines) > len(self.filled) and total(rows) != total(columns):
            raise self.miscount()


def format_clues(clues: Iterable[Sequence[Any]], separator: str = " ", empty: str = "0") -> str:
    return "".join(f"{separator.join(map(str, clue)) or empty}\n" for clue in clues)
