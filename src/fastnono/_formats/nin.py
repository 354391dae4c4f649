""".nin: the width and the height, and then the clues."""

from collections.abc import Iterator, Sequence

from fastnono._formats.clue_text import format_clues
from fastnono._formats.counted import each_counted
from fastnono._formats.source import Source
from fastnono._model.puzzle import Puzzle


def read(source: Source) -> Iterator[Puzzle]:
    return (file.puzzle(file.body) for file in each_counted(source, height_first=False))


def write(puzzles: Sequence[Puzzle]) -> str:
    [puzzle] = puzzles
    return f"{puzzle.width} {puzzle.height}\n{format_clues(puzzle.rows + puzzle.columns)}"
