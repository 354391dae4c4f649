"""The puzzles in a mapping, from whichever data language."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_SIDE
from fastnono._formats import ipuz
from fastnono._formats.clue_text import read_number, total
from fastnono._formats.json_text import fields_of, list_of, unique_keys
from fastnono._formats.mapping_values import (
    NULLS,
    check_color_values,
    check_colors_apart,
    numbered,
    picture_under,
    pop_declared,
    read_cells,
    read_clue,
    with_colors,
)
from fastnono._formats.source import NoPuzzle, too_large
from fastnono._formats.titles import GIVENS_NAME, PICTURE_KEYS
from fastnono._model.grid import Grid
from fastnono._model.puzzle import Puzzle, fit, replaced

KEYS = "rows columns cols content givens goal saved palette colors metadata kind title".split()
CLUE_KEY = r"(?i)\W*+{}(?!ou?r)(?!.*colou?r)"
COLOR_KEY = r"(?i)\W*+{}.*colou?r"
GIVENS_KEY = re.compile(
    r"(?i).*(?:given|init|pre.?(?:fill|set)|known|fixed|filled|locked|revealed|hint)"
)
BOARD_KEY = re.compile(
    r"(?i).*(?:board|grid|matrix|cells|state|field|start|content|partial|puzzle$)"
)
PLACE_KEY = re.compile(r"(?i)\W*+\d++\W++\d++\W*+|row|col(?:umn)?")  # of one cell, such as "0,3"
Fields = dict[str, Any]


def puzzles_in(document: Any) -> Iterator[Puzzle]:
    if isinstance(document, list) and (picture := picture_under({"": document}, "")):
        yield Puzzle.from_grid(picture)
        return
    for value in document if isinstance(document, list) else [document]:
        try:
            yield from _puzzles_under(fields_of(value, KEYS))
        except TypeError as error:
            raise FormatError(str(error)) from None


def bears_on_puzzle(key: str) -> bool:
    return bool(re.match("(?i)row|col", key) or GIVENS_KEY.match(key) or key.lower() in KEYS)


def swapped(cell: int) -> int:
    """Converts a cell to or from "content", which has 0 for unknown and -1 for empty."""
    return -1 - cell if cell in (0, -1) else cell


def _puzzles_under(fields: Fields) -> Iterator[Puzzle]:
    """Finds the clues, or else lists of puzzles, or else a picture."""
    if _is_ipuz(fields):
        yield ipuz.read_object(fields)
    elif _keys_for(fields, "row"):
        yield _puzzle(fields)
    elif holder := _holder_of_clues(fields):
        inner = fields_of(fields.pop(holder), KEYS)
        yield _puzzle(_merged(fields, inner))
    elif keys := [key for key, value in fields.items() if _holds_puzzles(value)]:
        yield from _collection(fields, keys)
    elif key := _picture_key(fields):
        goal = picture_under(fields, key)
        assert goal
        del fields[key]
        yield _with_the_rest(Puzzle.from_grid(goal), fields | {"goal": goal})
    else:
        raise _no_puzzle(fields)


def _is_ipuz(fields: Fields) -> bool:
    """Tells whether a mapping is of any of ipuz's kinds. That reader refuses the others by name."""
    if "kind" not in fields or "rows" in fields:
        return False
    return "ipuz.org" in str(fields["kind"]).lower() or not _holds_puzzles([fields])


def _holder_of_clues(fields: Fields) -> str | None:
    """Returns the key of the one mapping, a level down, that has the clues."""
    keys = [key for key, own in fields.items() if isinstance(own, dict) and _keys_for(own, "row")]
    if keys:
        keys += [key for key, own in fields.items() if _is_list_with_clues(own)]
    if len(keys) > 1:
        raise FormatError(
            f"ambiguous: both {show(keys[0])} and {show(keys[1])} hold clues; "
            "put several puzzles in a list"
        )
    return keys[0] if keys else None


def _is_list_with_clues(value: Any) -> bool:
    items = value if isinstance(value, list) else []
    return any(isinstance(item, dict) and _keys_for(item, "row") for item in items)


def _merged(outer: Fields, inner: Fields) -> Fields:
    """Joins two levels. The inner one's text wins, but a part of the puzzle may be in only one."""
    parts = ("content", "givens", "goal", "saved", "palette")
    unique_keys((key, None) for key in chain(outer, inner) if key in parts)
    return outer | inner


def _holds_puzzles(value: Any) -> bool:
    """Tells whether a value has within it a picture, or a list of mappings that are puzzles."""
    if isinstance(value, dict):
        return bool(_picture_key(value)) or any(map(_holds_puzzles, value.values()))
    if not isinstance(value, list):
        return False
    for item in value:
        if isinstance(item, dict):
            levels = [item, *(own for own in item.values() if isinstance(own, dict))]
            if any(_keys_for(own, "row") for own in levels):
                return True
            if _holds_puzzles(item) or "ipuz.org/nonogram" in str(item.get("kind")):
                return True
    return False


def _collection(fields: Fields, keys: list[str]) -> Iterator[Puzzle]:
    """Reads the puzzles under these keys. Each inherits the set's texts, colours and givens."""
    outer = {
        key: value
        for key, value in fields.items()
        if key not in keys and (bears_on_puzzle(key) or not isinstance(value, list | dict))
    }
    if "title" in outer:
        outer["collection"] = outer.pop("title")
    outer.pop("kind", None)
    has_tables = any(map(_is_table, fields.values()))
    for key in keys:
        for item in fields[key] if isinstance(fields[key], list) else [fields[key]]:
            inner = fields_of(item, KEYS)
            own = {name: value for name, value in outer.items() if name not in inner}
            if has_tables and _picture_key(inner):  # they may be its clues, under unknown keys
                raise _no_puzzle(fields)
            yield from _puzzles_under(own | inner)


def _picture_key(fields: Fields) -> str | None:
    """Returns the key of a finished picture, unless other tables are there that may be clues."""
    keys = {key.lower(): key for key in fields}
    names = [keys[name] for name in PICTURE_KEYS if name in keys]
    tables = [name for name, value in fields.items() if _is_table(value) and name not in names]
    if any(name.lower() not in KEYS for name in tables) or _keys_for(fields, "col"):
        return None
    return next((name for name in names if picture_under(fields, name)), None)


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(row, list) for row in value)


def _no_puzzle(fields: Fields) -> FormatError:
    if "ver" in fields and "hor" in fields:
        return FormatError('ambiguous: either of "ver" and "hor" may hold the rows; rename them')
    if _is_table(fields.get("goal")):
        Puzzle.from_grid(read_cells(fields["goal"]))  # which names what is wrong with it
    keys = [
        f"{key}.{inner}" if inner else key
        for key, own in fields.items()
        for inner in (own if isinstance(own, dict) and own else [""])
    ]
    found = ", ".join(map(show, keys[:12])) or "none"
    return NoPuzzle(f'expected lists under the keys "rows" and "columns", found the keys {found}')


def _puzzle(fields: Fields) -> Puzzle:
    sides = [_pop_clues(fields, name) for name in ("rows", "columns")]
    check_color_values(fields)
    colors = pop_declared(fields)
    if colors.numbers or any(tuple in map(type, clue) for side in sides for clue in side):
        values, given = fields.get("colors"), [b for side in sides for clue in side for b in clue]
        sides = [[[numbered(b, colors, values) for b in clue] for clue in side] for side in sides]
        check_colors_apart(given, colors)
    clues = Puzzle(
        rows=sides[0], columns=sides[1], palette=colors.palette(), metadata=colors.worded_names()
    )
    return _with_the_rest(clues, fields)


def _with_the_rest(clues: Puzzle, fields: Fields) -> Puzzle:
    """Adds the givens, the goal, the palette and, as metadata, all else."""
    _check_givens_are_there(fields)
    for name in ("content", "givens", "goal", "saved", "palette", "metadata"):
        if fields.get(name) in (*NULLS, ""):
            fields.pop(name, None)
    if "content" in fields and "givens" in fields:
        raise FormatError('the givens stand twice, under "content" and under "givens"')
    givens = read_cells(fields.pop("givens", None))
    if "content" in fields:
        givens = _from_content(fields.pop("content"), clues)
    palette = fields.pop("palette", None)
    if isinstance(palette, dict):
        palette = {read_number(key, "a colour's number"): value for key, value in palette.items()}
    if "saved" in fields:
        fields["saved"] = fit(clues, read_cells(fields["saved"]), '"saved"')
    goal = read_cells(fields.pop("goal", None))
    metadata = fields_of(fields.pop("metadata", {}), ())
    _check_passed_over(fields, clues)
    return replaced(
        clues,
        givens=givens,
        goal=goal,
        palette=palette or clues.palette,
        metadata={**clues.metadata, **fields, **metadata},
    )


def _check_givens_are_there(fields: Fields) -> None:
    """Refuses a key for givens with nothing after it, as where YAML took them for a comment."""
    for key, value in fields.items():
        if isinstance(value, dict) and key != "metadata":
            _check_givens_are_there(value)
        is_blank = isinstance(value, str) and not value.strip()
        is_empty = is_blank or (key == "givens" and value in ([], {}))
        if is_empty and re.fullmatch(GIVENS_NAME, key, re.VERBOSE | re.IGNORECASE):
            raise FormatError(
                f"{show(key)} is there but empty; put the givens in quotes, or leave the key out"
            )


def _check_passed_over(fields: Fields, puzzle: Puzzle) -> None:
    """Refuses other keys, which become metadata, if they hold clues, colours or givens."""
    for key, value in fields.items():
        if isinstance(value, dict):
            if GIVENS_KEY.match(key) and any(map(PLACE_KEY.fullmatch, value)):
                raise _misplaced_givens(key)
            _check_passed_over(value, puzzle)
        elif isinstance(value, list | str) and value and key != "saved":
            is_about_clues = re.search("(?i)row|col[^o]|clue", key)
            if is_about_clues and re.search("(?i)colou?r", key) and isinstance(value[0], list):
                raise FormatError(f"{show(key)} seems to colour the clues; write [length, colour]")
            if (GIVENS_KEY.match(key) or BOARD_KEY.match(key)) and _has_givens(key, value, puzzle):
                raise _misplaced_givens(key)


def _misplaced_givens(key: str) -> FormatError:
    return FormatError(f'{show(key)} seems to hold given cells; put "givens" beside the clues')


def _has_givens(key: str, value: list[Any] | str, puzzle: Puzzle) -> bool:
    if isinstance(value, str) and re.fullmatch(r"(?i)(?=.*[aeiu])[\w ,'!-]++\.?", value):
        return False  # it is words, which may have as many letters as there are cells
    if isinstance(value, str) and re.fullmatch(r"[#.?/\s]++", value):
        value = value.replace("/", " ").split()
    is_table = all(isinstance(row, list | str) for row in value)
    cells = Counter(map(str, chain.from_iterable(value) if is_table else value))
    is_board = cells.total() == puzzle.width * puzzle.height
    if is_board and len(cells) == 1:
        return False  # it is blank
    if GIVENS_KEY.match(key):
        return is_board or isinstance(value, list)
    is_answer = total(puzzle.rows) in {cells.total() - count for count in cells.values()}
    return is_board and not is_answer


def _keys_for(fields: Fields, start: str) -> list[str]:
    """Lists the keys that may hold clues, which a count or a list of colours does not."""
    return [
        key
        for key, value in fields.items()
        if re.match(CLUE_KEY.format(start), key)
        and (isinstance(value, list) or (isinstance(value, str) and not value.isdecimal()))
    ]


def _pop_clues(fields: Fields, name: str) -> list[list[Any]]:
    keys = _keys_for(fields, name[:3])
    if usual := [key for key in keys if key.lower() in (name, "cols")]:
        keys = [usual[0], *(key for key in usual if fields[key] != fields[usual[0]])]
    if not keys:
        raise FormatError(f'expected "{name}", found the other keys {list(fields)[:12]}')
    if len(keys) > 1:
        raise FormatError(
            f"ambiguous: both {show(keys[0])} and {show(keys[1])} may hold the {name}"
        )
    clues = fields.pop(keys[0])
    if isinstance(clues, str):  # as pynogram and nonogrid have them
        text = re.sub(r"[#;].*|['\"]", "", clues)
        clues = [clue for clue in re.split(r"[,\n]", text) if clue.strip()]
    if len(list_of(clues, f'"{name}"')) > MAX_SIDE:
        raise too_large(f"the number of {name}", MAX_SIDE)
    side = [read_clue(clue, name) for clue in clues]
    for key in [key for key in fields if re.match(COLOR_KEY.format(name[:3]), key)]:
        side = with_colors(side, list_of(fields.pop(key), show(key), len(side)), key)
    return side


def _from_content(content: Any, puzzle: Puzzle) -> Grid:
    [cells] = read_cells([list_of(content, '"content"', puzzle.width * puzzle.height)])
    if strange := [cell for cell in cells if type(cell) is not int]:
        raise FormatError(f'expected a number in "content", found {show(strange[0])}')
    starts = range(0, len(cells), puzzle.width)
    return Grid([list(map(swapped, cells[i : i + puzzle.width])) for i in starts])
