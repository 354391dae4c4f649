"""Numbers the colours that a file names, and names them for writing."""

import re
from collections.abc import Collection
from itertools import count
from typing import Any

from fastnono._base.limits import MAX_COLOR
from fastnono._formats.source import too_large
from fastnono._model.extras import goals_of, saved_games
from fastnono._model.grid import cell_colors
from fastnono._model.palette import BLACK, WHITE, full_palette, parse_color
from fastnono._model.puzzle import Puzzle, clue_colors


def default_name(number: int) -> str:
    rounds, letter = divmod(number - 1, 26)
    return chr(ord("A") + letter) + (str(rounds + 1) if rounds else "")


class Colors:
    """Colours take their numbers in the order that they are first mentioned."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.values: dict[int, str] = {}  # that the file states
        self.words: dict[int, str] = {}  # such as "red", for a colour whose name is "r"

    def number(self, name: str, value: str | None = None) -> int:
        if name not in self.numbers:
            if len(self.numbers) == MAX_COLOR:
                raise too_large("the number of colours", MAX_COLOR)
            self.numbers[name] = len(self.numbers) + 1
        if value:
            self.values.setdefault(self.numbers[name], value)
        return self.numbers[name]

    def declare(self, name: str, shade: str) -> None:
        """Numbers a colour whose shade is given in hex digits, or in words."""
        value = parse_color(shade)
        number = self.number(name, value)
        if not value:
            self.words.setdefault(number, shade)

    def labels(self) -> dict[int, str]:
        return {number: self.words.get(number, name) for name, number in self.numbers.items()}

    def palette(self) -> dict[int, str]:
        """Returns the values, without black and white where they go without saying."""
        palette = dict(self.values)
        if unstated := {n: label for n, label in self.labels().items() if n not in palette}:
            from fastnono._formats.color_names import colors_for  # which few files need

            palette |= colors_for(unstated, self.values)
        unsaid = {0: WHITE, 1: BLACK} if len(self.numbers) < 2 else {0: WHITE}
        return {number: value for number, value in palette.items() if unsaid.get(number) != value}

    def names(self) -> dict[str, Any]:
        """Returns metadata that keeps the names, unless they are those that would be written."""
        names = list(self.labels().values())
        plain = [default_name(number) for number in self.numbers.values()]
        return {} if names in (plain, ["black"], ["#"]) else {"color_names": names}

    def worded_names(self) -> dict[str, Any]:
        """Returns `names` if any is a word, for formats in which letters are mere keys."""
        has_word = any(len(name) > 2 and name[0].isalpha() for name in self.labels().values())
        return self.names() if has_word else {}


def palette_to_write(puzzle: Puzzle) -> list[str]:
    """Lists the background and every colour up to the highest, so that all keep their numbers."""
    grids = [puzzle.givens, *goals_of(puzzle), *saved_games(puzzle)]
    used = {color for grid in grids if grid for color in cell_colors(grid)}
    return full_palette(puzzle.palette, max({1, *clue_colors(puzzle), *puzzle.palette, *used}))


def names_to_write(puzzle: Puzzle, colors: int, reserved: Collection[str]) -> list[str]:
    """Chooses a name for each colour from 1, none of them reserved."""
    given = puzzle.metadata.get("color_names")
    given = given if isinstance(given, list) and len(given) == colors else [None] * colors
    taken, kept = {"", *(name.lower() for name in reserved)}, []
    for name in given:
        is_text = isinstance(name, str) and not re.search("[\0-\x1f\ud800-\udfff]", name)
        kept.append(name if is_text and name.strip().lower() not in taken else None)
        taken.add(name.strip().lower() if is_text else "")
    spare = (name for name in map(default_name, count(1)) if name.lower() not in taken)
    return [name or next(spare) for name in kept]
