"""Game IDs of Simon Tatham's Pattern: WxH:CLUES[,GIVENS], columns first."""

import re
from collections.abc import Iterator, Sequence

from fastnono._base.errors import FormatError, show
from fastnono._formats.clue_text import read_clue, read_size
from fastnono._formats.one_line import read_each_line
from fastnono._formats.source import Source
from fastnono._model.grid import UNKNOWN_BYTE, Grid, cells_of, grid_of
from fastnono._model.puzzle import Puzzle

GAME_ID = re.compile(
    r"""(?ix) ^ (?: https?://[^\#\s]*+ \# )?      # alone, or at the end of a link
    (\d++) (?: \s*+ x \s*+ (\d++) )? \s*+         # the size
    (?: (\#|%23) \S++ $                           # a random seed, or
      | (?: : | %3A ) ((?: [\d./\s-] | %2F )*+)   # the clues
        (?: (?: , | %2C ) (.*) )? $               # and the givens
    )"""
)
LONGEST_SKIP = 25  # "z", which fixes no cell


def read(source: Source) -> Iterator[Puzzle]:
    return read_each_line(source, GAME_ID, "a game ID such as 2x1:1//1", _puzzle)


def _puzzle(found: re.Match[str]) -> Puzzle:
    if found[3]:
        raise FormatError("this is a random seed, not a puzzle; copy the descriptive game ID")
    width, height = read_size(found[1], found[2] or found[1], None)
    fields = re.split("(?i)/|%2F", found[4])
    if len(fields) != width + height:
        raise FormatError(f"expected {width + height} clues, found {len(fields)}")
    clues = [read_clue((0, field.replace(".", " "))) for field in fields]
    givens = grid_of(_givens(found[5].strip(), width * height), width) if found[5] else None
    return Puzzle(rows=clues[width:], columns=clues[:width], givens=givens)


def _givens(letters: str, area: int) -> bytes:
    cells = bytearray()
    for letter in letters:
        if not (letter.isascii() and letter.isalpha()) or len(cells) > area:
            raise FormatError(f"expected letters for the {area} cells, found {show(letters)}")
        skip = ord(letter.lower()) - ord("a")
        cells += b"\xff" * skip
        if skip < LONGEST_SKIP and len(cells) < area:
            cells.append(letter.isupper())
    if len(cells) != area:
        raise FormatError(f"the givens account for {len(cells)} cells, not {area}")
    return bytes(cells)


def write(puzzles: Sequence[Puzzle]) -> str:
    return "".join(map(_game_id, puzzles))


def _game_id(puzzle: Puzzle) -> str:
    if puzzle.width * puzzle.height < 2:
        raise FormatError("the pattern format needs at least two cells")
    clues = "/".join(".".join(map(str, clue)) for clue in puzzle.columns + puzzle.rows)
    givens = f",{_format_givens(puzzle.givens)}" if puzzle.givens else ""
    return f"{puzzle.width}x{puzzle.height}:{clues}{givens}\n"


def _format_givens(givens: Grid) -> str:
    letters, skip = [], 0
    for cell in cells_of(givens):
        if cell > 1 and cell != UNKNOWN_BYTE:
            raise FormatError("the pattern format cannot hold colour")
        if cell == UNKNOWN_BYTE:
            skip += 1
        if cell != UNKNOWN_BYTE or skip == LONGEST_SKIP:
            letters.append(chr(ord("A" if cell == 1 else "a") + skip))
            skip = 0
    return "".join(letters) + (chr(ord("a") + skip) if skip else "")
