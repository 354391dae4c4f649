"""The Olsaks' .g: an optional colour table, and clue sections that lines with ":" divide."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_letters
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._formats.clue_text import (
    TRIANGLES,
    read_block,
    spell_clues,
    without_lone_zero,
    words_of,
)
from fastnono._formats.colors import Colors, palette_to_write
from fastnono._formats.source import Line, Source, at_line, split_title, without_comments
from fastnono._model.palette import BLACK, WHITE, parse_color
from fastnono._model.puzzle import Puzzle
from fastnono._native.clues import pairs_of

KEYS = ascii_letters + "!$%&()*+=@[]^_{|}~"
COLOR_LINE = re.compile(r"(\S):(?:\S\s|\s)\s*+(\S+).*")
# Other X11 names get a colour of our choosing.
NAMED = {
    "black": BLACK, "white": WHITE, "red": "#ff0000", "green": "#00ff00", "blue": "#0000ff",
    "yellow": "#ffff00", "cyan": "#00ffff", "magenta": "#ff00ff", "orange": "#ffa500",
    "brown": "#a52a2a", "pink": "#ffc0cb", "purple": "#a020f0", "gray": "#bebebe",
    "grey": "#bebebe",
}  # fmt: skip


def read(source: Source) -> Iterator[Puzzle]:
    lines = source.lines
    marks = [i for i, (_, text) in enumerate(lines) if text.startswith(":")]
    head = lines[: marks[0]] if marks else lines
    for number, text in head:
        if text.lower() == "#t" or (text[:2].lower() == "#t" and len(marks) >= 6):
            raise FormatError(TRIANGLES, line=number)
    if len(marks) < 2:
        raise FormatError(
            "expected a line starting ':' before the rows, and one before the columns"
        )
    if len(marks) == 2 and not lines[-1][1]:
        raise FormatError(
            "ambiguous: a blank line at the end may be an empty clue; close the columns with ':'",
            line=lines[-1][0],
        )
    metadata, table = split_title(head, lambda text: text[:2].lower() == "#d")
    colors = _colors(table)
    rows, columns = (
        [_clue(line, colors) for line in without_comments(lines[start + 1 : stop])]
        for start, stop in zip(marks[:2], [*marks, len(lines)][1:3], strict=True)
    )
    yield Puzzle(rows=rows, columns=columns, palette=colors.palette(), metadata=metadata)


def _colors(table: Sequence[Line]) -> Colors:
    colors = Colors()
    for number, text in table[1:]:
        found = COLOR_LINE.fullmatch(text)
        if not found:
            continue
        if "/" in found[2] or "\\" in found[2]:
            raise FormatError(TRIANGLES, line=number)
        value = NAMED.get(found[2].lower()) or parse_color(found[2])
        if found[1] == "0":
            colors.values[0] = value or WHITE
        else:
            with at_line(number):
                colors.number(found[1], value)
    if not colors.numbers:
        colors.number("1")
    return colors


def _clue(line: Line, colors: Colors) -> Any:
    number, text = line
    blocks = []
    for word in words_of(text):
        found = re.fullmatch(r"(\d++)(\D?)", word)
        size = read_block(found[1] if found else word, number)
        key = (found and found[2]) or "1"
        color = colors.numbers.get(key) or colors.numbers.get(key.swapcase())
        if size and not color:
            raise FormatError(f"the colour of {show(word)} is not declared", line=number)
        blocks.append((size, color))
    return without_lone_zero(blocks, [size for size, _ in blocks], number)


def write(puzzles: Sequence[Puzzle]) -> str:
    [puzzle] = puzzles
    background, *colors = palette_to_write(puzzle)
    if len(colors) > len(KEYS):
        raise FormatError(f"the olsak format holds {len(KEYS)} colours, not {len(colors)}")
    keys = "" if (background, colors) == (WHITE, [BLACK]) else KEYS
    title = " ".join(str(puzzle.metadata.get("title", "")).split()).lstrip("#: ")
    parts = [f"{title}\n"] if title else []
    if keys:
        parts.append(f"#d\n   0:   {background.upper()}\n")
        parts += [f"   {k}:{k}  {value.upper()}\n" for k, value in zip(keys, colors, strict=False)]
    for name, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        words = ([f"{size}{keys[n - 1 : n]}" for size, n in pairs_of(clue)] for clue in clues)
        parts += [f": {name}\n", spell_clues(words, empty="")]
    return "".join(parts) + ": end\n"
