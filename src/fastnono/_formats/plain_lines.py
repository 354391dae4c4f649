"""Sorts the lines of a typed file into sizes, labels, dividers and clues.

It passes over a title, comments and an answer, and refuses what may be anything else.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_SIDE
from fastnono._formats.clue_text import (
    BLOTS,
    COLOR,
    GIVENS,
    check_width,
    read_side,
    with_whole_numbers,
    words_of,
)
from fastnono._formats.color_names import BASIC
from fastnono._formats.source import Line, WrongSyntax, at_line, is_row_of_givens
from fastnono._formats.titles import check_title

LABEL = re.compile(  # such as "# Row clues (5):" or "topNumbers"
    r"""(?ix) [\W_]*+
    (?: (rows?|side|left) | col(?:umn)?s? | top )
    (?: [ _-]?+ (?:clues?|hints?|numbers|rules|constraints) )?+
    [\W_]*+ (\d*+) \W*+                                  # their number
    """
)
NUMBERED = re.compile(
    r"""(?ix) [-*\s]*+
    (?: (?: (row|r) | col(?:umn)? | c ) \s*+ (\d++) \s*+ [:=)]     # Row 3:
      | (\d++) (?: [:)] | \.\s )                                   # 3.
    ) (.*)                                                         # the clue
    """
)
NAMED_SIZE = re.compile(r"(?i)\b(width|height)\W*+(\d++)")
PRODUCT = re.compile(
    r"""(?ix) (?: (?:size|dimensions?) \W*+ )? (\d++) \s*+ [x\u00d7] \s*+ (\d++)    # 10x15
    | size \W*+ (\d.*)                                                              # Size: 10 15
    """
)
NEW_PUZZLE = re.compile(r"(?i)(?:grid|puzzle)\b\W*+(.*)")
ANSWER = re.compile(r"(?i)\W*+(?:answer|solution|solved|goal|output|result)\b[\w ]{,12}\W*")
BOARD = re.compile(r"(?i)\W*+(?:init|board|given|known|pre-?fill|fixed|start)[\w ]{,14}\W*")
CELLS = re.compile(
    r"""(?x) [\d ]*+ (?=.*[.?_]) [.?_\#*xX\s|]{2,}     # .##.? and perhaps a clue before it
    | \d [\d ]*+ \# (?: [ ]++ [\#.?a-z] )*+            # 2 1 # # . # as `render` prints it
    """
)
COLORED_BLOCK = re.compile(
    r"""(?ix) \#[0-9a-f]{6}\b                              # a colour's value
    | ^ [\[({ ]*+ (?: \d++ [ ,]++ )*+ \d++ [:/]?[a-z]\b    # 2r, 2:r or 2/r, after any bare blocks
    """
)
CODE = re.compile(
    r"""(?x) [;{}=]
    | \w\(             # a call
    | \d \W*+ \d       # more than one digit
    """
)
COMMENT_STARTS = ("#", "*", "//", ";", "%")


class Numbers(NamedTuple):
    line: int
    values: tuple[int, ...] | None  # None for a blank line
    divider: str = ""  # the line between this one and the one before, if any
    text: str = ""


Run = Sequence[Numbers]


@dataclass
class Sheet:
    """The lines of one puzzle."""

    title: str = ""
    size: tuple[int, ...] = ()  # in an unknown order
    counts: dict[str, int] = field(default_factory=dict)  # of "rows" and of "columns"
    runs: dict[str, list[Numbers]] = field(default_factory=lambda: {"": []})  # by their label
    leading: list[Numbers] = field(default_factory=list)  # the blank lines that start the file
    hashes: list[int] = field(default_factory=list)  # the lines among the clues that are a lone #
    above: list[Line] = field(default_factory=list)  # the title, and any other words above
    heading: str = ""  # of the section of no clues that ends it, such as "# answer"

    def has_labels(self) -> bool:
        return len(self.runs) > 1

    def has_numbers(self) -> bool:
        return any(line.values is not None for run in self.runs.values() for line in run)

    def picture_width(self) -> int:
        """Returns the width if the sheet is nothing but even rows of 0 and 1, and else 0."""
        rows = [re.sub(r"[\s,;]", "", line.text) for line in self.runs[""] if line.text]
        is_bare = not (self.has_labels() or self.size or self.counts)
        is_even = len(set(map(len, rows))) == 1 and set("".join(rows)) <= {"0", "1"}
        return len(rows[0]) if is_bare and is_even else 0

    def blanks_may_be_clues(self) -> bool:
        """Tells whether a lone # parts the sides, and no empty clue is written in another way."""
        values = [line.values for line in self.runs[""]]
        is_double_spaced = len(values) > 10 and all(None in pair for pair in pairwise(values))
        is_double_spaced &= values.count(None) <= len(values) // 2 + 1
        return len(self.hashes) == 1 and not is_double_spaced and not {(), (0,)} & set(values)


def filled(run: Run) -> list[Numbers]:
    return [line for line in run if line.values is not None]


def marks(run: Run) -> list[int]:
    """Lists the places, among the clues, of those that come after a divider or a blank line."""
    blanks = {line.line for line in run if line.values is None}
    lines = enumerate(filled(run))
    return [i for i, line in lines if i and (line.divider or line.line - 1 in blanks)]


def _pairs_with_colors(text: str) -> bool:
    """Tells whether a line is lengths and colours in any syntax, such as `R,2,B,1` or `2 red`."""
    words = re.findall(r"[^\W\d]++", text.lower())
    has_enough_lengths = 0 < len(words) <= len(re.findall(r"\d++", text))
    longest = 1 if len(words) == 1 else 2  # "No 5" is a title
    return has_enough_lengths and all(len(word) <= longest or word in BASIC for word in words)


def numbers_in(text: str) -> tuple[int, ...] | None:
    check_width(text)
    words = words_of(re.sub(r"[][(){}]|;$", " ", text))
    if all(word.isascii() and word.isdecimal() and len(word) < 19 for word in words):
        return tuple(map(int, words)) if words or text[0] in "[({" else None
    if all(word == "?" or word.isdecimal() for word in words) and "?" in words:
        raise FormatError(BLOTS)
    if text[0] in "[({" and all(word.replace(".", "", 1).isdecimal() for word in words):
        raise FormatError(f"expected whole numbers of a usual size, found {show(text)}")
    return None


def sheets_in(lines: Sequence[Line]) -> Iterator[Sheet]:
    sorter = _Sorter()
    for number, text in lines:
        starts_again = (label := LABEL.fullmatch(text)) and not label[2]
        if (starts_again or NEW_PUZZLE.match(text)) and sorter.is_complete():
            yield sorter.finish()
            sorter = _Sorter()
        with at_line(number):
            for piece in _pieces(text):
                sorter.take(number, piece)
    if not sorter.sheet.has_numbers():
        raise WrongSyntax("found no clues")
    yield sorter.finish()


def _pieces(text: str) -> Iterator[str]:
    """Takes nested lists apart into their innermost ones, and dividers for the other brackets."""
    if re.fullmatch(r"[][(){}\d\s,;.eE+]++", text):
        text = with_whole_numbers(text)
        if text[0] in "[({":
            text = re.sub(r"(?<=\d)\.(?!\d)", "", text)  # as NumPy prints 2.0
    if not re.fullmatch(r"[][(){}\d\s,;]++", text) or not re.search(r"[][(){}]", text):
        yield text
        return
    for found in re.finditer(r"[\[({][\d\s,]*+[])}]|[][(){}]|\d[\d\s,]*+", text):
        yield "|" if found[0] in set("[](){}") else found[0]


class _Sorter:
    def __init__(self) -> None:
        self.sheet, self.divider = Sheet(), ""
        self.run = self.sheet.runs[""]
        self.is_started = False
        self.signs: set[str] = set()  # in the section under the sheet's heading
        self.last_numbers: dict[str, int] = {}  # of numbered lines, by their label

    def is_complete(self) -> bool:
        runs = [self.sheet.runs.get(name, ()) for name in ("rows", "columns")]
        return all(any(line.values is not None for line in run) for run in runs)

    def finish(self) -> Sheet:
        """Returns the sheet. A lone label is a remark that starts it, or else parts its sides."""
        if not self.signs and re.fullmatch(r"(?i)givens\W*+", self.sheet.heading):
            raise FormatError(f"{show(self.sheet.heading)} is there but empty; leave it out")
        runs = self.sheet.runs
        has_clues_before = any(line.values is not None for line in runs[""])
        if len(runs) == 2 and has_clues_before:
            runs["columns" if "rows" in runs else "rows"], runs[""] = runs[""], []
        elif len(runs) == 2 and "rows" in runs and not self.last_numbers:
            runs[""] = runs.pop("rows")
        return self.sheet

    def take(self, number: int, text: str) -> None:
        sheet, numbered = self.sheet, NUMBERED.fullmatch(text)
        if len(self.run) > 5 * MAX_SIDE:
            raise WrongSyntax(f"there are more clues than a grid of {MAX_SIDE} cells a side has")
        if numbered and not self.sheet.heading and (numbered[4].strip() or self.last_numbers):
            self.take_numbered(number, numbered)
        elif label := LABEL.fullmatch(text):
            self.take_label("rows" if label[1] else "columns", label[2])
        elif self.is_started and (ANSWER.fullmatch(text) or BOARD.fullmatch(text)):
            if re.search(r"[:=]\s*+[#.?]", text):  # the cells are on the heading's own line
                check_title(text)
            self.sheet.heading, self.signs = text, set()
        elif self.sheet.heading:
            self.signs |= set(re.findall(r"[^\s,;|\[\](){}]", text))
            if len(self.signs) > 1 and not ANSWER.fullmatch(self.sheet.heading):
                raise FormatError(f"under {show(self.sheet.heading)}, {GIVENS}")
        elif not text:
            if self.is_started or sheet.size:
                self.run.append(Numbers(number, None))
            elif number == len(sheet.leading) + 1:
                sheet.leading.append(Numbers(number, None))
        elif COLORED_BLOCK.search(text) and (self.is_started or "#" in text[1:]):
            raise FormatError(f"{show(text)} {COLOR}")
        elif re.fullmatch(r"[-&#=_|/*]++", text):
            self.divider = "&" if "&" in (text, self.divider) else text
            if text == "#" and self.is_started:
                sheet.hashes.append(number)
        elif is_row_of_givens(text) or (
            self.is_started and CELLS.fullmatch(text) and text != "..."
        ):
            raise FormatError(f"in {show(text)}, {GIVENS}")
        elif text.startswith(COMMENT_STARTS):
            if text[0] == "*" and not self.is_started:
                check_title(text)
                sheet.title = sheet.title or text.strip("* ")
        elif (values := numbers_in(text)) is not None:
            self.run.append(Numbers(number, values, self.divider, text))
            self.is_started, self.divider = True, ""
        else:
            check_title(text)
            if not self.take_size(text):
                self.take_text(number, text)

    def take_label(self, name: str, count: str) -> None:
        if count:
            self.sheet.counts[name] = read_side(count, f"number of {name}")
        if any(line.values is not None for line in self.sheet.runs.get(name, ())):
            raise FormatError(f"there is a second section of {name}")
        self.run = self.sheet.runs[name] = []
        self.is_started, self.sheet.heading = True, ""

    def take_numbered(self, number: int, found: re.Match[str]) -> None:
        """Takes a line such as `Row 3: 1 2`, or `3: 1 2` under a label."""
        name = next(name for name, run in self.sheet.runs.items() if run is self.run)
        if found[2] and (own := "rows" if found[1] else "columns") != name:
            name = own
            self.take_label(name, "")
        place, last = int((found[2] or found[3])[:9]), self.last_numbers.get(name)
        clue = found[4].strip()
        values = numbers_in(clue) if clue.lower() not in ("", "-", "none", "empty") else ()
        if values is None and _pairs_with_colors(clue):
            raise FormatError(f"{show(clue)} {COLOR}")
        if values is None or not name or place not in ((0, 1) if last is None else (last + 1,)):
            raise FormatError(f"expected the next numbered clue, found {show(found[0])}")
        self.last_numbers[name] = place
        self.run[:] = [line for line in self.run if line.values is not None]
        self.run.append(Numbers(number, values))

    def take_size(self, text: str) -> bool:
        for name, side in NAMED_SIZE.findall(text):
            lines = "columns" if name.lower() == "width" else "rows"
            self.sheet.counts[lines] = read_side(side, name.lower())
        if product := PRODUCT.fullmatch(text):
            sides = product.groups()[:2] if product[1] else re.findall(r"\d+", product[3])
            self.sheet.size = tuple(read_side(side, "size") for side in sides)
        return bool(product or NAMED_SIZE.search(text))

    def take_text(self, number: int, text: str) -> None:
        """Takes words as a title or, among the clues, as a divider."""
        has_colors_above = any(_pairs_with_colors(other) for _, other in self.sheet.above[-1:])
        if _pairs_with_colors(text) and (self.is_started or has_colors_above):
            raise FormatError(f"{show(text)} seems to pair lengths with colours; for that use JSON")
        if self.is_started and (re.match(r"[-\[({ ]*+\d", text) or CODE.search(text)):
            raise FormatError(f"expected a clue, found {text[:40]!r}")
        if self.is_started:
            self.divider = self.divider or text
        elif re.search(r"[;{]$|\w\(.*\):?$", text):
            raise WrongSyntax(f"expected a title or a clue, found code: {text[:40]!r}")
        else:
            named = NEW_PUZZLE.fullmatch(text)
            title = named[1] if named and text.startswith("GRID") else text
            self.sheet.title = self.sheet.title or title
            self.sheet.above.append((number, text))
