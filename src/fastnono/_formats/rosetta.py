"""Rosetta Code's letters: a line of row clues and one of column clues, A for 1 to Z for 26."""

import re
from collections.abc import Iterator

from fastnono._base.errors import FormatError, show
from fastnono._formats.source import (
    Line,
    Source,
    WrongSyntax,
    at_line,
    without_comments,
)
from fastnono._formats.titles import check_title, split_title
from fastnono._model.puzzle import Puzzle

CLUES = re.compile(r"(?:[A-Z]++|0)(?:\s++(?:[A-Z]++|0))*+")


def read(source: Source) -> Iterator[Puzzle]:
    lines = [line for line in without_comments(source.lines) if line[1]]
    capitals = [text for _, text in lines if CLUES.fullmatch(text) and text != "0"]
    if source.is_guessed and len(capitals) < 2:
        raise WrongSyntax("expected lines of capitals")
    if not any(CLUES.fullmatch(text) for _, text in lines):
        lines = [(number, text.upper()) for number, text in lines]
    if source.is_guessed and any(re.fullmatch(r"[1-9][\d\s,]*+", text) for _, text in lines):
        raise WrongSyntax("expected letters, found numbers")
    metadata, body = split_title(lines, CLUES.fullmatch)
    pair: list[Line] = []
    for number, text in body:
        if not pair and not CLUES.fullmatch(text) and re.search("[a-z]{2}|^[^A-Za-z0]", text):
            check_title(text, number)
            metadata = {"title": text}  # of the next puzzle
            continue
        pair.append((number, text))
        if len(pair) == 2:
            with at_line(pair[0][0]):
                puzzle = Puzzle(rows=_clues(pair[0]), columns=_clues(pair[1]), metadata=metadata)
            yield puzzle
            pair = []
    if pair:
        _clues(pair[0])
        raise FormatError(
            "expected two lines for each puzzle, the row clues and the column clues",
            line=pair[0][0],
        )


def _clues(line: Line) -> list[list[int]]:
    number, text = line
    if not CLUES.fullmatch(text):
        raise FormatError(f"expected words of capitals, found {show(text)}", line=number)
    return [[ord(letter) - 64 for letter in word.strip("0")] for word in text.split()]
