"""The puzzles that the arguments name: files, folders and standard input."""

import argparse
import re
import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from fastnono import Contradiction, FormatError, InvalidInput, Puzzle, propagate
from fastnono._base.limits import MAX_FILE_BYTES
from fastnono._cli.arguments import seconds
from fastnono._cli.console import expanded
from fastnono._cli.output import EXPECTED_ERRORS, say
from fastnono._formats import BY_SUFFIX, FORMATS, Format
from fastnono._formats.files import read_all, read_file
from fastnono._formats.source import NoPuzzle
from fastnono._model.flaws import flaw_in
from fastnono._model.puzzle import valid_goal


class Entry(NamedTuple):
    file: str
    puzzle: Puzzle
    number: int  # within the file, from 1
    total: int  # in the file
    format: str
    seconds: float = 0  # that the work on it took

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
    parser.add_argument("--transpose", action="store_true", help="swap the rows and the columns")
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help="for each puzzle")


def read_bytes(name: str) -> bytes:
    if name != "-":
        return read_file(name)
    if sys.stdin is None:
        raise InvalidInput("standard input is closed")
    return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)


def open_puzzles(name: str, arguments: argparse.Namespace) -> tuple[Format, Iterator[Puzzle]]:
    """`arguments` has the options of `add_reading`."""

    def assume(layout: str) -> None:
        if not arguments.transpose:
            say(f"{shown}: assumed {layout}; if it comes out turned, add --transpose")

    shown = "standard input" if name == "-" else name
    format, puzzles = read_all(read_bytes(name), arguments.source_format, shown, assume)
    return format, map(Puzzle.transposed, puzzles) if arguments.transpose else puzzles


def one_puzzle(name: str, arguments: argparse.Namespace) -> Puzzle:
    first, *others = open_puzzles(name, arguments)[1]
    if others:
        raise FormatError(f"this command takes one puzzle, not {1 + len(others)}", file=name)
    return first


def why_impossible(puzzle: Puzzle) -> str:
    """As far as that is cheap to know."""
    try:
        propagate(puzzle)
    except Contradiction as error:
        return flaw_in(puzzle.rows, puzzle.columns) or str(error)
    return flaw_in(puzzle.rows, puzzle.columns)


def no_solution(puzzle: Puzzle) -> str:
    return ": ".join(filter(None, ["the puzzle has no solution", why_impossible(puzzle)]))


def entries(names: list[str], arguments: argparse.Namespace) -> Iterator[Entry | Failure]:
    """A fault in a file comes after the puzzles before it, and does not stop the other files."""
    for name in chain.from_iterable(map(expanded, names)):
        if not Path(name).is_dir():
            yield from _entries_in(name, arguments)
            continue
        files = [path for path in sorted(Path(name).rglob("*")) if _is_puzzle_file(path)]
        if not files:
            yield Failure(name, FormatError("the folder has no puzzle files", file=name))
        for path in files:
            for entry in _entries_in(str(path), arguments):
                if not _is_other_settings(path, entry):
                    yield entry


def _is_other_settings(path: Path, entry: Entry | Failure) -> bool:
    """Folders have TOML, YAML and INI files for many other ends."""
    is_settings = path.suffix.lower() in (".toml", ".yaml", ".yml", ".ini")
    if not (is_settings and isinstance(entry, Failure)):
        return False
    has_clues = re.search(rb"(?im)^\W*+rows?\W*[=:]", read_file(entry.file))
    return isinstance(entry.error, NoPuzzle) or not has_clues


def warn_of_wrong_goal(name: str, puzzle: Puzzle) -> None:
    if puzzle.goal and not valid_goal(puzzle):
        say(f"{name}: warning: the stored goal does not fit the clues")


def _is_puzzle_file(path: Path) -> bool:
    """A PNG beside puzzles is more often a picture of one than pixel art."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    known = suffix in {*BY_SUFFIX, ".txt"} - {".png", ".cnf"}
    return known and path.is_file() and not path.name.startswith(".")


def _entries_in(name: str, arguments: argparse.Namespace) -> Iterator[Entry | Failure]:
    puzzles: list[Puzzle] = []
    failures = []
    try:
        found, stream = open_puzzles(name, arguments)
        puzzles.extend(stream)
    except EXPECTED_ERRORS as error:
        failures.append(Failure(name, error))
    for number, puzzle in enumerate(puzzles, 1):
        yield Entry(name, puzzle, number, len(puzzles) + len(failures), found.name)
    yield from failures
