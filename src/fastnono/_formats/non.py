""".non: keywords and clue sections, in nonogram-db's colour dialect or in Nonny's."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._base.markup import from_html
from fastnono._formats.clue_text import (
    GIVENS,
    Section,
    read_block,
    read_clue,
    read_side,
    spell_clues,
    without_lone_zero,
    words_of,
)
from fastnono._formats.colors import Colors, palette_to_write
from fastnono._formats.source import Line, Source, at_line, without_comments
from fastnono._model.grid import UNKNOWN_BYTE, Grid, cells_of, grid_of
from fastnono._model.palette import BLACK, WHITE, parse_color
from fastnono._model.puzzle import Puzzle, saved_grid
from fastnono._native.core import pairs_of

KEYWORD = re.compile(r"([A-Za-z][\w-]*+)\s*+[:=]?\s*+(.*)")
SIZES = {"width": "width", "height": "height", "columns": "width", "rows": "height"}
RESERVED = {*SIZES, "black", "color", "goal", "maxrule", "saved"}
FIELDS = {"author", "catalogue", "collection", "copyright", "id", "license", "maxrule", "title"}


def read(source: Source) -> Iterator[Puzzle]:
    if re.match(r"(?i)\s*<(!doctype )?html", source.text):
        raise FormatError("this is an HTML page, not a puzzle", line=1)
    lines = without_comments(source.lines)
    breaks = [i for i, (_, text) in enumerate(lines) if text == "===="]
    for start, stop in pairwise([-1, *breaks, len(lines)]):
        if any(text for _, text in lines[start + 1 : stop]):
            yield _Reader(lines[start + 1 : stop]).puzzle()


class _Reader:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.size: dict[str, int] = {}
        self.sections: dict[str, list[Line]] = {}
        self.metadata: dict[str, Any] = {}
        self.colors, self.symbols = Colors(), {".": 0}
        first = next(i for i, (_, text) in enumerate(lines) if text)
        if _is_title(lines[first][1]):
            self.metadata["title"], lines = lines[first][1], lines[first + 1 :]
        keywords = ((number, KEYWORD.fullmatch(text)) for number, text in lines)
        declared = [(n, k[2].split()) for n, k in keywords if k and k[1].lower() == "color"]
        names = {word for _, words in declared for word in words[:3:2]}
        # Letter case counts only where it tells two colours apart.
        self.fold = str.lower if len({name.lower() for name in names}) == len(names) else str
        for number, words in declared:
            with at_line(number):
                self.declare(list(map(self.fold, words)))
        self.section: list[Line] | None = None
        for number, text in lines:
            with at_line(number):
                self.take(number, text)

    def declare(self, words: list[str]) -> None:
        value = parse_color(words[1]) if len(words) > 1 else None
        if not value:
            raise FormatError(f"expected a colour's name and value, found {show(' '.join(words))}")
        if words[0].lower() == "background":
            self.colors.values[0], number = value, 0
        else:
            number = self.colors.number(words[0], value)
        self.symbols |= dict.fromkeys(words[:3:2], number)

    def is_color(self, word: str) -> bool:
        return word == "black" or word in self.colors.numbers

    def is_remark(self, text: str) -> bool:
        """Whether a line of words comes after all of a section's clues."""
        name = next((name for name, lines in self.sections.items() if lines is self.section), "")
        if name not in SIZES or not re.match(r"[^\w\[{?-].*[A-Za-z]{2}", text):
            return False
        return sum(bool(text) for _, text in self.sections[name]) >= self.size.get(SIZES[name], 0)

    def take(self, number: int, text: str) -> None:
        found = KEYWORD.fullmatch(text)
        keyword = found[1].lower() if found else ""
        if found and not (self.section is not None and self.is_color(self.fold(found[1]))):
            self.take_keyword(keyword, found[2], number)
        elif self.section is not None and self.is_remark(text):
            self.section = None
        elif self.section is not None:
            self.section.append((number, text))
        elif text and not (self.size or self.sections) and re.search(r"[^\d\s,]", text):
            self.metadata.setdefault("title", text)
        elif text and (text[0].isdigit() or not self.sections or "?" in text[:2]):
            raise FormatError(f"expected a keyword such as 'rows', found {show(text)}")

    def take_keyword(self, keyword: str, value: str, number: int) -> None:
        self.section = None
        if re.fullmatch(r"givens?|init\w*|pre-?filled|known", keyword) and value[:1] != '"':
            raise FormatError(f"under {show(keyword)}, {GIVENS}")
        if keyword in SIZES and (words := words_of(value)):
            name = SIZES[keyword]
            size = read_side(words[0], name)
            if self.size.setdefault(name, size) != size:
                raise FormatError(f"the {name} is given as both {self.size[name]} and {size}")
        if keyword in ("rows", "columns"):
            if any(text for _, text in self.sections.get(keyword, ())):
                raise FormatError(f"there is a second '{keyword}' section")
            self.section = self.sections[keyword] = []
        elif keyword in ("goal", "saved"):
            self.section = [(number, value)]
            self.sections.setdefault(keyword, self.section)
        elif keyword not in RESERVED:
            self.metadata["author" if keyword == "by" else keyword] = _unquote(value)

    def clue(self, line: Line) -> Any:
        number, text = line
        blocks, color = [], "black"
        for word in words_of(self.fold(text).replace(":", " ")):
            if self.is_color(word):
                color = word
                continue
            found = re.fullmatch(r"(\d++)(\D?)\D*", word)
            size = read_block(found[1] if found else word, number)
            name = found[2] if found and (found[2].isalpha() or self.is_color(found[2])) else color
            blocks.append(
                (size, size and self.colors.number(name, BLACK if name == "black" else ""))
            )
        return without_lone_zero(blocks, [size for size, _ in blocks], number)

    def picture(self, keyword: str, width: int, height: int) -> Grid | None:
        if keyword not in self.sections:
            return None
        lines = self.sections[keyword]
        text = self.fold(re.sub(r'[\s"]+', "", "".join(text for _, text in lines)))
        if len(text) != width * height:
            raise FormatError(
                f"expected {width * height} cells in '{keyword}', found {len(text)}",
                line=lines[0][0],
            )
        numbers = self.colors.numbers | self.symbols | {"0": 0, "?": UNKNOWN_BYTE}
        cells = {ord(symbol): numbers.get(symbol, numbers.get("black", 1)) for symbol in set(text)}
        return grid_of(text.translate(cells).encode("latin-1"), width)

    def puzzle(self) -> Puzzle:
        for name in ("rows", "columns"):
            if name not in self.sections:
                raise FormatError(f"expected a '{name}' section")
        sections = [
            Section(self.sections[f"{name}s"], self.size.get(SIZES[f"{name}s"]), name)
            for name in ("row", "column")
        ]
        plain = not any(re.search("[A-Za-z]", text) for s in sections for _, text in s.lines)
        read = read_clue if plain and not self.colors.numbers else self.clue
        rows, columns = ([read(line) for line in section.lines] for section in sections)
        for section in sections:
            section.confirm(rows, columns)
        if saved := self.picture("saved", len(columns), len(rows)):
            self.metadata["saved"] = saved
        goal = self.picture("goal", len(columns), len(rows))
        palette = self.colors.palette()
        return Puzzle(
            rows=rows, columns=columns, goal=goal, palette=palette, metadata=self.metadata
        )


def _is_title(text: str) -> bool:
    """Whether a first line such as "By the sea" only happens to start like a keyword."""
    found = KEYWORD.fullmatch(text)
    if not found or found[1].islower() or re.match(r'[\w-]++\s*+[:="]', text):
        return False
    keyword, words = found[1].lower(), words_of(found[2].replace("#", ""))
    if keyword in SIZES:
        return bool(words) and not words[0].isdecimal()
    if keyword == "color":
        return len(words) < 2 or not parse_color(words[1])
    if keyword in ("goal", "saved"):
        return not re.fullmatch(r"[\d\s.#?]*", found[2])
    return keyword not in FIELDS and not (keyword == "by" and found[1].isupper())


def _unquote(value: str) -> str:
    if len(value) > 1 and value[0] == value[-1] == '"':
        value = re.sub(r'\\(["\\])', r"\1", value[1:-1])
    return from_html(value)


def _quote(value: str) -> str:
    from html import escape

    escaped = escape(value, quote=False).replace('"', "&quot;")
    return '"' + re.sub(r"[\\\0-\x1f\x7f]", lambda found: f"&#{ord(found[0])};", escaped) + '"'


def write(puzzles: Sequence[Puzzle]) -> str:
    return "====\n".join(map(_spell, puzzles))


def _spell(puzzle: Puzzle) -> str:
    background, *colors = palette_to_write(puzzle)
    if len(colors) > len(ascii_lowercase):
        raise FormatError(f"the non format holds 26 colours, not {len(colors)}")
    letters = "" if colors == [BLACK] else ascii_lowercase
    lines = [
        f"{'by' if key == 'author' else key} {_quote(value)}"
        for key, value in puzzle.metadata.items()
        if isinstance(value, str) and re.fullmatch(r"[A-Za-z][\w-]*", key)
        if key.lower() not in RESERVED
    ]
    if background != WHITE:
        lines.append(f"color background {background}")
    lines += [f"color {letter} {value}" for letter, value in zip(letters, colors, strict=False)]
    lines += [f"width {puzzle.width}", f"height {puzzle.height}", ""]
    for name, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        words = ([f"{size}{letters[n - 1 : n]}" for size, n in pairs_of(clue)] for clue in clues)
        lines += [name, spell_clues(words, ",")]
    symbols = dict(enumerate("0" + (letters or "1"))) | {UNKNOWN_BYTE: "?"}
    for name, grid in (("saved", saved_grid(puzzle)), ("goal", puzzle.goal)):
        if grid:
            lines.append(f'{name} "{cells_of(grid).decode("latin-1").translate(symbols)}"')
    return "\n".join(lines).rstrip() + "\n"
