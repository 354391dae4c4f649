""".mk: the height and the width, and then the clues, with a "#" between rows and columns."""

from collections.abc import Iterator, Sequence

from fastnono._base.errors import FormatError
from fastnono._formats.clue_text import format_clues
from fastnono._formats.counted import each_counted
from fastnono._formats.source import Source
from fastnono._model.puzzle import Puzzle


def read(source: Source) -> Iterator[Puzzle]:
    for file in each_counted(source, height_first=True):
        if not file.has_separator():
            raise FormatError(f"expected a line '#' after the {file.height} row clues")
        yield file.puzzle(file.body)


def write(puzzles: Sequence[Puzzle]) -> str:
    [puzzle] = puzzles
    rows, columns = format_clues(puzzle.rows), format_clues(puzzle.columns)
    return f"{puzzle.height} {puzzle.width}\n{rows}#\n{columns}"
