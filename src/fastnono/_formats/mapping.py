"""A puzzle in a mapping, from whichever data language."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_SIDE
from fastnono._formats import ipuz
from fastnono._formats.clue_text import BLOTS, read_number, total
from fastnono._formats.colors import Colors, named, value_of
from fastnono._formats.json_text import fields_of, list_of
from fastnono._formats.source import NoPuzzle, too_large
from fastnono._model.grid import Grid
from fastnono._model.puzzle import Puzzle, fit, replaced

KEYS = "rows columns cols content givens goal saved palette colors metadata kind title".split()
CLUE_KEY = r"(?i)\W*+{}(?!ou?r)(?!.*colou?r)"
COLOR_KEY = r"(?i)\W*+{}.*colou?r"
GIVENS_KEY = re.compile(
    r"(?i).*(?:given|init|pre.?(?:fill|set)|known|fixed|filled|locked|revealed|hint)"
)
BOARD_KEY = re.compile(r"(?i).*(?:board|grid|matrix|cells|state|field|start|content)")
MISSING = "a missing clue, which leaves its line free, is not supported"


def puzzles_in(document: Any) -> Iterator[Puzzle]:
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


def bears_on_puzzle(key: str) -> bool:
    return bool(re.match("(?i)row|col", key) or GIVENS_KEY.match(key) or key.lower() in KEYS)


def swapped(cell: int) -> int:
    """ "content" has 0 for unknown and -1 for empty."""
    return -1 - cell if cell in (0, -1) else cell


def _puzzle(fields: dict[str, Any]) -> Puzzle:
    fields = _with_clues_on_top(fields)
    sides = [_pop_clues(fields, name) for name in ("rows", "columns")]
    for name in ("content", "givens", "goal", "saved", "palette", "metadata"):
        if fields.get(name) in (None, "", "null", "~"):  # as YAML's null comes
            fields.pop(name, None)
    colors = _declared(fields)
    if colors.numbers or any(isinstance(b, tuple) for side in sides for c in side for b in c):
        sides = [[[_numbered(b, colors) for b in clue] for clue in side] for side in sides]
    puzzle = Puzzle(rows=sides[0], columns=sides[1])
    content, palette = fields.pop("content", None), fields.pop("palette", None)
    if isinstance(palette, dict):
        palette = {read_number(key, "a colour's number"): value for key, value in palette.items()}
    if "saved" in fields:
        fields["saved"] = fit(puzzle, _cells(fields["saved"]), '"saved"')
    givens, goal = _cells(fields.pop("givens", None)), _cells(fields.pop("goal", None))
    metadata = fields_of(fields.pop("metadata", {}), ())
    _check_passed_over(fields, puzzle)
    return replaced(
        puzzle,
        givens=givens if content is None else _givens(content, puzzle),
        goal=goal,
        palette=palette or colors.palette(),
        metadata=fields | metadata,
    )


def _with_clues_on_top(fields: dict[str, Any]) -> dict[str, Any]:
    """They may be one level down, under any key."""
    holders = [
        key for key, own in fields.items() if isinstance(own, dict) and _keys_for(own, "row")
    ]
    if _keys_for(fields, "row"):
        return fields
    if len(holders) > 1:
        raise FormatError(f"ambiguous: both {show(holders[0])} and {show(holders[1])} hold clues")
    if holders:
        holder = fields_of(fields.pop(holders[0]), KEYS)
        return fields | holder
    keys = [
        f"{key}.{inner}" if inner else key
        for key, own in fields.items()
        for inner in (own if isinstance(own, dict) and own else [""])
    ]
    found = ", ".join(map(show, keys[:12])) or "none"
    if "ver" in fields and "hor" in fields:
        raise FormatError('ambiguous: either of "ver" and "hor" may hold the rows; rename them')
    raise NoPuzzle(f'expected lists under the keys "rows" and "columns", found the keys {found}')


def _check_passed_over(fields: dict[str, Any], puzzle: Puzzle) -> None:
    """Other keys become metadata, so they must not hold clues, colours or givens."""
    for key, value in fields.items():
        if isinstance(value, dict):
            _check_passed_over(value, puzzle)
        elif isinstance(value, list | str) and value and key != "saved":
            is_table = all(isinstance(row, list | str) for row in value)
            cells = Counter(map(str, chain.from_iterable(value) if is_table else value))
            is_board = cells.total() == puzzle.width * puzzle.height
            is_answer = total(puzzle.rows) in {cells.total() - n for n in cells.values()}
            if (
                re.search("(?i)colou?r", key)
                and isinstance(value[0], list)
                and re.search("(?i)row|col[^o]|clue", key)
            ):
                raise FormatError(f"{show(key)} seems to colour the clues; write [length, colour]")
            if is_board and len(cells) == 1:
                continue  # a blank board
            is_named = GIVENS_KEY.match(key) and (is_board or isinstance(value, list))
            if is_named or (is_board and BOARD_KEY.match(key) and not is_answer):
                raise FormatError(
                    f'{show(key)} seems to hold given cells; put "givens" beside the clues'
                )


def _keys_for(fields: dict[str, Any], start: str) -> list[str]:
    """Those that may hold clues; a count or a list of colours does not."""
    return [
        key
        for key, value in fields.items()
        if re.match(CLUE_KEY.format(start), key)
        and (isinstance(value, list) or (isinstance(value, str) and not value.isdecimal()))
    ]


def _pop_clues(fields: dict[str, Any], name: str) -> list[list[Any]]:
    keys = _keys_for(fields, name[:3])
    keys = [key for key in keys if key in (name, "cols")][:1] or keys
    if len(keys) > 1:
        raise FormatError(
            f"ambiguous: both {show(keys[0])} and {show(keys[1])} may hold the {name}"
        )
    if not keys:
        raise FormatError(f'expected "{name}", found the other keys {list(fields)[:12]}')
    clues = fields.pop(keys[0])
    if isinstance(clues, str):  # as pynogram and nonogrid have them
        text = re.sub(r"[#;].*|['\"]", "", clues)
        clues = [clue for clue in re.split(r"[,\n]", text) if clue.strip()]
    if len(list_of(clues, f'"{name}"')) > MAX_SIDE:
        raise too_large(f"the number of {name}", MAX_SIDE)
    side = [_clue(clue, name) for clue in clues]
    for key in [key for key in fields if re.match(COLOR_KEY.format(name[:3]), key)]:
        side = _colored(side, list_of(fields.pop(key), show(key), len(side)), key)
    return side


def _colored(clues: list[list[Any]], colors: list[Any], key: str) -> list[list[Any]]:
    """The colours are in lists of their own, parallel to the lengths."""
    return [
        [
            _block([str(size) if isinstance(color, str) and color.isdecimal() else size, color])
            for size, color in zip(
                clue, list_of(own, f"a clue of {show(key)}", len(clue)), strict=True
            )
        ]
        for clue, own in zip(clues, colors, strict=True)
    ]


def _clue(clue: Any, name: str) -> list[Any]:
    if clue is None or clue in ("null", "~"):
        raise FormatError(MISSING)
    if isinstance(clue, str):
        clue = clue.replace(",", " ").split()
    elif type(clue) in (int, float):
        clue = [clue]
    return list(map(_block, list_of(clue, f'each clue of "{name}"')))


def _block(block: Any) -> Any:
    """A tuple is a length and the name of its colour."""
    if block == "?":
        raise FormatError(BLOTS)
    if isinstance(block, str):
        found = re.fullmatch(r"(\d++)([^\W\d]\w*+)", block.strip())
        size = read_number(found[1] if found else block.strip(), "a block length")
        return (size, found[2]) if found else size
    if isinstance(block, list) and len(block) == 2:
        if all(isinstance(part, str) for part in block):
            (block,) = _cells([block])
        if isinstance(block[0], str) != isinstance(block[1], str):
            return tuple(block[::-1] if isinstance(block[0], str) else block)
    return block


def _numbered(block: Any, colors: Colors) -> Any:
    """Beside named colours, a bare length is black."""
    if isinstance(block, list) or not block:
        return block
    size, name = block if isinstance(block, tuple) else (block, "black")
    return size, colors.number(name, value_of(name) if name[:1] == "#" else named(name))


def _declared(fields: dict[str, Any]) -> Colors:
    """pynogram's `r = (red) %`, or nonogrid's list of those under `defs`."""
    colors, table = Colors(), fields.get("colors")
    if not isinstance(table, dict):
        return colors
    lines = (
        table["defs"]
        if isinstance(table.get("defs"), list)
        else map("{0[0]}={0[1]}".format, table.items())
    )
    for line in lines:
        if found := re.fullmatch(r"\s*+(\w++)\s*+=\s*+\(([^)]*+)\).*", str(line)):
            rgb = re.fullmatch(r"(\d{1,3}),\s*(\d{1,3}),\s*(\d{1,3})", found[2].strip())
            text = "".join(f"{int(channel):02x}" for channel in rgb.groups()) if rgb else found[2]
            colors.number(found[1], value_of(text.strip()))
    if colors.numbers:
        del fields["colors"]
    return colors


def _cells(rows: Any) -> Any:
    """YAML's numbers come as text."""
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        return rows
    return [
        [int(c) if isinstance(c, str) and re.fullmatch(r"-?\d{1,9}", c) else c for c in row]
        for row in rows
    ]


def _givens(content: Any, puzzle: Puzzle) -> Grid:
    [cells] = _cells([list_of(content, '"content"', puzzle.width * puzzle.height)])
    if strange := [cell for cell in cells if type(cell) is not int]:
        raise FormatError(f'expected a number in "content", found {show(strange[0])}')
    starts = range(0, len(cells), puzzle.width)
    return Grid([list(map(swapped, cells[i : i + puzzle.width])) for i in starts])
