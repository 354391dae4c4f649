""".non, written in nonogram-db's colour dialect. non_reading.py reads it."""

import re
from collections.abc import Iterator, Sequence

from fastnono._base.errors import FormatError
from fastnono._formats.clue_text import (
    format_clues,
)
from fastnono._formats.colors import palette_to_write
from fastnono._formats.non_reading import RESERVED, names_givens, read
from fastnono._model.extras import credits_of, goals_of, saved_games
from fastnono._model.grid import UNKNOWN_BYTE, cells_of
from fastnono._model.palette import BLACK, WHITE
from fastnono._model.puzzle import Puzzle
from fastnono._native.core import pairs_of

__all__ = ["read", "write"]

LETTERS = "abcdefghijklmnopqrstuvwxyz"


def _quote(value: str) -> str:
    from html import escape

    escaped = escape(value, quote=False).replace('"', "&quot;")
    return '"' + re.sub(r"[\\\0-\x1f\x7f]", lambda found: f"&#{ord(found[0])};", escaped) + '"'


def write(puzzles: Sequence[Puzzle]) -> str:
    return "====\n".join(map(_format_puzzle, puzzles))


def _format_texts(puzzle: Puzzle) -> Iterator[str]:
    for key, value in {**puzzle.metadata, **credits_of(puzzle)}.items():
        if not (isinstance(value, str) and re.fullmatch(r"[A-Za-z][\w-]*", key)):
            continue
        is_taken = key.lower() in RESERVED or (key == "by" and "author" in puzzle.metadata)
        if not is_taken and not names_givens(key.lower(), _quote(value)):
            yield f"{'by' if key == 'author' else key} {_quote(value)}"


def _format_puzzle(puzzle: Puzzle) -> str:
    background, *colors = palette_to_write(puzzle)
    if len(colors) > len(LETTERS):
        raise FormatError(f"the non format holds 26 colours, not {len(colors)}")
    letters = "" if colors == [BLACK] else LETTERS
    lines = list(_format_texts(puzzle))
    if background != WHITE:
        lines.append(f"color background {background}")
    lines += [f"color {letter} {value}" for letter, value in zip(letters, colors, strict=False)]
    lines += [f"width {puzzle.width}", f"height {puzzle.height}", ""]
    for name, clues in (("rows", puzzle.rows), ("columns", puzzle.columns)):
        words = ([f"{size}{letters[n - 1 : n]}" for size, n in pairs_of(clue)] for clue in clues)
        lines += [name, format_clues(words, ",")]
    symbols = dict(enumerate("0" + (letters or "1"))) | {UNKNOWN_BYTE: "?"}
    for name, grids in (("saved", saved_games(puzzle)), ("goal", goals_of(puzzle)[:1])):
        lines += [f'{name} "{cells_of(g).decode("latin-1").translate(symbols)}"' for g in grids]
    return "\n".join(lines).rstrip() + "\n"
