"""puzz.link links. Each line has a fixed number of slots, filled from its last block."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._formats.clue_text import BLOTS, read_size
from fastnono._formats.one_line import read_each_line
from fastnono._formats.source import Source
from fastnono._model.puzzle import Puzzle

LINK = re.compile(
    r"""(?ix) [?&] nonogram (?:_edit|_play)? /
    (?: v (?: : | %3A ) \w*+ / )?     # the site's mark of a puzzle with variant rules
    (\d++) / (\d++) /?                # the width and the height
    ([^\s&\#]*)                       # the slots
    """
)
LONGEST_RUN = 20  # of unused slots, written "g" to "z"


def _slots_per_line(width: int, height: int) -> list[int]:
    return [(height + 1) // 2] * width + [(width + 1) // 2] * height


def read(source: Source) -> Iterator[Puzzle]:
    return read_each_line(source, LINK, "a link with '?nonogram/W/H/'", _puzzle)


def _puzzle(found: re.Match[str]) -> Puzzle:
    width, height = read_size(found[1], found[2], None)
    slots = _slots(found[3].lower().rstrip("/"))
    clues = [
        [size for size in islice(slots, count) if size][::-1]
        for count in _slots_per_line(width, height)
    ]
    if any(slots):
        raise FormatError(f"the link has more clues than {width}x{height} holds")
    return Puzzle(rows=clues[width:], columns=clues[:width])


def _slots(body: str) -> Iterator[int]:
    for found in re.finditer(r"-[0-9a-f]{2}|.", body):
        word = found[0]
        if "g" <= word <= "z":
            yield from [0] * (ord(word) - ord("f"))
        elif word[-1] in "0123456789abcdef":
            yield int(word.lstrip("-"), 16)
        else:
            raise FormatError(BLOTS if word == "." else f"expected a clue, found {show(word)}")


def write(puzzles: Sequence[Puzzle]) -> str:
    return "".join(map(_link, puzzles))


def _link(puzzle: Puzzle) -> str:
    slots: list[Any] = []
    counts = _slots_per_line(puzzle.width, puzzle.height)
    for clue, count in zip(puzzle.columns + puzzle.rows, counts, strict=True):
        if len(clue) > count:
            raise FormatError(f"the puzzlink format has no room for the clue {show(clue)}")
        slots += [*reversed(clue), *[0] * (count - len(clue))]
    if max(slots) > 255:
        raise FormatError("the puzzlink format cannot hold a block longer than 255")
    words = []
    for used, run in groupby(slots, bool):
        if used:
            words += [f"{size:x}" if size < 16 else f"-{size:x}" for size in run]
        else:
            full, rest = divmod(len(list(run)), LONGEST_RUN)
            words.append("z" * full + (chr(ord("f") + rest) if rest else ""))
    return f"https://puzz.link/p?nonogram/{puzzle.width}/{puzzle.height}/{''.join(words)}\n"
