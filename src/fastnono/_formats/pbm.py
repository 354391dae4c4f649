"""Netpbm bitmaps, plain (P1) and raw (P4), as pictures."""

import re
from collections.abc import Iterator, Sequence

from fastnono._base.errors import FormatError, show
from fastnono._formats.clue_text import read_size
from fastnono._formats.source import Source
from fastnono._formats.titles import below_title
from fastnono._model.grid import Grid, cells_of, grid_of
from fastnono._model.puzzle import Puzzle

_SPACE = r"(?:\s|#[^\n\r]*+)++"
HEADER = rf"(?i)\s*+P([14]){_SPACE}(\d++){_SPACE}(\d++)(?:#[^\n\r]*+)?\s"
RAW_HEADER = re.compile(HEADER.encode())
TO_CELLS, TO_DIGITS = bytes.maketrans(b"01", b"\0\1"), bytes.maketrans(b"\0\1", b"01")


def read(source: Source) -> Iterator[Puzzle]:
    header = RAW_HEADER.match(source.data)
    pictures = _raw(source.data) if header and header[1] == b"4" else [_plain(source)]
    return map(Puzzle.from_grid, pictures)


def _plain(source: Source) -> Grid:
    text, skipped = below_title(source, "P1")
    header = re.match(HEADER, text)
    if not header or header[1] != "1":
        raise FormatError("expected P1 or P4, the width and the height", line=skipped + 1)
    width, height = read_size(header[2], header[3], skipped + 1)
    digits = re.sub(r"#.*|\s+", "", text[header.end() :])
    if strange := digits.strip("01"):
        raise FormatError(f"expected 0 or 1, found {show(strange[0])}")
    if len(digits) != width * height:
        raise FormatError(f"expected {width * height} pixels, found {len(digits)}")
    return grid_of(digits.encode().translate(TO_CELLS), width)


def _raw(data: bytes) -> Iterator[Grid]:
    at, end = 0, len(data.rstrip())
    while at < end:
        header = RAW_HEADER.match(data, at)
        if not header or header[1] != b"4":
            raise FormatError(f"expected another P4 image or the end, at byte {at}")
        width, height = read_size(header[2].decode(), header[3].decode(), None)
        stride = (width + 7) // 8
        at = header.end() + stride * height
        if at > len(data):
            raise FormatError(f"the picture ends {at - len(data)} bytes early")
        rows = (int.from_bytes(data[i : i + stride]) for i in range(header.end(), at, stride))
        digits = "".join(f"{row:0{8 * stride}b}"[:width] for row in rows)
        yield grid_of(digits.encode().translate(TO_CELLS), width)


def write(puzzles: Sequence[Puzzle]) -> str:
    [puzzle] = puzzles
    assert puzzle.goal
    digits = cells_of(puzzle.goal).translate(TO_DIGITS).decode()
    rows = (digits[i : i + puzzle.width] for i in range(0, len(digits), puzzle.width))
    lines = (row[i : i + 70] for row in rows for i in range(0, len(row), 70))
    return f"P1\n{puzzle.width} {puzzle.height}\n" + "\n".join(lines) + "\n"
