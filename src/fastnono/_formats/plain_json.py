"""Plain JSON: "rows" and "columns", and optionally givens, a goal, a palette and metadata."""

from collections.abc import Iterator, Sequence
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._formats import ipuz
from fastnono._formats.clue_text import BLOTS, read_number
from fastnono._formats.colors import Colors
from fastnono._formats.json_text import fields_of, list_of, parse, spell
from fastnono._formats.source import Source
from fastnono._model.grid import Grid
from fastnono._model.puzzle import Puzzle, fit, replaced, saved_grid

KEYS = (
    "rows",
    "columns",
    "cols",
    "content",
    "goal",
    "saved",
    "palette",
    "metadata",
    "kind",
    "title",
)


def read(source: Source) -> Iterator[Puzzle]:
    document = parse(source)
    for value in document if isinstance(document, list) else [document]:
        fields = fields_of(value, KEYS)
        if "kind" in fields and "rows" not in fields:
            yield ipuz.read_object(value)
            continue
        try:
            puzzle = _puzzle(fields)
        except TypeError as error:
            raise FormatError(str(error)) from None
        yield puzzle


def _puzzle(fields: dict[str, Any]) -> Puzzle:
    if "ver" in fields and "hor" in fields:
        raise FormatError('ambiguous: either of "ver" and "hor" may hold the rows; rename them')
    colors = Colors()
    rows = _clues(fields.pop("rows", None), '"rows"', colors)
    columns = _clues(
        fields.pop("columns" if "columns" in fields else "cols", None), '"columns"', colors
    )
    puzzle = Puzzle(rows=rows, columns=columns)
    content, palette = fields.pop("content", None), fields.pop("palette", None)
    if isinstance(palette, dict):
        palette = {read_number(key, "a colour's number"): value for key, value in palette.items()}
    if "saved" in fields:
        fields["saved"] = fit(puzzle, fields["saved"], '"saved"')
    goal, metadata = fields.pop("goal", None), fields_of(fields.pop("metadata", {}), ())
    return replaced(
        puzzle,
        givens=None if content is None else _givens(content, puzzle),
        goal=goal,
        palette=palette or colors.palette(),
        metadata=fields | metadata,
    )


def _clues(value: Any, what: str, colors: Colors) -> list[list[Any]]:
    clues = [list_of(clue, f"each clue of {what}") for clue in list_of(value, what)]
    return [[_block(block, colors) for block in clue] for clue in clues]


def _block(block: Any, colors: Colors) -> Any:
    if block == "?":
        raise FormatError(BLOTS)
    if isinstance(block, str):
        return read_number(block.strip(), "a block length")
    if isinstance(block, float) and block.is_integer():
        return int(block)
    if isinstance(block, list) and len(block) == 2 and isinstance(block[0], str):
        return block[1], colors.number(block[0])
    return block


def _swapped(cell: int) -> int:
    """ "content" has 0 for unknown and -1 for empty."""
    return -1 - cell if cell in (0, -1) else cell


def _givens(content: Any, puzzle: Puzzle) -> Grid:
    cells = list_of(content, '"content"', puzzle.width * puzzle.height)
    if strange := [cell for cell in cells if type(cell) is not int]:
        raise FormatError(f'expected a number in "content", found {show(strange[0])}')
    starts = range(0, len(cells), puzzle.width)
    return Grid([list(map(_swapped, cells[i : i + puzzle.width])) for i in starts])


def write(puzzles: Sequence[Puzzle]) -> str:
    objects = [spell(_fields(puzzle)) for puzzle in puzzles]
    return objects[0] if len(objects) == 1 else "[" + ",".join(objects) + "]\n"


def _fields(puzzle: Puzzle) -> dict[str, Any]:
    saved = saved_grid(puzzle)
    fields = {
        "metadata": {k: v for k, v in puzzle.metadata.items() if not (saved and k == "saved")},
        "palette": dict(puzzle.palette),
        "rows": puzzle.rows,
        "columns": puzzle.columns,
        "content": [_swapped(cell) for row in puzzle.givens or () for cell in row],
        "saved": list(saved or ()),
        "goal": list(puzzle.goal or ()),
    }
    return {key: value for key, value in fields.items() if value}
