"""The puzzles that the arguments name: files, folders and standard input."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fastnono import FormatError, Puzzle
from fastnono._base.limits import MAX_FILE_BYTES
from fastnono._cli.arguments import seconds
from fastnono._cli.output import EXPECTED_ERRORS
from fastnono._formats import BY_SUFFIX, FORMATS, Format
from fastnono._formats.files import read_all, read_file


class Entry(NamedTuple):
    file: str
    puzzle: Puzzle
    number: int  # within the file, from 1
    total: int  # in the file
    format: str

    @property
    def name(self) -> str:
        return self.file if self.total == 1 else f"{self.file} #{self.number}"


class Failure(NamedTuple):
    file: str
    error: BaseException


def add_reading(parser: argparse.ArgumentParser, *flags: str) -> None:
    parser.add_argument(
        *flags or ("--from", "--format"),
        dest="source_format",
        choices=FORMATS,
        metavar="FORMAT",
        help=f"the format to read, if neither name nor content tells: {', '.join(FORMATS)}",
    )
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help="for each puzzle")


def open_puzzles(name: str, format: str | None) -> tuple[Format, Iterator[Puzzle]]:
    if name == "-":
        return read_all(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), format, "standard input")
    return read_all(read_file(name), format, name)


def one_puzzle(name: str, format: str | None) -> Puzzle:
    first, *others = open_puzzles(name, format)[1]
    if others:
        raise FormatError(f"this command takes one puzzle, not {1 + len(others)}", file=name)
    return first


def entries(names: list[str], format: str | None) -> Iterator[Entry | Failure]:
    """A fault in a file comes after the puzzles before it, and does not stop the other files."""
    for name in names:
        if not Path(name).is_dir():
            yield from _entries_in(name, format)
            continue
        files = [path for path in sorted(Path(name).rglob("*")) if _is_puzzle_file(path)]
        if not files:
            yield Failure(name, FormatError("the folder has no puzzle files", file=name))
        for path in files:
            yield from _entries_in(str(path), format)


def _is_puzzle_file(path: Path) -> bool:
    """A PNG beside puzzles is more often a picture of one than pixel art."""
    known = path.suffix.lower() in {*BY_SUFFIX, ".txt"} - {".png"}
    return known and path.is_file() and not path.name.startswith(".")


def _entries_in(name: str, format: str | None) -> Iterator[Entry | Failure]:
    puzzles: list[Puzzle] = []
    failures = []
    try:
        found, stream = open_puzzles(name, format)
        puzzles.extend(stream)
    except EXPECTED_ERRORS as error:
        failures.append(Failure(name, error))
    for number, puzzle in enumerate(puzzles, 1):
        yield Entry(name, puzzle, number, len(puzzles) + len(failures), found.name)
    yield from failures
