"""Reads .non: keywords and clue sections, in nonogram-db's colour dialect or in Nonny's."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from fastnono._base.errors import FormatError, InvalidInput, show
from fastnono._base.markup import from_html
from fastnono._formats.clue_text import (
    GIVENS,
    Section,
    read_bare_clues,
    read_block,
    read_clue,
    read_side,
    without_lone_zero,
    words_of,
)
from fastnono._formats.colors import Colors
from fastnono._formats.source import Line, Source, at_line, is_comment
from fastnono._formats.titles import check_title
from fastnono._model.extras import extras_for
from fastnono._model.grid import UNKNOWN_BYTE, Grid, grid_of
from fastnono._model.palette import BLACK, parse_color
from fastnono._model.puzzle import Puzzle, replaced

KEYWORD = re.compile(r"([A-Za-z][\w-]*+)\s*+[:=]?\s*+(.*)")
SIZES = {"width": "width", "height": "height", "columns": "width", "rows": "height"}
RESERVED = {*SIZES, "black", "color", "goal", "maxrule", "saved"}
FIELDS = {"author", "catalogue", "collection", "copyright", "id", "license", "maxrule", "title"}

# Any line but a comment, and then the lines below it that start with a digit.
Part = tuple[Line | None, Sequence[Line]]


def read(source: Source) -> Iterator[Puzzle]:
    if source.text.lstrip()[:15].lower().startswith(("<html", "<!doctype html")):
        raise FormatError("this is an HTML page, not a puzzle", line=1)
    if puzzle := _with_answer(source.lines):
        return iter([puzzle])
    return _puzzles_in(source.lines)


def _with_answer(lines: Sequence[Line]) -> Puzzle | None:
    """Reads a file that ends in a picture with no keyword, if that picture solves it."""
    last = next((text for _, text in reversed(lines) if text), "")
    if last.strip("#.xX_- ") or len(last) < 2:
        return None
    from fastnono._formats.answers import split_answer  # which few files need

    split = split_answer(lines)
    try:
        found = list(_puzzles_in(split[0])) if split else []
    except InvalidInput:
        return None
    is_answer = split and found == [split[1]] and not found[0].goal
    return replaced(found[0], goal=split[1].goal) if split and is_answer else None


def _puzzles_in(lines: Sequence[Line]) -> Iterator[Puzzle]:
    bundle: list[list[Part]] = [[]]
    for line, numbers in _parts_of(lines):
        if line and line[1] == "====":
            bundle.append([(None, numbers)])
        else:
            bundle[-1].append((line, numbers))
    for parts in bundle:
        if any(numbers or (line and line[1]) for line, numbers in parts):
            yield _Reader(parts).puzzle()


def _parts_of(lines: Sequence[Line]) -> Iterator[Part]:
    """Groups the lines that start with a digit, so that a section is handled at once."""
    places = [i for i, line in enumerate(lines) if not "0" <= line[1] < ":"]  # ":" follows "9"
    for place, stop in pairwise([-1, *places, len(lines)]):
        is_left_out = place < 0 or is_comment(lines[place][1])
        yield None if is_left_out else lines[place], lines[place + 1 : stop]


class _Reader:
    def __init__(self, parts: list[Part]) -> None:
        self.size: dict[str, int] = {}
        self.sections: dict[str, list[Line]] = {}  # of "rows" and "columns"
        self.labels: dict[str, Line] = {}  # what follows those keywords on their own lines
        self.pictures: dict[str, list[list[Line]]] = {"goal": [], "saved": []}
        self.givens: list[Line] = []  # that look like comments
        self.metadata: dict[str, Any] = {}
        self.texts: dict[str, list[str]] = {}  # under keywords, which beat a bare title
        self.colors, self.symbols = Colors(), {".": 0}
        self.section: list[Line] | None = None  # that is being read
        worded = [line for line, _ in parts if line and line[1]]
        numbered = next((numbers for _, numbers in parts if numbers), ())
        first = min([*worded[:1], *numbered[:1]])
        if _is_title(first[1]):
            check_title(first[1], first[0])
            self.metadata["title"], worded = first[1], worded[1:]
            parts = [(None if line is first else line, numbers) for line, numbers in parts]
        self.declare_colors([line for line in worded if line[1][:5].lower() == "color"])
        for line, numbers in parts:
            if line:
                with at_line(line[0]):
                    self.take(*line)
            if self.section is not None:
                self.section += numbers
                continue
            for number, text in numbers:
                with at_line(number):
                    self.take_stray(text)

    def declare_colors(self, lines: Sequence[Line]) -> None:
        keywords = ((number, KEYWORD.fullmatch(text)) for number, text in lines)
        declared = [(n, k[2].split()) for n, k in keywords if k and k[1].lower() == "color"]
        names = {word for _, words in declared for word in words[:3:2]}
        # Letter case counts only where it tells two colours apart.
        self.fold = str.lower if len({name.lower() for name in names}) == len(names) else str
        for number, words in declared:
            with at_line(number):
                self.declare(list(map(self.fold, words)))

    def declare(self, words: list[str]) -> None:
        value = parse_color(words[1]) if len(words) > 1 else None
        if not value:
            raise FormatError(f"expected a colour's name and value, found {show(' '.join(words))}")
        number = 0 if words[0].lower() == "background" else self.colors.number(words[0])
        if self.colors.values.setdefault(number, value) != value:
            raise FormatError(f"the colour {show(words[0])} stands twice, with different values")
        self.symbols |= dict.fromkeys(words[:3:2], number)

    def is_color(self, word: str) -> bool:
        return word == "black" or word in self.colors.numbers

    def is_remark(self, text: str) -> bool:
        """Tells whether this is a line of words that comes after all of a section's clues."""
        name = next((name for name, lines in self.sections.items() if lines is self.section), "")
        if not name or not re.match(r"[^\w\[{?-].*[A-Za-z]{2}", text):
            return False
        filled = [line for line in self.sections[name] if line[1]]
        count = self.labels.get(name, (0, ""))[1][:9]
        return len(filled) >= self.size.get(SIZES[name], int(count) if count.isdecimal() else 0)

    def is_in_picture(self) -> bool:
        return any(lines is self.section for own in self.pictures.values() for lines in own)

    def is_inline(self, name: str) -> bool:
        """Tells whether what follows `rows` or `columns` is clues, rather than their number."""
        two_numbers = r"""["'\[({ ]*+ \d++ [a-z]? [])},;/| \t]++ [\[({ ]*+ \d"""
        return name in self.labels and bool(re.match(two_numbers, self.labels[name][1], re.VERBOSE))

    def take(self, number: int, text: str) -> None:
        found = KEYWORD.fullmatch(text)
        if found and not (self.section is not None and self.is_color(self.fold(found[1]))):
            self.take_keyword(found[1].lower(), found[2], number)
        elif text.startswith("#") and not self.is_in_picture():
            self.givens.append((number, text))
        elif self.section is not None and text and self.is_remark(text):
            check_title(text)
            self.section = None
        elif self.section is not None:
            self.section.append((number, text))
        elif text:
            self.take_stray(text)

    def take_stray(self, text: str) -> None:
        """Takes a line outside any section as the title, or passes over it as a remark."""
        if not (self.size or self.sections) and re.search(r"[^\d\s,]", text):
            self.metadata.setdefault("title", text)
        elif text[0].isdigit() or not self.sections or "?" in text[:2]:
            raise FormatError(f"expected a keyword such as 'rows', found {show(text)}")
        check_title(text)

    def take_keyword(self, keyword: str, value: str, number: int) -> None:
        self.section = None
        if keyword == "cols" and self.is_inline("rows"):
            keyword = "columns"
        if keyword in ("rows", "columns"):
            if any(text for _, text in self.sections.get(keyword, ())) or self.is_inline(keyword):
                raise FormatError(f"there is a second '{keyword}' section")
            self.section = self.sections[keyword] = []
            if value:
                self.labels[keyword] = number, value
        elif keyword in SIZES:
            self.take_size(keyword, value)
        elif keyword in self.pictures:
            self.section = [(number, value)]
            self.pictures[keyword].append(self.section)
        elif names_givens(keyword, value):
            raise FormatError(f"under {show(keyword)}, {GIVENS}")
        elif keyword not in RESERVED:
            self.take_text("author" if keyword == "by" else keyword, _unquote(value))

    def take_text(self, key: str, text: str) -> None:
        """Keeps a text. A second author or remark is a further line, but a puzzle has one title."""
        earlier = self.texts.setdefault(key, [])
        if not text or text in earlier[-1:]:
            return
        if earlier and key == "title":
            raise FormatError(f"the title stands twice, as {show(earlier[0])} and {show(text)}")
        earlier.append(text)

    def take_size(self, name: str, value: str) -> None:
        if words := words_of(value):
            size = read_side(words[0], name)
            if self.size.setdefault(name, size) != size:
                raise FormatError(f"the {name} is given as both {self.size[name]} and {size}")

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

    def clues(self, sides: Sequence[Sequence[Line]]) -> list[Any]:
        """Reads the lines of the rows and of the columns."""
        if not self.colors.numbers:
            bare = list(map(read_bare_clues, sides))
            if None not in bare:
                return bare
            if not any(re.search("[A-Za-z]", text) for lines in sides for _, text in lines):
                return [list(map(read_clue, lines)) for lines in sides]
        return [list(map(self.clue, lines)) for lines in sides]

    def sides(self) -> list[Any]:
        for name in ("rows", "columns"):
            if name not in self.sections:
                raise FormatError(f"expected a '{name}' section")
        if self.is_inline("rows") or self.is_inline("columns"):
            from fastnono._formats.inline_clues import read_inline  # which few files need

            return read_inline(self.labels, self.sections, self.size, self.clues)
        for name, (number, value) in self.labels.items():
            with at_line(number):
                self.take_size(SIZES[name], value)
        sections = [
            Section(self.sections["rows"], self.size.get("height"), "row"),
            Section(self.sections["columns"], self.size.get("width"), "column"),
        ]
        sides = self.clues([section.lines for section in sections])
        for section in sections:
            section.confirm(*sides)
        return sides

    def picture(self, keyword: str, lines: Sequence[Line], width: int, height: int) -> Grid:
        text = self.fold("".join("".join(text for _, text in lines).replace('"', "").split()))
        if len(text) != width * height:
            raise FormatError(
                f"expected {width * height} cells in '{keyword}', found {len(text)}",
                line=lines[0][0],
            )
        numbers = self.colors.numbers | self.symbols | {"0": 0, "?": UNKNOWN_BYTE}
        cells = {ord(symbol): numbers.get(symbol, numbers.get("black", 1)) for symbol in set(text)}
        return grid_of(text.translate(cells).encode("latin-1"), width)

    def puzzle(self) -> Puzzle:
        rows, columns = self.sides()
        if self.givens:
            number, text = self.givens[0]
            raise FormatError(f"in {show(text)}, {GIVENS}", line=number)
        goals, games = (
            [self.picture(keyword, lines, len(columns), len(rows)) for lines in pictures]
            for keyword, pictures in self.pictures.items()
        )
        texts = self.metadata | {key: "\n".join(own) for key, own in self.texts.items()}
        return Puzzle(
            rows=rows,
            columns=columns,
            goal=goals[0] if goals else None,
            palette=self.colors.palette(),
            metadata=texts | extras_for(goals, games) | self.colors.worded_names(),
        )


def names_givens(keyword: str, value: str) -> bool:
    """Tells whether a keyword's value is given cells. Words in quotes are only a text field."""
    if "?" in value and keyword in ("board", "content", "fixed", "hints", "preset", "start"):
        return bool(re.fullmatch(r'"?[01#.?/ ]++"?', value) and value.strip('"? '))
    if not keyword.startswith(("given", "init", "pre", "known")):
        return False
    if not re.fullmatch(r"givens?|init\w*|pre-?filled|known", keyword):
        return False
    return value[:1] != '"' or bool(re.fullmatch(r'"(?:[01#.?/ ]*+|\S*\?\S*)"', value))


def _is_title(text: str) -> bool:
    """Tells whether a first line such as "By the sea" only happens to start like a keyword."""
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
        value = re.sub(r'\\(["\\])', r"\1", value[1:-1]) if "\\" in value else value[1:-1]
    return from_html(value)
