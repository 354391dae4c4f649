"""All of a side's clues on the line of its keyword, as pyNonogram has them: `rows:3 2,1 4`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from fastnono._base.errors import FormatError
from fastnono._formats.readings import Offer, Reading, choose
from fastnono._formats.source import Line
from fastnono._model.puzzle import Puzzle

SIDES = {"rows": "height", "columns": "width"}


def read_inline(
    labels: Mapping[str, Line],
    sections: Mapping[str, Sequence[Line]],
    size: Mapping[str, int],
    read_clues: Callable[[list[list[Line]]], list[Any]],
) -> list[Any]:
    """Returns the rows and the columns. `labels` has what follows each side's keyword."""
    for name in SIDES:
        if name not in labels or any(text for _, text in sections[name]):
            raise FormatError(
                "expected the clues either all on the lines of 'rows' and 'columns', or all below",
                line=min(labels.values())[0],
            )
    ways = list(_separators(" ".join(text for _, text in labels.values())))
    offers: list[Offer] = []
    for between, manner in ways:
        try:
            sides = [_split(labels[name], between, name, size) for name in SIDES]
            rows, columns = read_clues(sides)
        except FormatError as error:
            offers.append(error)
            continue
        # The likeliest way stands even if it makes an impossible puzzle, unless another is sound.
        is_explicit = not offers and (len(ways) == 1 or len(size) == 2)
        puzzle = Puzzle(rows=rows, columns=columns)
        offers.append(Reading([puzzle], "non", is_explicit=is_explicit, manner=manner))
    [puzzle] = choose(offers).puzzles
    return [puzzle.rows, puzzle.columns]


def _separators(text: str) -> Iterator[tuple[str, str]]:
    """Yields the patterns that may part the clues, the likeliest first, each with its words."""
    by_commas, by_spaces = (",", "parted by commas"), (r"\s++", "parted by spaces")
    if re.search(r"[])}]", text):
        yield r"(?<=[])}])[\s,]*+(?=[\[({])", ""
    elif re.search(r"[;/|]", text):
        yield r"[;/|]", ""
    elif "," not in text:
        yield by_spaces
    elif ", " in text:
        yield by_commas
    else:
        yield from (by_spaces, by_commas)


def _split(line: Line, between: str, name: str, size: Mapping[str, int]) -> list[Line]:
    number, text = line
    text = re.split(r"\s(?:#|//)", text)[0].strip("\"' ;")
    clues = [clue.strip("[](){} ") for clue in re.split(between, text)]
    if size.get(SIDES[name], len(clues)) != len(clues):
        raise FormatError(
            f"expected {size[SIDES[name]]} clues after '{name}', found {len(clues)}", line=number
        )
    return [(number, clue) for clue in clues]
