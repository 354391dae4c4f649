"""Colour values: reading them, and choosing distinct ones where a puzzle names none."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import product

from fastnono._base.checks import integer
from fastnono._base.errors import InvalidInput, show
from fastnono._base.limits import MAX_COLOR

WHITE, BLACK = "#ffffff", "#000000"
_FIRST_COLORS = (BLACK, "#d62728", "#1f77b4", "#2ca02c", "#f2b701", "#9467bd", "#17becf", "#e377c2")
# Differences between colours, as distances in CIELAB.
TELLABLE = 20  # the least at which two cells are seen to differ
UNLIKE = 40  # the least at which two colours would not be given one name


def parse_color(value: object) -> str | None:
    """Reads three or six hex digits, with or without a "#", as "#rrggbb"; anything else is None."""
    digits = value.strip().removeprefix("#").lower() if isinstance(value, str) else ""
    if len(digits) not in (3, 6) or digits.strip("0123456789abcdef"):
        return None
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def channels(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def is_dark(color: str) -> bool:
    """Tells whether white contrasts with a colour more than black does, by relative luminance."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in channels(color))
    return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.18)


def lightness(color: str) -> float:
    """Returns how pale a colour looks, from 0 for black to 100 for white."""
    return _in_lab(color)[0]


def difference(one: str, other: str) -> float:
    """Returns how unlike two colours look, as their distance in CIELAB (CIE76)."""
    return math.dist(_in_lab(one), _in_lab(other))


def can_tell_apart(one: str, other: str) -> bool:
    return difference(one, other) >= TELLABLE


def read_palette(palette: Mapping[int, str] | Sequence[str] | None) -> dict[int, str]:
    if palette is None:
        return {}
    if isinstance(palette, str) or not isinstance(palette, Mapping | Sequence):
        raise TypeError(f"a palette maps colour numbers to '#rrggbb', not {show(palette)}")
    checked = {}
    for number, value in palette.items() if isinstance(palette, Mapping) else enumerate(palette, 1):
        color = parse_color(value)
        if color is None or not 0 <= integer(number, "a palette's key") <= MAX_COLOR:
            raise InvalidInput(
                f"a palette maps 0 to {MAX_COLOR} to '#rrggbb', not {show(number)} to {show(value)}"
            )
        checked[int(number)] = color
    return dict(sorted(checked.items()))


def full_palette(palette: Mapping[int, str], colors: int) -> list[str]:
    """Lists the values of the background and of each colour, with new ones for those missing."""
    background = palette.get(0, WHITE)
    spare = spare_colors({background, *palette.values()})
    return [background, *(palette.get(n) or next(spare) for n in range(1, colors + 1))]


def spare_colors(taken: Collection[str]) -> Iterator[str]:
    """Yields colours that are unlike those taken, and unlike each other.

    After the usual few, each is the point of a lattice that is farthest from all before it.
    """
    chosen = []
    for color in _FIRST_COLORS:
        if all(difference(color, other) >= UNLIKE for other in taken):
            chosen.append(color)
            yield color
    lattice = ["#" + bytes(rgb).hex() for rgb in product(range(0, 256, 51), repeat=3)]
    gaps = dict.fromkeys(lattice, math.inf)
    newest = [*taken, *chosen]
    while True:
        for other in newest:
            gaps = {color: min(gap, difference(color, other)) for color, gap in gaps.items()}
        newest = [max(gaps, key=gaps.__getitem__)]
        yield newest[0]


@lru_cache(maxsize=1024)
def _in_lab(color: str) -> tuple[float, float, float]:
    """Converts from sRGB to CIELAB, in which distances are about as people see them."""
    shares = [channel / 255 for channel in channels(color)]
    red, green, blue = (
        ((share + 0.055) / 1.055) ** 2.4 if share > 0.04045 else share / 12.92 for share in shares
    )
    x, y, z = (
        value ** (1 / 3) if value > 0.008856 else 7.787 * value + 16 / 116
        for value in (
            0.4339 * red + 0.3762 * green + 0.1899 * blue,
            0.2126 * red + 0.7152 * green + 0.0722 * blue,
            0.0178 * red + 0.1095 * green + 0.8727 * blue,
        )
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
