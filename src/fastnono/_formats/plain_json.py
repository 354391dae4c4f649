"""Plain JSON: "rows" and "columns", and optionally givens, a goal, a palette and metadata."""

from collections.abc import Iterator, Sequence
from typing import Any

from fastnono._formats.json_text import documents_in, format_object
from fastnono._formats.mapping import puzzles_in, swapped
from fastnono._formats.source import Source, at_line
from fastnono._model.puzzle import Puzzle, saved_grid


def read(source: Source) -> Iterator[Puzzle]:
    for number, document in documents_in(source):
        with at_line(number):
            yield from puzzles_in(document)


def write(puzzles: Sequence[Puzzle]) -> str:
    objects = [format_object(fields_to_write(puzzle)) for puzzle in puzzles]
    return objects[0] if len(objects) == 1 else "[" + ",".join(objects) + "]\n"


def fields_to_write(puzzle: Puzzle) -> dict[str, Any]:
    saved = saved_grid(puzzle)
    fields = {
        "metadata": {k: v for k, v in puzzle.metadata.items() if not (saved and k == "saved")},
        "palette": dict(puzzle.palette),
        "rows": puzzle.rows,
        "columns": puzzle.columns,
        "content": [swapped(cell) for row in puzzle.givens or () for cell in row],
        "saved": list(saved or ()),
        "goal": list(puzzle.goal or ()),
    }
    return {key: value for key, value in fields.items() if value}
