"""Clues written one a line, as most formats have them."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_SIDE
from fastnono._formats.source import Line, at_line, too_large
from fastnono._native.core import parse_plain_clue

BLOTS = "blotted clues, which hide a block's length, are not supported"
GIVENS = "there seem to be given cells, which this format cannot hold; use JSON"
TRIANGLES = "triangular grids (triddlers) and triangle cells are not supported"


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
    """Comes before any work on a line of plain clues, or of a picture."""
    if len(text) > 32 * MAX_SIDE:
        raise too_large("the length of a line", 32 * MAX_SIDE)


def words_of(text: str) -> list[str]:
    """Split at spaces and commas, up to a comment."""
    return re.split(r"(?:^|\s)(?:#|//|;)", text, maxsplit=1)[0].replace(",", " ").split()


def read_block(word: str, line: int | None) -> int:
    if word == "?":
        raise FormatError(BLOTS, line=line)
    return read_number(word, "a block length", line)


def without_lone_zero(blocks: Sequence[Any], sizes: Sequence[int], line: int | None) -> Any:
    if 0 in sizes and len(sizes) > 1:
        raise FormatError("a block length of 0 stands among other blocks", line=line)
    return () if 0 in sizes else blocks


def unpadded(sizes: Sequence[int], line: int | None) -> tuple[int, ...]:
    """Without the zeros at either end."""
    blocks = tuple(filter(None, sizes))
    start = next((i for i, size in enumerate(sizes) if size), 0)
    if 0 in sizes[start : start + len(blocks)]:
        raise FormatError("a block length of 0 stands among other blocks", line=line)
    return blocks


def read_clue(line: Line) -> tuple[int, ...]:
    number, text = line
    clue = parse_plain_clue(text)
    if clue is None:
        clue = tuple(read_block(word, number) for word in words_of(text))
    return without_lone_zero(clue, clue, number) if 0 in clue else clue


def total(clues: Iterable[Sequence[Any]]) -> int:
    return sum(block if isinstance(block, int) else block[0] for clue in clues for block in clue)


class Section:
    """The lines that hold `count` clues, where a blank line may be an empty clue or nothing."""

    def __init__(self, lines: Sequence[Line], count: int | None, name: str) -> None:
        self.lines = [line for line in lines if line[1]]
        self.counts_blanks = count not in (None, len(self.lines))
        self.miscount = FormatError(
            f"expected {count} {name} clues, found {len(self.lines)}",
            line=self.lines[-1][0] if self.lines else None,
        )
        filled = [i for i, (_, text) in enumerate(lines) if text] or [0]
        span = filled[-1] + 1 - filled[0]
        if count is None and span > len(filled):
            raise FormatError(
                f"ambiguous: with no size given, a blank line among the {name} clues may be an "
                "empty clue or nothing; give the size, or write 0",
                line=next(number for number, text in lines[filled[0] :] if not text),
            )
        if count is None or not self.counts_blanks:
            return
        if not len(self.lines) < count <= len(lines):
            raise self.miscount
        if filled[-1] >= count and (span > count or filled[-1] + 1 < len(lines)):
            raise FormatError(
                f"ambiguous: only some blank lines among the {name} clues can be empty clues; "
                "write 0 for those",
                line=lines[0][0],
            )
        self.lines = list(lines[:count] if filled[-1] < count else lines[-count:])

    def confirm(self, rows: Iterable[Sequence[Any]], columns: Iterable[Sequence[Any]]) -> None:
        """A blank line must not pass for a clue that is missing."""
        if self.counts_blanks and total(rows) != total(columns):
            raise self.miscount


def spell_clues(clues: Iterable[Sequence[Any]], separator: str = " ", empty: str = "0") -> str:
    return "".join(f"{separator.join(map(str, clue)) or empty}\n" for clue in clues)
