"""What the formats with a whole puzzle on each line share."""

import re
from collections.abc import Callable, Iterator

from fastnono._base.errors import FormatError, show
from fastnono._formats.source import Source, at_line, without_comments
from fastnono._formats.titles import split_title
from fastnono._model.puzzle import Puzzle, replaced


def read_each_line(
    source: Source, pattern: re.Pattern[str], what: str, parse: Callable[[re.Match[str]], Puzzle]
) -> Iterator[Puzzle]:
    lines = [line for line in without_comments(source.lines) if line[1]]
    metadata, body = split_title(lines, pattern.search)
    for number, text in body or lines:
        with at_line(number):
            found = pattern.search(text)
            if not found:
                raise FormatError(f"expected {what}, found {show(text)}")
            puzzle = parse(found)
        yield replaced(puzzle, metadata=metadata) if metadata else puzzle
