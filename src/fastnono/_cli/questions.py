"""What `count`, `line` and `list` are asked: a clue and a line, or a file of them."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from itertools import pairwise

from fastnono import InvalidInput, NonogramError
from fastnono._base.errors import show
from fastnono._cli import standard_input
from fastnono._cli.arguments import Blocks, add_encoding, positive, read_repeated
from fastnono._cli.output import Exit, as_json, complain, describe, status_for

TYPE_CHECKING = False  # importing typing would slow the start
if TYPE_CHECKING:
    from typing import TextIO

NumberedText = tuple[int, str | InvalidInput]  # a line of a file, or why it cannot be read


class Question:
    """A clue and a line. If they come from a file, `number` is their line's, from 1."""

    def __init__(self, clue: Blocks, line: int | str, number: int | None = None) -> None:
        self.clue, self.line, self.number = clue, line, number
        self.length = line if isinstance(line, int) else len(line)

    def place(self, key: str) -> dict[str, int]:
        """Returns the member that says in JSON where in a file the question stood, if any."""
        return {} if self.number is None else {key: self.number}

    def shortage(self) -> str | None:
        """Says how many cells the blocks need, if the line has too few."""
        gaps = [left for (_, left), (_, right) in pairwise(self.clue) if left == right]
        needed = sum(size for size, _ in self.clue) + len(gaps)
        if needed <= self.length:
            return None
        return f"the blocks need {show(needed)} cells, but the line has {self.length}"


def add_question(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("clue", nargs="?", metavar="CLUE", help="the blocks, such as 2,1, or 2a,1b in colour")
    add("line", nargs="?", metavar="LINE", help="a length, or a pattern of cells such as '?#?..'")
    add(
        "--file",
        metavar="FILE",
        help="in place of CLUE and LINE, answer each 'PATTERN CLUE' line of a file, or of -",
    )
    add_encoding(parser)
    add(
        "--repeat",
        type=positive,
        default=1,
        metavar="N",
        help="join N copies of the line by '?', and repeat the clue as often",
    )


def check_question(arguments: argparse.Namespace) -> None:
    """Refuses arguments that are neither a clue and a line, nor --file."""
    if arguments.line is None and arguments.clue and re.search(r"\.[a-zA-Z]+$|/", arguments.clue):
        raise InvalidInput(
            f"expected a clue and a line, but {show(arguments.clue)} looks like a file. For a "
            "puzzle, use `fastnono check` or `fastnono solve --all`; for a list of lines, --file"
        )
    is_typed = arguments.line is not None and arguments.file is None
    is_in_file = arguments.clue is None and arguments.file is not None
    if not (is_typed or is_in_file):
        raise InvalidInput("give either a clue and a line, or --file")


def typed_question(arguments: argparse.Namespace) -> Question:
    return Question(*read_repeated(arguments.clue, arguments.line, arguments.repeat))


def is_process(arguments: argparse.Namespace) -> bool:
    """Tells whether a program waits for each answer before it sends its next question."""
    return bool(arguments.file == "-" and arguments.json)


def lines_of_file(arguments: argparse.Namespace) -> Iterable[NumberedText]:
    """Returns the lines of --file that are not blank. Only a process has to wait for them."""
    from pathlib import Path

    from fastnono._base.decoding import decode

    if is_process(arguments):
        return standard_input.arriving_lines(arguments.encoding)
    data = standard_input.read() if arguments.file == "-" else Path(arguments.file).read_bytes()
    lines = decode(data, arguments.encoding).lstrip("\ufeff").splitlines()
    return [(number, text) for number, text in enumerate(lines, 1) if text.strip()]


def answer_each(
    lines: Iterable[NumberedText],
    answer: Callable[[Question], int],
    arguments: argparse.Namespace,
    stream: TextIO,
    printing: Callable[[], AbstractContextManager[object]] = nullcontext,
) -> set[int]:
    """Answers the question in each line, and returns the statuses. A bad line stops no other.

    Errors are printed inside `printing`, which can keep a progress bar out of their way.
    """
    statuses = {Exit.DONE}
    for number, text in lines:
        try:
            statuses.add(answer(_question_in(text, number, arguments.repeat)))
        except (NonogramError, MemoryError) as error:
            with printing():
                if arguments.json:
                    print(as_json(line=number, error=describe(error)), file=stream)
                statuses.add(report(error, number, arguments))
        if is_process(arguments):
            stream.flush()
    return statuses


def report(error: BaseException, number: int | None, arguments: argparse.Namespace) -> int:
    """Says what is wrong with a question, and returns the status for it.

    A process has said so in its answer. It says no more, since a pipe that nobody reads fills up.
    """
    if is_process(arguments):
        return status_for(error)
    if number is None:
        return complain(error)
    return complain(error, f"{standard_input.shown(arguments.file)}, line {number}")


def _question_in(text: str | InvalidInput, number: int, copies: int) -> Question:
    if isinstance(text, InvalidInput):
        raise text
    words = text.split(maxsplit=1)
    if len(words) < 2:
        raise InvalidInput(f"expected a pattern and a clue, found {show(text)}")
    pattern, clue = words
    return Question(*read_repeated(clue, pattern, copies), number)
