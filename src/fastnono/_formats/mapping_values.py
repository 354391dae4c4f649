"""The clues, colours and cells in a mapping. YAML and INI give every one of them as text."""

import re
from contextlib import suppress
from typing import Any

from fastnono._base.errors import FormatError, InvalidInput, show
from fastnono._formats.clue_text import BLOTS, read_number, with_whole_numbers
from fastnono._formats.colors import Colors
from fastnono._formats.json_text import list_of
from fastnono._model.grid import Grid, cell_colors
from fastnono._model.palette import parse_color

MISSING = "a missing clue, which leaves its line free, is not supported"
NULLS = (None, "null", "Null", "NULL", "~")
DIGITS = str.maketrans("01", ".#")
WORDS = {"true": True, "false": False, "yes": True, "no": False, "null": None, "~": None, "": None}


def read_clue(clue: Any, name: str) -> list[Any]:
    if clue in NULLS:
        raise FormatError(MISSING)
    if isinstance(clue, str):
        clue = clue.replace(",", " ").split()
    elif type(clue) in (int, float):
        clue = [clue]
    blocks = list_of(clue, f'each clue of "{name}"')
    return [block if type(block) is int else _block(block) for block in blocks]


def with_colors(clues: list[list[Any]], colors: list[Any], key: str) -> list[list[Any]]:
    """Pairs lengths with the colours that stand in lists of their own, parallel to them."""
    return [
        [
            _block([str(size) if isinstance(color, str) and color.isdecimal() else size, color])
            for size, color in zip(
                clue, list_of(own, f"a clue of {show(key)}", len(clue)), strict=True
            )
        ]
        for clue, own in zip(clues, colors, strict=True)
    ]


def _block(block: Any) -> Any:
    """Reads one block. A tuple in the result is a length and the name of its colour."""
    if block == "?":
        raise FormatError(BLOTS)
    if isinstance(block, str):
        text = with_whole_numbers(block.strip()) if "." in block else block.strip()
        found = re.fullmatch(r"(\d++)([^\W\d]\w*+)", text)
        size = read_number(found[1] if found else text, "a block length")
        return (size, found[2]) if found else size
    if isinstance(block, dict):
        raise FormatError(f"expected a length, or [length, colour], found {show(block)}")
    if isinstance(block, list) and len(block) == 2:
        if all(isinstance(part, str) for part in block):
            block = list(map(_number_or_text, block))
        if isinstance(block[0], str) != isinstance(block[1], str):
            return tuple(block[::-1] if isinstance(block[0], str) else block)
    return block


def numbered(block: Any, colors: Colors, values: Any) -> Any:
    """Gives a block its colour's number. Beside named colours, a bare length is black.

    `values` is whatever stands under the key "colors", which may map names to hex digits.
    """
    if isinstance(block, list) or not block:
        return block
    size, name = block if isinstance(block, tuple) else (block, "black")
    if name not in colors.numbers:
        stated = values.get(name) if isinstance(values, dict) else None
        colors.number(name, parse_color(name if name[:1] == "#" else stated))
    return size, colors.numbers[name]


def check_colors_apart(blocks: list[Any], colors: Colors) -> None:
    """Refuses a named colour that has taken a number which other blocks give outright."""
    numbers = [block[1] for block in blocks if isinstance(block, list) and len(block) == 2]
    for name in dict.fromkeys(block[1] for block in blocks if isinstance(block, tuple)):
        if name != "black" and colors.numbers[name] in numbers:
            raise FormatError(f"the colour {show(name)} is given by name, but others by number")


def check_color_values(fields: dict[str, Any]) -> None:
    """Refuses a colour with nothing after it, as where YAML took `#ff0000` for a comment."""
    for table in (fields.get("palette"), fields.get("colors")):
        if isinstance(table, dict) and "" in table.values():
            name = next(name for name, value in table.items() if value == "")
            raise FormatError(f"the colour {show(name)} has no value; put #rrggbb in quotes")


def pop_declared(fields: dict[str, Any]) -> Colors:
    """Takes out pynogram's `r = (red) %`, or nonogrid's list of those under `defs`."""
    colors, table = Colors(), fields.get("colors")
    if not isinstance(table, dict):
        return colors
    lines = table.get("defs")
    if not isinstance(lines, list):
        lines = [f"{name}={value}" for name, value in table.items()]
    for line in lines:
        if found := re.fullmatch(r"\s*+(\w++)\s*+=\s*+\(([^)]*+)\).*", str(line)):
            rgb = re.fullmatch(r"(\d{1,3}),\s*(\d{1,3}),\s*(\d{1,3})", found[2].strip())
            text = "".join(f"{int(channel):02x}" for channel in rgb.groups()) if rgb else found[2]
            colors.declare(found[1], text.strip())
    if colors.numbers:
        del fields["colors"]
    return colors


def picture_under(fields: dict[str, Any], key: str) -> Grid | None:
    """Reads a finished picture. Colours need a palette or the key "goal", unlike another game's."""
    rows, width = fields[key], str(fields.get("width", ""))
    is_flat = isinstance(rows, str) and rows.isdecimal()
    if isinstance(rows, list):
        is_flat = all(type(cell) in (int, bool) for cell in rows)
    if is_flat and re.fullmatch(r"[1-9]\d{,3}", width):
        rows = [rows[start : start + int(width)] for start in range(0, len(rows), int(width))]
    elif isinstance(rows, str) and re.fullmatch(r"[01]++(?:[/\n][01]++)++\n?", rows):
        rows = rows.replace("/", " ").split()
    elif isinstance(rows, str) and "#" not in rows:
        return None  # such as the name of an image
    try:
        grid = Grid(_in_usual_signs(read_cells(rows)))
    except (InvalidInput, TypeError):
        return None
    is_picture = key.lower() == "goal" or "palette" in fields or cell_colors(grid) == {1}
    return grid if grid.is_complete and is_picture else None


def _in_usual_signs(rows: Any) -> Any:
    """Writes rows of text in `.` and `#`, if they have the signs of any picture as text."""
    if not (isinstance(rows, list) and rows and all(isinstance(row, str) for row in rows)):
        return rows
    from fastnono._formats.text_picture import picture_in  # which few mappings need

    with suppress(FormatError):
        if not any(" " in row for row in rows):  # which may be an empty cell, or part two
            return picture_in(list(enumerate(rows, 1)))
    return [row.translate(DIGITS) for row in rows]


def read_cells(rows: Any) -> Any:
    """Gives the cells in lists of lists the values that JSON would."""
    if not isinstance(rows, list):
        return rows
    return [_row(row) if isinstance(row, list) and str in map(type, row) else row for row in rows]


def _row(cells: list[Any]) -> list[Any] | str:
    """Reads a list of cells, of which some are text. Signs such as `["#", "."]` are joined."""
    values = list(map(_cell, cells))
    are_signs = all(isinstance(value, str) and len(value) == 1 for value in values)
    return "".join(values) if are_signs else values


def _cell(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    return WORDS[cell.lower()] if cell.lower() in WORDS else _number_or_text(cell)


def _number_or_text(text: str) -> int | str:
    found = re.fullmatch(r"([-+]?\d{1,9})(?:\.0*+)?", text)
    return int(found[1]) if found else text
