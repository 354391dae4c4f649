"""JSON Lines: one puzzle a line, each as plain JSON has it."""

from collections.abc import Sequence

from fastnono._base.errors import FormatError
from fastnono._formats.json_text import format_line, parse_value
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.plain_json import fields_to_write, read
from fastnono._formats.source import Source, at_line
from fastnono._model.puzzle import Puzzle

__all__ = ["read", "read_line", "write"]  # the reader of JSON takes any number of documents


def read_line(line: str | bytes, encoding: str | None = None) -> Puzzle:
    """Reads the one puzzle on one line. Its errors have no line number, which the caller knows."""
    try:
        with at_line(None):
            found = list(puzzles_in(parse_value(Source(line, encoding).text)))
    except FormatError as error:
        error.line = None
        raise
    if len(found) != 1:
        raise FormatError(f"expected one puzzle on the line, found {len(found)}")
    return found[0]


def write(puzzles: Sequence[Puzzle]) -> str:
    return "".join(format_line(fields_to_write(puzzle)) for puzzle in puzzles)
