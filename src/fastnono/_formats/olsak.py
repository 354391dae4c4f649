"""The Olsaks' .g: an optional colour table, and clue sections that lines with ":" divide."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_letters
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._formats.clue_text import (
    TRIANGLES,
    format_clues,
    read_block,
    without_lone_zero,
    words_of,
)
from fastnono._formats.color_names import named
from fastnono._formats.colors import Colors, palette_to_write
from fastnono._formats.source import COMMENT_STARTS, Line, Source, at_line, without_comments
from fastnono._model.extras import credits_of
from fastnono._model.palette import BLACK, WHITE, parse_color
from fastnono._model.puzzle import Puzzle
from fastnono._native.core import pairs_of

KEYS = ascii_letters + "!$%&()*+=@[]^_{|}~"
SIDE = re.compile(r"(?i):\W*+(?:(row)s?|col(?:umn)?s?)\b")
COLOR_LINE = re.compile(r"(\S):(?:\S\s|\s)\s*+(\S+)\s*+(.*)")  # key:sign shade comment
# The free text at the top has these after its first line, which is the title.
CREDITS = {"Author": "author", "Copyright": "copyright", "License": "license"}


def read(source: Source) -> Iterator[Puzzle]:
    """Reads each puzzle. Signs count only at the margin, where the least indented ":" is."""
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
        texts = [t for n, t in above if indents[n - 1] > margin or not t.startswith(COMMENT_STARTS)]
        colors = _colors(head[signs[0] :]) if signs else colors
        if len(marks) == 2 and not lines[-1][1] and not signs:  # Nonny's have a colour table
            raise FormatError(
                "ambiguous: a blank line at the end may be an empty clue; end the file with ':'",
                line=lines[-1][0],
            )
        yield _puzzle(lines, [*marks[:3], len(lines)][:3], colors, _metadata(texts))
        if len(marks) == 2:
            return
        if SIDE.match(lines[marks[2]][1]):  # the next puzzle starts at once
            start, marks = marks[2], marks[2:]
        else:
            start, marks = marks[2] + 1, marks[3:]
        if marks and not any(text[:1].isdigit() for _, text in lines[marks[0] :]):
            return
    if marks:
        raise FormatError(
            "expected a line starting ':' before the columns", line=lines[marks[0]][0]
        )


def _metadata(texts: Sequence[str]) -> dict[str, str]:
    metadata: dict[str, str] = {}
    for place, text in enumerate(texts):
        word, _, value = text.partition(": ")
        if place and word in CREDITS:
            metadata.setdefault(CREDITS[word], value)
        elif text:
            metadata.setdefault("title", text)
    return metadata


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
    about = metadata | colors.worded_names()
    return Puzzle(rows=rows, columns=columns, palette=colors.palette(), metadata=about)


def _colors(table: Sequence[Line]) -> Colors:
    colors = Colors()
    for number, text in table[1:]:
        found = COLOR_LINE.fullmatch(text)
        if not found:
            continue
        if "/" in found[2] or "\\" in found[2]:
            raise FormatError(TRIANGLES, line=number)
        key, shade, comment = found.groups()
        if key == "0":
            colors.values[0] = parse_color(shade) or named(shade) or WHITE
            continue
        with at_line(number):
            colors.declare(key, shade)
        if len(comment) > 2 and comment.replace(" ", "").isalpha():
            colors.words.setdefault(colors.numbers[key], comment)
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
    parts = [f"{line}\n" for line in _free_text(puzzle)]
    if keys:
        parts.append(f"#d\n   0:   {background.upper()}   background\n")
        # Nonny tells colours apart by the last word.
        parts += [
            f"   {k}:{k}  {value.upper()}  {k}\n" for k, value in zip(keys, colors, strict=False)
        ]
    for name, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        words = ([f"{size}{keys[n - 1 : n]}" for size, n in pairs_of(clue)] for clue in clues)
        parts += [f": {name}\n", format_clues(words, empty="")]
    return "".join(parts) + ": end\n"


def _free_text(puzzle: Puzzle) -> list[str]:
    texts = {key: " ".join(text.split()) for key, text in credits_of(puzzle).items()}
    title = texts.get("title", "")
    if title.startswith((":", *COMMENT_STARTS)):
        title = f" {title}"  # so that it is neither a sign nor a comment
    lines = [f"{word}: {texts[key]}" for word, key in CREDITS.items() if texts.get(key)]
    return [title, *lines] if title or lines else []
