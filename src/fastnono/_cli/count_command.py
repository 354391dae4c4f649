"""fastnono count"""

import argparse
import sys

from fastnono import InvalidInput, LimitExceeded, count
from fastnono._base.errors import show
from fastnono._base.limits import MAX_LENGTH
from fastnono._cli.arguments import (
    Blocks,
    add_clue_and_line,
    positive,
    read_clue,
    read_line,
    shortage,
)
from fastnono._cli.output import Exit, as_json, complain, decimal, say


def configure(parser: argparse.ArgumentParser) -> None:
    add_clue_and_line(parser, optional=True)
    parser.add_argument("--mod", type=positive, help="count modulo this, up to 2**64")
    parser.add_argument("--file", help="count each 'PATTERN CLUE' line of a file")
    parser.add_argument(
        "--repeat", type=positive, default=1, metavar="N", help="N copies, joined by '?'"
    )
    parser.add_argument("--sum", action="store_true", help="print only the sum of the counts")


def run(arguments: argparse.Namespace) -> int:
    if (arguments.line is None) if arguments.file is None else (arguments.clue is not None):
        raise InvalidInput("give either a clue and a line, or --file")
    if arguments.file is not None:
        return _count_file(arguments)
    clue, line = _repeated(arguments.clue, arguments.line, arguments.repeat)
    total = count(clue, line, mod=arguments.mod)
    if not total and (reason := shortage(clue, line)):
        say(reason)
    _print(total, arguments)
    return Exit.DONE


def _repeated(clue_text: str, line_text: str, copies: int) -> tuple[Blocks, int | str]:
    clue, line = read_clue(clue_text), read_line(line_text)
    if copies * max(len(clue), len(line) if isinstance(line, str) else 0, 1) > MAX_LENGTH:
        raise LimitExceeded(
            f"{show(copies)} copies are past the limit of {MAX_LENGTH} cells or blocks",
            limit=MAX_LENGTH,
        )
    if isinstance(line, str):
        return clue * copies, "?".join([line] * copies)
    return clue * copies, (line + 1) * copies - 1


def _count_file(arguments: argparse.Namespace) -> int:
    from pathlib import Path

    from fastnono._base.decoding import decode

    count([], 0, mod=arguments.mod)
    name, status, total = arguments.file, Exit.DONE, 0
    data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    for number, text in enumerate(decode(data).splitlines(), 1):
        if not text.strip():
            continue
        try:
            pattern, *clue = text.split(maxsplit=1)
            if not clue:
                raise InvalidInput(f"expected a pattern and a clue, found {show(text)}")
            ways = count(*_repeated(clue[0], pattern, arguments.repeat), mod=arguments.mod)
        except InvalidInput as error:
            status = complain(error, f"{name}, line {number}")
            continue
        total += ways
        if not arguments.sum:
            _print(ways, arguments, line=number)
    if arguments.sum and status == Exit.DONE:  # a sum with a line missing would be wrong
        _print(total % arguments.mod if arguments.mod else total, arguments)
    return status


def _print(total: int, arguments: argparse.Namespace, **place: int) -> None:
    print(as_json(**place, count=total) if arguments.json else decimal(total))
