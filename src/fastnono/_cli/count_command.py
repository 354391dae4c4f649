"""fastnono count"""

import argparse
import math
import re
import sys
from contextlib import nullcontext

from fastnono import InvalidInput, SolveTimeout, count, log_count
from fastnono._base.errors import show
from fastnono._cli.arguments import (
    Blocks,
    add_clue_and_line,
    add_repeat,
    positive,
    read_repeated,
    seconds,
    shortage,
)
from fastnono._cli.output import Exit, as_json, complain, decimal, say


def configure(parser: argparse.ArgumentParser) -> None:
    add_clue_and_line(parser, optional=True)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--mod", type=positive, help="count modulo this, up to 2**64")
    kind.add_argument("--log", action="store_true", help="print the natural logarithm")
    parser.add_argument("--file", help="count each 'PATTERN CLUE' line of a file")
    add_repeat(parser)
    parser.add_argument("--sum", action="store_true", help="print only the sum of the counts")
    parser.add_argument("--jobs", type=positive, default=1, metavar="N", help="use N threads")
    parser.add_argument("--timeout", type=seconds, metavar="S", help="seconds for each count")


def run(arguments: argparse.Namespace) -> int:
    if arguments.line is None and arguments.clue and re.search(r"\.[a-zA-Z]+$|/", arguments.clue):
        raise InvalidInput(
            f"count takes a clue and a line, but {show(arguments.clue)} looks like a file. For a "
            "puzzle, use `fastnono check` or `fastnono solve --all`; for a list of lines, --file"
        )
    if (arguments.line is None) if arguments.file is None else (arguments.clue is not None):
        raise InvalidInput("give either a clue and a line, or --file")
    if arguments.file is not None:
        return _count_file(arguments)
    clue, line = read_repeated(arguments.clue, arguments.line, arguments.repeat)
    total = _count(clue, line, arguments)
    if total in (0, -math.inf) and (reason := shortage(clue, line)):
        say(reason)
    _print(total, arguments)
    return Exit.DONE


def _count(clue: Blocks, line: int | str, arguments: argparse.Namespace) -> float:
    options = {"workers": arguments.jobs, "timeout": arguments.timeout}
    may_be_long = isinstance(line, str) and len(line) > 5000
    if may_be_long and sys.stderr.isatty():
        from fastnono._cli.progress import counting_bar as progress
    else:
        progress = nullcontext  # type: ignore[assignment]
    with progress():
        if arguments.log:
            return log_count(clue, line, **options)
        return count(clue, line, mod=arguments.mod, **options)


def _count_file(arguments: argparse.Namespace) -> int:
    from pathlib import Path

    from fastnono._base.decoding import decode

    _count([], 0, arguments)  # checks the options, even if there are no lines
    name, status, totals = arguments.file, Exit.DONE, []
    if name == "-" and sys.stdin is None:
        raise InvalidInput("standard input is closed")
    data = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    for number, text in enumerate(decode(data).lstrip("\ufeff").splitlines(), 1):
        if not text.strip():
            continue
        try:
            pattern, *clue = text.split(maxsplit=1)
            if not clue:
                raise InvalidInput(f"expected a pattern and a clue, found {show(text)}")
            total = _count(*read_repeated(clue[0], pattern, arguments.repeat), arguments)
        except (InvalidInput, SolveTimeout) as error:
            status = max(status, complain(error, f"{name}, line {number}"))
            continue
        if arguments.sum:
            totals.append(total)
        else:
            _print(total, arguments, line=number)
    if arguments.sum and status == Exit.DONE:  # a sum with a line missing would be wrong
        _print(_sum(totals, arguments), arguments)
    return status


def _sum(totals: list[float], arguments: argparse.Namespace) -> float:
    if arguments.log:
        if (greatest := max(totals, default=-math.inf)) == -math.inf:
            return greatest
        return greatest + math.log(math.fsum(math.exp(log - greatest) for log in totals))
    return sum(totals) % int(arguments.mod) if arguments.mod else sum(totals)


def _print(total: float, arguments: argparse.Namespace, **place: int) -> None:
    if isinstance(total, int):
        print(as_json(**place, count=total) if arguments.json else decimal(total))
    else:  # JSON has no infinity
        print(as_json(**place, log=total if total >= 0 else None) if arguments.json else total)
