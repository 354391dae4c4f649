"""What a file holds that a command is about to replace.

Results have numbers and cells in them, so a reader may take one for a puzzle, or for a try at one.
They are therefore told by their own shapes first, which lets any command be run twice.
"""

import os
import re
from enum import Enum, auto

from fastnono import FormatError, LimitExceeded
from fastnono._base.atomic import suffix_of
from fastnono._base.limits import MAX_COLOR
from fastnono._formats.attempts import tries_to_be_puzzle
from fastnono._formats.files import read_all, read_file
from fastnono._formats.source import Source
from fastnono._native.core import SYMBOLS


class Content(Enum):
    CLUES = auto()  # a puzzle file, also a damaged one, or pixel art
    PICTURE = auto()  # cells as text, which may be a puzzle or a solution
    RESULT = auto()  # anything else that a command writes
    OTHER = auto()


RESULT_START = re.compile(
    r"""(?x)
      %PDF- | <svg\  | c\ A\ nonogram\ of\ \d                    # a book, a drawing, or CNF
    | <!doctype\ html> (?s:.*?) <title>Nonogram</title>          # a page to play
    | \{"file":\ "[^\n]*?",\ (?:"number":\ \d+,\ )? (?:"line":\ \d+,\ )?
      "(?:verdict|method|error)":                                # solve --json
    | \{ (?:"(?:number|line)":\ \d+,\ )? "(?:starts|total|error)":  # list --json
    | 1\.\ [^\n]* \((?:overlap|line|probe|search)\):             # solve --steps
    """
)
# The first of several solutions, under a name such as "set/cat.non #2".
NAMED_SOLUTION = re.compile(r"(?P<name>.+?)(?: #\d+)?\n(?P<grid>(?:.++\n)++)\n")
PAINTED_END = "\x1b[0m\n"  # of a drawing in a terminal's colours
LIST_END = re.compile(r"\d+ placements?")
COLUMN_CLUES = re.compile(r"(?: ++\d\S*+)++")  # as `render` draws them: "     2 1 1"
CLUE_AND_CELLS = re.compile(r" *+(?:\d\S*+ )++(?: ++[#.?a-zA-Z])++")  # and below: "1 1  # . #"
CELLS = re.compile(r"[#.?a-zA-Z]++|(?: *+[#.?a-zA-Z](?!\S))++")  # "#.#", or "# . #"
NUMBERED_CELLS = re.compile(r"(?: *+(?:\d{1,3}+|[#.?a-zA-Z])(?!\S))++")  # "60 0 61", or "60 . 61"


def content_of(name: str) -> Content:
    """Tells what a file holds."""
    try:
        source = Source(read_file(name))
    except LimitExceeded:  # it is larger than any puzzle, as a list can be
        return Content.OTHER
    except FormatError:  # it does not unpack, so no command wrote it, and it may be the only copy
        return Content.CLUES
    if source.is_binary:  # the reader refuses a photograph, and a PNG that fastnono drew
        return Content.CLUES if _format_of(source, None) else Content.OTHER
    if not source.text.strip():
        return Content.OTHER
    if _is_result(source.text):
        return Content.RESULT
    if _is_grid(source.text):
        return Content.PICTURE
    format = _format_of(source, name)
    if format == "picture":
        return Content.PICTURE
    return Content.CLUES if format or tries_to_be_puzzle(source.content, name) else Content.OTHER


def _format_of(source: Source, name: str | None) -> str | None:
    """Names the format in which a file opens as a puzzle, if it does."""
    try:
        format, puzzles = read_all(source.content, None, name)
        next(puzzles)
    except FormatError:
        return None
    return format.name


def _is_result(text: str) -> bool:
    last_line = text.rstrip().rpartition("\n")[2]
    if RESULT_START.match(text) or LIST_END.fullmatch(last_line) or text.endswith(PAINTED_END):
        return True
    return _is_named_solutions(text) or _is_drawn_with_clues(text) or _is_tournament_answer(text)


def _is_named_solutions(text: str) -> bool:
    first = NAMED_SOLUTION.match(text)
    if not first or not text.endswith("\n\n"):
        return False
    name, grid = first["name"], first["grid"]
    is_input = name == "-" or bool(suffix_of(name)) or os.path.isfile(name)  # noqa: PTH113
    return is_input and (grid.replace("\n", "").isalpha() or _is_grid(grid))


def _is_drawn_with_clues(text: str) -> bool:
    lines = text.splitlines()
    while lines and CLUE_AND_CELLS.fullmatch(lines[-1]):
        lines.pop()
        if lines and COLUMN_CLUES.fullmatch(lines[-1]):
            return True
    return False


def _is_tournament_answer(text: str) -> bool:
    """Looks for "$1" and a square of 0 and 1, which as a question could have no solution."""
    first = re.match(r"\$\d+\n((?:[01](?:\t[01])*+\n)*+)(?:\$|\Z)", text)
    if not first:
        return False
    rows = first[1].splitlines()
    return all(len(row.split()) == len(rows) for row in rows)


def _is_grid(text: str) -> bool:
    """Looks for cells as letters, or as numbers where some colour has no letter."""
    lines = [line for line in text.splitlines() if line]  # blank ones part several solutions
    if all(map(CELLS.fullmatch, lines)):
        # Letters alone may be Rosetta Code's clues, and one line with a full stop is a word.
        return "#" in text or "?" in text or ("." in text and len(lines) > 1)
    if not all(map(NUMBERED_CELLS.fullmatch, lines)):
        return False
    rows = [line.split() for line in lines]
    colors = [int(cell) for row in rows for cell in row if cell.isdecimal()]
    is_rectangle = len({len(row) for row in rows}) == 1
    lacks_letter = len(SYMBOLS) <= max(colors, default=0) <= MAX_COLOR
    # Clues of one block each are a rectangle too, but a picture is wider.
    return is_rectangle and len(rows[0]) > 1 and lacks_letter
