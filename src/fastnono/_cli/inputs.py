"""The puzzles that the arguments name: files, folders, standard input and typed clues."""

import argparse
import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from fastnono import FormatError, InvalidInput, Puzzle
from fastnono._base.limits import MAX_FILE_BYTES
from fastnono._cli import standard_input
from fastnono._cli.arguments import add_encoding, read_clue, seconds
from fastnono._cli.console import expanded
from fastnono._cli.output import EXPECTED_ERRORS, counted, say
from fastnono._formats import FORMATS, Format
from fastnono._formats.files import read_all, read_file
from fastnono._formats.source import Assumption

MOST_NAMED = 3  # of the files that were passed over


class Failure(NamedTuple):
    file: str
    error: BaseException
    about: str = ""  # what to blame, if the error does not name it
    line: int | None = None  # of standard input, where that is read a line at a time


class Entry(NamedTuple):
    file: str
    puzzle: Puzzle
    number: int  # within the file, from 1
    total: int  # in the file, or 0 if more may come
    format: str
    line: int | None = None  # of standard input, where that is read a line at a time
    seconds: float = 0  # that the work on it took

    @property
    def name(self) -> str:
        return self.file if self.total == 1 else f"{self.file} #{self.number}"

    def failure(self, error: BaseException) -> Failure:
        return Failure(self.file, error, self.name, self.line)


def add_reading(parser: argparse.ArgumentParser, *flags: str) -> None:
    add = parser.add_argument
    add(
        *flags or ("--from", "--format"),
        dest="source_format",
        choices=FORMATS,
        metavar="FORMAT",
        help=f"the format to read, if neither name nor content tells: {', '.join(FORMATS)}",
    )
    add_encoding(parser)
    add("--transpose", action="store_true", help="swap the rows and the columns")
    add("--timeout", type=seconds, metavar="SECONDS", help="give up a puzzle that takes longer")


def is_folder(name: str) -> bool:
    return name != "-" and os.path.isdir(name)  # noqa: PTH112, as pathlib would slow the start


def open_puzzles(name: str, arguments: argparse.Namespace) -> tuple[Format, Iterator[Puzzle]]:
    """Reads a file, and says what was assumed. `arguments` has the options of `add_reading`."""

    def assume(assumption: Assumption) -> None:
        if assumption.topic == "encoding":
            say(f"{shown}: assumed {assumption}; if its text comes out garbled, add --encoding")
        elif assumption.topic == "scale":
            say(f"{shown}: assumed {assumption}; for a cell of each pixel, use `fastnono make`")
        elif not arguments.transpose:
            say(f"{shown}: assumed {assumption}; if it comes out turned, add --transpose")

    shown = standard_input.shown(name)
    data = standard_input.read(MAX_FILE_BYTES + 1) if name == "-" else read_file(name)
    format, puzzles = read_all(data, arguments.source_format, shown, assume, arguments.encoding)
    return format, (_turned(puzzle, arguments) for puzzle in puzzles)


def one_puzzle(name: str, arguments: argparse.Namespace) -> Puzzle:
    first, *others = open_puzzles(name, arguments)[1]
    if others:
        raise FormatError(f"this command takes one puzzle, not {1 + len(others)}", file=name)
    return first


def typed_puzzle(arguments: argparse.Namespace) -> Puzzle:
    """Returns the puzzle of --rows and --columns."""
    sides = (re.sub(r"\s*,\s*", ",", text).split() for text in (arguments.rows, arguments.columns))
    rows, columns = (list(map(read_clue, words)) for words in sides)
    return _turned(Puzzle(rows=rows, columns=columns), arguments)


def entries(names: list[str], arguments: argparse.Namespace) -> Iterator[Entry | Failure]:
    """Yields the puzzles in files and folders, and the faults. A fault stops no other file."""
    for name in chain.from_iterable(map(expanded, names)):
        if is_folder(name):
            yield from _entries_in_folder(name, arguments)
        else:
            yield from _entries_in_file(name, arguments)


def arriving_entries(arguments: argparse.Namespace) -> Iterator[Entry | Failure]:
    """Yields a puzzle or a fault for each line of JSON on standard input, as it arrives."""
    from fastnono._formats.json_lines import read_line

    lines = standard_input.arriving_lines(arguments.encoding, "\n")  # in JSON, "\r" is a space
    for number, (line, text) in enumerate(lines, 1):
        try:
            if isinstance(text, InvalidInput):
                raise text
            puzzle = _turned(read_line(text), arguments)
        except EXPECTED_ERRORS as error:
            yield Failure("-", error, f"{standard_input.NAME}, line {line}", line)
        else:
            yield Entry("-", puzzle, number, 0, "jsonl", line)


def _turned(puzzle: Puzzle, arguments: argparse.Namespace) -> Puzzle:
    return puzzle.transposed() if arguments.transpose else puzzle


def _entries_in_file(name: str, arguments: argparse.Namespace) -> list[Entry | Failure]:
    """Returns a file's puzzles, as far as they can be read, and then any fault."""
    puzzles: list[Puzzle] = []
    failures = []
    try:
        format, stream = open_puzzles(name, arguments)
        puzzles.extend(stream)
    except EXPECTED_ERRORS as error:
        failures.append(Failure(name, error))
    total = len(puzzles) + len(failures)
    found = [Entry(name, one, number, total, format.name) for number, one in enumerate(puzzles, 1)]
    return [*found, *failures]


def _entries_in_folder(folder: str, arguments: argparse.Namespace) -> Iterator[Entry | Failure]:
    """Yields what each file holds that is meant as a puzzle, and says how many others there are."""
    from fastnono._cli.folders import files_under, is_earlier_result, may_be_puzzle

    output = getattr(arguments, "output", None)
    files = [name for name in files_under(folder) if not is_earlier_result(name, output)]
    passed_over = []
    for name in files:
        found = _entries_in_file(name, arguments) if may_be_puzzle(name) else []
        if not found or _is_about_something_else(found[0]):
            passed_over.append(name)
        else:
            yield from found
    if passed_over:
        names = passed_over[:MOST_NAMED] + (["..."] if len(passed_over) > MOST_NAMED else [])
        say(f"{folder}: passed over {counted(len(passed_over), 'file')}: {', '.join(names)}")
    if len(passed_over) == len(files):
        yield Failure(folder, FormatError("the folder has no puzzle files", file=folder))


def _is_about_something_else(first: Entry | Failure) -> bool:
    """Tells whether a file, which gave this first, fails without plainly trying to be a puzzle."""
    from fastnono._formats.attempts import tries_to_be_puzzle

    if not (isinstance(first, Failure) and isinstance(first.error, FormatError)):
        return False
    try:
        return not tries_to_be_puzzle(read_file(first.file), first.file)
    except FormatError:  # it is too large to look into, which the failure says
        return False
