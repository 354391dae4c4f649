"""Sorts the lines of a typed file into sizes, labels, dividers and clues."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fastnono._base.errors import FormatError
from fastnono._formats.clue_text import BLOTS, read_side, words_of
from fastnono._formats.source import Line, at_line

LABEL = re.compile(
    r"(?i)[\W_]*+(?:(rows?|side|left)|col(?:umn)?s?|top)"
    r"(?:[ _-]?+(?:clues?|hints?|numbers|rules|constraints))?+[\W_]*+(\d*+)\W*+"
)
NAMED_SIZE = re.compile(r"(?i)\b(width|height)\W*+(\d++)")
PRODUCT = re.compile(
    r"(?i)(?:(?:size|dimensions?)\W*+)?(\d++)\s*+[x\u00d7]\s*+(\d++)|size\W*+(\d.*)"
)
NEW_PUZZLE = re.compile(r"(?i)(?:grid|puzzle)\b\W*+(.*)")
NO_CLUES = re.compile(
    r"(?i)\W*+(?:init\w*|board|answer|solution|solved|goal|output|result)\b[\w ]{,12}\W*"
)
COMMENT_STARTS = ("#", "*", "//", ";", "%")


class Numbers(NamedTuple):
    line: int
    values: tuple[int, ...] | None  # None for a blank line
    divider: str = ""  # the line between this one and the one before, if any


@dataclass
class Sheet:
    """The lines of one puzzle."""

    title: str = ""
    size: tuple[int, ...] = ()  # in an unknown order
    counts: dict[str, int] = field(default_factory=dict)  # of "rows" and of "columns"
    runs: dict[str, list[Numbers]] = field(default_factory=lambda: {"": []})  # by their label

    def has_numbers(self) -> bool:
        return any(line.values is not None for run in self.runs.values() for line in run)


def numbers_in(text: str) -> tuple[int, ...] | None:
    words = words_of(re.sub(r"[][(){}]|;$", " ", text))
    if all(word.isascii() and word.isdecimal() and len(word) < 19 for word in words):
        return tuple(map(int, words)) if words or text[0] in "[({" else None
    if all(word == "?" or word.isdecimal() for word in words) and "?" in words:
        raise FormatError(BLOTS)
    return None


def sheets_in(lines: Sequence[Line]) -> Iterator[Sheet]:
    sorter = _Sorter()
    for number, text in lines:
        label = LABEL.fullmatch(text)
        is_again = label and not label[2] and sorter.is_complete()
        if is_again or (NEW_PUZZLE.match(text) and sorter.is_complete()):
            yield sorter.sheet
            sorter = _Sorter()
        with at_line(number):
            sorter.take(number, text, label)
    if sorter.sheet.has_numbers():
        yield sorter.sheet


class _Sorter:
    def __init__(self) -> None:
        self.sheet, self.divider = Sheet(), ""
        self.run: list[Numbers] | None = self.sheet.runs[""]  # None in a section of no clues
        self.is_started = False

    def is_complete(self) -> bool:
        runs = [self.sheet.runs.get(name, ()) for name in ("rows", "columns")]
        return all(any(line.values is not None for line in run) for run in runs)

    def take(self, number: int, text: str, label: re.Match[str] | None) -> None:
        sheet = self.sheet
        if label:
            self.take_label("rows" if label[1] else "columns", label[2])
        elif self.run is None:
            return
        elif not text:
            self.run += [Numbers(number, None)] * (self.is_started or bool(sheet.size))
        elif self.is_started and NO_CLUES.fullmatch(text):
            self.run = None
        elif re.fullmatch(r"[-&#=_|/*]++", text):
            self.divider = "&" if "&" in (text, self.divider) else text
        elif text.startswith(COMMENT_STARTS):
            if text[0] == "*" and not self.is_started:
                sheet.title = sheet.title or text.strip("* ")
        elif (values := numbers_in(text)) is not None:
            self.run.append(Numbers(number, values, self.divider))
            self.is_started, self.divider = True, ""
        elif not self.take_size(text):
            self.take_text(text)

    def take_label(self, name: str, count: str) -> None:
        if count:
            self.sheet.counts[name] = read_side(count, f"number of {name}")
        if any(line.values is not None for line in self.sheet.runs.get(name, ())):
            raise FormatError(f"there is a second section of {name}")
        self.run = self.sheet.runs[name] = []
        self.is_started = True

    def take_size(self, text: str) -> bool:
        for name, side in NAMED_SIZE.findall(text):
            lines = "columns" if name.lower() == "width" else "rows"
            self.sheet.counts[lines] = read_side(side, name.lower())
        if product := PRODUCT.fullmatch(text):
            sides = product.groups()[:2] if product[1] else re.findall(r"\d+", product[3])
            self.sheet.size = tuple(read_side(side, "size") for side in sides)
        return bool(product or NAMED_SIZE.search(text))

    def take_text(self, text: str) -> None:
        """A line that starts like a clue is never passed over."""
        if self.is_started and re.match(r"[-\[({ ]*+\d", text):
            raise FormatError(f"expected a clue, found {text[:40]!r}")
        if self.is_started:
            self.divider = self.divider or text
        elif not self.sheet.title:
            named = NEW_PUZZLE.fullmatch(text)
            self.sheet.title = named[1] if named and text.startswith("GRID") else text
