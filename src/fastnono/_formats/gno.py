"""Gnonograms' .gno: sections such as [Row clues], known by their first three letters."""

from collections.abc import Iterator
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._formats.clue_text import Section, read_clue, read_size, words_of
from fastnono._formats.source import Line, Source, without_comments
from fastnono._model.grid import Grid
from fastnono._model.puzzle import Puzzle

CELLS = {"0": -1, "1": 0, "2": 1}


def read(source: Source) -> Iterator[Puzzle]:
    sections: dict[str, list[Line]] = {}
    lines: list[Line] = []
    for number, text in source.lines:
        if text.startswith("[") and text.endswith("]"):
            lines = sections.setdefault(text[1:-1].strip()[:3].lower(), [])
        else:
            lines.append((number, text))
    size = [line for line in without_comments(sections.get("dim", [])) if line[1]]
    if len(size) != 2:
        raise FormatError("expected the height and the width under [Dimensions]")
    width, height = read_size(size[1][1], size[0][1], size[0][0])
    about = zip(("title", "author", "date"), sections.get("des", ()), strict=False)
    metadata: dict[str, Any] = {key: text for key, (_, text) in about if text}
    if terms := " ".join(text for _, text in sections.get("lic", ()) if text):
        metadata["license"] = terms
    if saved := _picture(sections.get("wor", [])):
        metadata["saved"] = saved
    goal = _picture(sections.get("sol", []))
    goal = goal if goal and goal.is_complete else None
    if goal and "row" not in sections:
        yield Puzzle.from_grid(goal, metadata=metadata)
        return
    parts = [
        Section(without_comments(sections.get(name[:3], [])), count, name)
        for name, count in (("row", height), ("column", width))
    ]
    rows, columns = (list(map(read_clue, part.lines)) for part in parts)
    for part in parts:
        part.confirm(rows, columns)
    yield Puzzle(rows=rows, columns=columns, goal=goal, metadata=metadata)


def _picture(lines: list[Line]) -> Grid | None:
    """Reads a section of cells. It returns None if no cell is known."""
    rows = [(number, words_of(text)) for number, text in without_comments(lines) if text]
    for number, words in rows:
        if strange := set(words) - set(CELLS):
            raise FormatError(f"expected 0, 1 or 2, found {show(min(strange))}", line=number)
    cells = [[CELLS[word] for word in words] for _, words in rows]
    return Grid(cells) if any(cell >= 0 for row in cells for cell in row) else None
