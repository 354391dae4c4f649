""".cwd: the height and the width on a line each, and a blank line between rows and columns."""

from collections.abc import Iterator

from fastnono._formats.counted import each_counted
from fastnono._formats.source import Source, without_comments
from fastnono._model.puzzle import Puzzle


def read(source: Source) -> Iterator[Puzzle]:
    for file in each_counted(source, height_first=True):
        lines = without_comments(file.body)
        if len(lines) > file.height and not lines[file.height][1]:
            del lines[file.height]
        yield file.puzzle(lines)
