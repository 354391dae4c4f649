"""Colour values: reading them, and choosing distinct ones where a puzzle names none."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from fastnono._base.checks import integer
from fastnono._base.errors import InvalidInput, show
from fastnono._base.limits import MAX_COLOR

WHITE, BLACK = "#ffffff", "#000000"
_FIRST_COLORS = (BLACK, "#d62728", "#1f77b4", "#2ca02c", "#f2b701", "#9467bd", "#17becf", "#e377c2")


def parse_color(value: object) -> str | None:
    """Three or six hex digits, with or without a "#", as "#rrggbb"; None for anything else."""
    digits = value.strip().removeprefix("#").lower() if isinstance(value, str) else ""
    if len(digits) not in (3, 6) or digits.strip("0123456789abcdef"):
        return None
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def channels(color: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(color[1:])
    return red, green, blue


def is_dark(color: str) -> bool:
    """Whether white contrasts with it more than black does, by relative luminance."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in channels(color))
    return bool(0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.18)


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
    """The values of the background and of each colour, with distinct ones for those missing."""
    taken = {palette.get(0, WHITE), *palette.values()}
    spare = (color for color in _spare_colors() if color not in taken)
    return [palette.get(0, WHITE), *(palette.get(n) or next(spare) for n in range(1, colors + 1))]


def _spare_colors() -> Iterator[str]:
    from colorsys import hsv_to_rgb

    yield from _FIRST_COLORS
    for step in count():  # steps of the golden ratio keep the hues apart
        rgb = hsv_to_rgb(step * 0.618034 % 1, (0.9, 0.55)[step % 2], (0.9, 0.7, 0.5)[step % 3])
        yield "#" + bytes(round(255 * channel) for channel in rgb).hex()
