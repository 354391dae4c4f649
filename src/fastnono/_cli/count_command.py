"""fastnono count"""

import argparse
import math
import sys
from contextlib import AbstractContextManager, nullcontext

from fastnono import count, log_count
from fastnono._base.refusals import ExactCountRefused
from fastnono._cli.arguments import positive, seconds
from fastnono._cli.output import Exit, as_json, decimal, say
from fastnono._cli.progress import CountingProgress, cleared
from fastnono._cli.questions import (
    Question,
    add_question,
    answer_each,
    check_question,
    is_process,
    lines_of_file,
    typed_question,
)

# Up to so many cells a count is instant, and takes about linear time. Beyond, it is quadratic.
SHORT_CELLS = 5000


def configure(parser: argparse.ArgumentParser) -> None:
    add_question(parser)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument(
        "--mod",
        type=positive,
        metavar="M",
        help="print the count's remainder by M, which is at most 2**64",
    )
    kind.add_argument(
        "--log",
        action="store_true",
        help="print the count's natural logarithm; that of 0 is -inf, or null in JSON",
    )
    add = parser.add_argument
    add(
        "--sum",
        action="store_true",
        help="with --file, print only the sum of the counts, or its remainder or logarithm; "
        "if a line is bad there is no sum",
    )
    add("--jobs", type=positive, default=1, metavar="N", help="share each count among N threads")
    add("--timeout", type=seconds, metavar="SECONDS", help="give up a count that takes longer")


def run(arguments: argparse.Namespace) -> int:
    check_question(arguments)
    if arguments.file is not None:
        return _count_file(arguments)
    question, progress = typed_question(arguments), CountingProgress()
    weight = _weight(question.length)
    may_be_long = isinstance(question.line, str) and question.length > SHORT_CELLS
    with _bar(progress, weight) if may_be_long else nullcontext(), progress.following(weight):
        total = _count(question, arguments)
    if reason := question.shortage():
        say(reason)
    _print(total, arguments)
    return Exit.DONE


def _count_file(arguments: argparse.Namespace) -> int:
    def answer(question: Question) -> int:
        with progress.following(weights.get(question.number, 0)):
            total = _count(question, arguments)
        if arguments.sum:
            totals.append(total)
        else:
            with cleared(progress.bar):
                _print(total, arguments, **question.place("line"))
        return Exit.DONE

    _count(Question([], 0), arguments)  # checks the options, even if there are no lines
    lines, progress = lines_of_file(arguments), CountingProgress()
    totals: list[float] = []
    weights: dict[int | None, float] = {}
    if not is_process(arguments):  # whose lines are still to come
        weights = {number: _weight(len(str(text)) * arguments.repeat) for number, text in lines}
    with _bar(progress, sum(weights.values())) if weights else nullcontext():
        statuses = answer_each(lines, answer, arguments, sys.stdout, lambda: cleared(progress.bar))
    if arguments.sum and statuses == {Exit.DONE}:  # a sum with a line missing would be wrong
        _print(_sum(totals, arguments), arguments)
    return max(statuses)


def _count(question: Question, arguments: argparse.Namespace) -> float:
    options = {"workers": arguments.jobs, "timeout": arguments.timeout}
    if arguments.log:
        return log_count(question.clue, question.line, **options)
    try:
        return count(question.clue, question.line, mod=arguments.mod, **options)
    except ExactCountRefused as error:
        raise error.with_remedies("use --mod or --log") from None


def _weight(cells: int) -> int:
    """Estimates the time that a count takes, in no particular unit."""
    return cells * max(cells, SHORT_CELLS)


def _bar(progress: CountingProgress, total_weight: float) -> AbstractContextManager[None]:
    return progress.shown(total_weight) if sys.stderr.isatty() else nullcontext()


def _sum(totals: list[float], arguments: argparse.Namespace) -> float:
    if arguments.log:
        if (greatest := max(totals, default=-math.inf)) == -math.inf:
            return greatest
        return greatest + math.log(math.fsum(math.exp(log - greatest) for log in totals))
    return sum(totals) % int(arguments.mod) if arguments.mod else sum(totals)


def _print(total: float, arguments: argparse.Namespace, **place: int) -> None:
    if isinstance(total, int):
        print(as_json(**place, count=total) if arguments.json else decimal(total))
    elif arguments.json:
        print(as_json(**place, log=None if total == -math.inf else total))  # JSON has no infinity
    else:
        print(total)
