"""The colours that names stand for. Different names get colours that can be told apart."""

import re
from collections.abc import Iterator, Mapping
from importlib.util import find_spec

from fastnono._model.palette import (
    BLACK,
    TELLABLE,
    UNLIKE,
    WHITE,
    channels,
    difference,
    spare_colors,
)

# The basic names, with X11's values, as the formats that use names have them.
BASIC = {
    "black": BLACK, "white": WHITE, "red": "#ff0000", "green": "#00ff00", "blue": "#0000ff",
    "yellow": "#ffff00", "cyan": "#00ffff", "magenta": "#ff00ff", "orange": "#ffa500",
    "brown": "#a52a2a", "pink": "#ffc0cb", "purple": "#a020f0", "gray": "#bebebe",
    "grey": "#bebebe", "lime": "#00ff00",
}  # fmt: skip
GREEN_BESIDE_LIME = "#008000"  # as in CSS, which has both
SHADES = (0.4, 0.6)  # how far a colour is mixed with black or white, to part it from another


def named(name: str) -> str | None:
    """Returns a name's colour. "Sky blue" is CSS's where Pillow has the table, and else blue."""
    words = re.findall(r"[a-z]++", name.lower()) or [""]
    joined = "".join(words)
    return BASIC.get(joined) or _in_css(joined) or BASIC.get(words[-1])


def colors_for(names: Mapping[int, str], stated: Mapping[int, str]) -> dict[int, str]:
    """Chooses a value for each named colour, unlike those that the file states and each other."""
    taken = [stated.get(0, WHITE), *stated.values()]
    has_lime = "lime" in map(str.lower, names.values())
    chosen = {}
    # A basic name has the first claim to its colour.
    for number, name in sorted(names.items(), key=lambda item: item[1].lower() not in BASIC):
        color = GREEN_BESIDE_LIME if has_lime and name.lower() == "green" else named(name)
        if color and (color := _apart_from(color, taken)):
            chosen[number] = color
            taken.append(color)
    # Beside other words, an unknown word is surely not black. A lone letter may be.
    if len(names) > 1 and any(len(name) > 2 for n, name in names.items() if n not in chosen):
        taken.append(BLACK)
    spare = spare_colors(taken)
    return {number: chosen.get(number) or next(spare) for number in names}


def _apart_from(color: str, taken: list[str]) -> str | None:
    """Returns the colour itself, or else a shade of it, that is like none of those taken."""
    if all(difference(color, other) >= TELLABLE for other in taken):
        return color
    enough = (TELLABLE + UNLIKE) / 2
    shades = _shades(color)
    return next((s for s in shades if all(difference(s, other) >= enough for other in taken)), None)


def _shades(color: str) -> Iterator[str]:
    for share in SHADES:
        for end in (0, 255):
            yield "#" + bytes(round(own + (end - own) * share) for own in channels(color)).hex()


def _in_css(name: str) -> str | None:
    if len(name) < 3 or not find_spec("PIL"):
        return None
    from PIL import ImageColor

    return "#" + bytes(ImageColor.getrgb(name)).hex() if name in ImageColor.colormap else None
