"""Numbers the colours that a file names, and names them for writing."""

import re
from collections.abc import Collection
from importlib.util import find_spec
from itertools import count
from string import ascii_uppercase
from typing import Any

from fastnono._base.limits import MAX_COLOR
from fastnono._formats.source import too_large
from fastnono._model.grid import cell_colors
from fastnono._model.palette import BLACK, WHITE, full_palette, parse_color
from fastnono._model.puzzle import Puzzle, clue_colors, saved_grid

# The basic names, with X11's values, as the formats that use names have them.
BASIC = {
    "black": BLACK, "white": WHITE, "red": "#ff0000", "green": "#00ff00", "blue": "#0000ff",
    "yellow": "#ffff00", "cyan": "#00ffff", "magenta": "#ff00ff", "orange": "#ffa500",
    "brown": "#a52a2a", "pink": "#ffc0cb", "purple": "#a020f0", "gray": "#bebebe",
    "grey": "#bebebe",
}  # fmt: skip


def named(name: str) -> str | None:
    """Other names come from Pillow's table of CSS colours, where Pillow is installed."""
    name = name.lower()
    if name in BASIC or len(name) < 3 or not name.isalpha() or not find_spec("PIL"):
        return BASIC.get(name)
    from PIL import ImageColor

    return "#" + bytes(ImageColor.getrgb(name)).hex() if name in ImageColor.colormap else None


def value_of(name: str) -> str | None:
    """Of a colour's name or its hex digits."""
    return parse_color(name) or named(name)


def default_name(number: int) -> str:
    rounds, letter = divmod(number - 1, 26)
    return ascii_uppercase[letter] + (str(rounds + 1) if rounds else "")


class Colors:
    """Colours take their numbers in the order that they are first mentioned."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.values: dict[int, str] = {}

    def number(self, name: str, value: str | None = None) -> int:
        if name not in self.numbers:
            if len(self.numbers) == MAX_COLOR:
                raise too_large("the number of colours", MAX_COLOR)
            self.numbers[name] = len(self.numbers) + 1
        if value:
            self.values.setdefault(self.numbers[name], value)
        return self.numbers[name]

    def palette(self) -> dict[int, str]:
        """Black and white go without saying, unless there are other colours."""
        palette = dict(enumerate(full_palette(self.values, len(self.numbers))))
        unsaid = {0: WHITE, 1: BLACK} if len(self.numbers) < 2 else {0: WHITE}
        return {number: value for number, value in palette.items() if unsaid.get(number) != value}

    def names(self) -> dict[str, Any]:
        """Metadata that keeps the names, if they say anything."""
        names = list(self.numbers)
        plain = [default_name(number) for number in self.numbers.values()]
        return {} if names in (plain, ["black"], ["#"]) else {"color_names": names}


def palette_to_write(puzzle: Puzzle) -> list[str]:
    """The background and every colour up to the highest, so that all keep their numbers."""
    grids = [grid for grid in (puzzle.goal, puzzle.givens, saved_grid(puzzle)) if grid]
    used = {color for grid in grids for color in cell_colors(grid)}
    return full_palette(puzzle.palette, max({1, *clue_colors(puzzle), *puzzle.palette, *used}))


def names_to_write(puzzle: Puzzle, colors: int, reserved: Collection[str]) -> list[str]:
    """A name for each colour from 1, none of them reserved."""
    given = puzzle.metadata.get("color_names")
    given = given if isinstance(given, list) and len(given) == colors else [None] * colors
    taken, kept = {"", *(name.lower() for name in reserved)}, []
    for name in given:
        is_text = isinstance(name, str) and not re.search("[\0-\x1f\ud800-\udfff]", name)
        kept.append(name if is_text and name.strip().lower() not in taken else None)
        taken.add(name.strip().lower() if is_text else "")
    spare = (name for name in map(default_name, count(1)) if name.lower() not in taken)
    return [name or next(spare) for name in kept]
