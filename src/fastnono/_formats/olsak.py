"""The Olsaks' .g: an optional colour table, and clue sections that lines with ":" divide."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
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
from fastnono._formats.colors import Colors, palette_to_write, value_of
from fastnono._formats.source import Line, Source, at_line, without_comments
from fastnono._model.palette import BLACK, WHITE
from fastnono._model.puzzle import Puzzle
from fastnono._native.core import pairs_of

KEYS = ascii_letters + "!$%&()*+=@[]^_{|}~"
SIDE = re.compile(r"(?i):\W*+(?:(row)s?|col(?:umn)?s?)\b")
COLOR_LINE = re.compile(r"(\S):(?:\S\s|\s)\s*+(\S+).*")


def read(source: Source) -> Iterator[Puzzle]:
    """Only what starts at the margin, where the least indented ":" is, has a meaning."""
    lines = source.lines
    indents = [len(raw) - len(raw.lstrip()) for raw in source.text.split("\n")]
    marks = [i for i, (_, text) in enumerate(lines) if text.startswith(":")]
    margin = min((indents[i] for i in marks), default=0)
    marks = [i for i in marks if indents[i] == margin]
    for number, text in lines[: marks[0]] if marks else lines:
        is_sign = text.lower() == "#t" or (text[:2].lower() == "#t" and len(marks) >= 6)
        if is_sign and indents[number - 1] <= margin:
            raise FormatError(TRIANGLES, line=number)
    if len(marks) < 2:
        raise FormatError(
            "expected a line starting ':' before the rows, and one before the columns"
        )
    start, colors = 0, _colors(())
    while len(marks) >= 2:
        head = lines[start : marks[0]]
        signs = [
            i
            for i, (n, text) in enumerate(head)
            if text[:2].lower() == "#d" and indents[n - 1] <= margin
        ]
        above = head[: signs[0]] if signs else head
        titles = [
            t for n, t in above if t and (indents[n - 1] > margin or without_comments([(n, t)]))
        ]
        colors = _colors(head[signs[0] :]) if signs else colors
        if len(marks) == 2 and not lines[-1][1] and not signs:  # Nonny's have a colour table
            raise FormatError(
                "ambiguous: a blank line at the end may be an empty clue; end the file with ':'",
                line=lines[-1][0],
            )
        yield _puzzle(
            lines, [*marks[:3], len(lines)][:3], colors, {"title": titles[0]} if titles else {}
        )
        is_closed = len(marks) > 2 and not SIDE.match(lines[marks[2]][1])
        start, marks = (marks[2] + is_closed if len(marks) > 2 else 0), marks[2 + is_closed :]
        if marks and not any(text[:1].isdigit() for _, text in lines[marks[0] :]):
            return
    if marks:
        raise FormatError(
            "expected a line starting ':' before the columns", line=lines[marks[0]][0]
        )


def _puzzle(
    lines: Sequence[Line], marks: list[int], colors: Colors, metadata: dict[str, str]
) -> Puzzle:
    rows, columns = (
        [_clue(line, colors) for line in without_comments(lines[start + 1 : stop])]
        for start, stop in pairwise(marks)
    )
    first, second = (SIDE.match(lines[i][1]) for i in marks[:2])
    if (first and not first[1]) or (second and second[1] and not first):
        rows, columns = columns, rows
    return Puzzle(rows=rows, columns=columns, palette=colors.palette(), metadata=metadata)


def _colors(table: Sequence[Line]) -> Colors:
    colors = Colors()
    for number, text in table[1:]:
        found = COLOR_LINE.fullmatch(text)
        if not found:
            continue
        if "/" in found[2] or "\\" in found[2]:
            raise FormatError(TRIANGLES, line=number)
        value = value_of(found[2])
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
    title = " ".join(str(puzzle.metadata.get("title", "")).split())
    indent = " " * title.startswith(("#", ":", ";", "//"))  # so that it is neither sign nor comment
    parts = [f"{indent}{title}\n"] if title else []
    if keys:
        parts.append(f"#d\n   0:   {background.upper()}   background\n")
        # Nonny tells colours apart by the last word.
        parts += [
            f"   {k}:{k}  {value.upper()}  {k}\n" for k, value in zip(keys, colors, strict=False)
        ]
    for name, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        words = ([f"{size}{keys[n - 1 : n]}" for size, n in pairs_of(clue)] for clue in clues)
        parts += [f": {name}\n", spell_clues(words, empty="")]
    return "".join(parts) + ": end\n"
