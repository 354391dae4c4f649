"""fastnono list"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable, Iterator
from itertools import islice

from fastnono import Contradiction, Placements, placements
from fastnono._base.refusals import ExactCountRefused
from fastnono._cli.arguments import add_force, natural
from fastnono._cli.output import Exit, as_json, counted
from fastnono._cli.questions import (
    Question,
    add_question,
    answer_each,
    check_question,
    lines_of_file,
    report,
    typed_question,
)
from fastnono._cli.results import write_results
from fastnono._lines.calls import spans, strings
from fastnono._lines.diagrams import block_label, diagram
from fastnono._native.core import SYMBOLS

TYPE_CHECKING = False  # importing typing would slow the start
if TYPE_CHECKING:
    from typing import TextIO

STYLES = {"letters": "|A|A|_|B|_|", "hashes": "|#|#|_|#|_|", "plain": "##.#."}
CELLS_AT_ONCE = 2**16  # in one write

Spans = list[tuple[int, int]]  # each block's start and length


def configure(parser: argparse.ArgumentParser) -> None:
    add_question(parser)
    add = parser.add_argument
    examples = ", ".join(f"{name} is {example}" for name, example in STYLES.items())
    add("--style", choices=STYLES, default="letters", help=f"how a placement is drawn: {examples}")
    add("--limit", type=natural, metavar="N", help="draw at most N placements of a line")
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--start", type=natural, default=0, metavar="I", help="skip the first I placements"
    )
    which.add_argument(
        "--sample", type=natural, metavar="N", help="pick N placements uniformly at random"
    )
    add("--seed", type=int, metavar="N", help="make --sample pick the same on every run")
    add("--output", "-o", default="-", metavar="FILE", help="write the list to a file")
    add_force(parser)


def run(arguments: argparse.Namespace) -> int:
    def list_all(stream: TextIO) -> set[int]:
        def answer(question: Question) -> int:
            return _list(question, arguments, stream)

        if arguments.file is None:
            return {answer(typed_question(arguments))}
        return answer_each(lines_of_file(arguments), answer, arguments, stream)

    check_question(arguments)
    inputs = [] if arguments.file is None else [arguments.file]
    return write_results(list_all, arguments, inputs)


def _list(question: Question, arguments: argparse.Namespace, stream: TextIO) -> int:
    found, place = placements(question.clue, question.line), question.place("number")
    if not found:
        if arguments.json:
            print(as_json(**place, total=0), file=stream)
        reason = question.shortage() or "no placement agrees with the known cells"
        return report(Contradiction(reason), question.number, arguments)
    limit = None if arguments.limit is None else min(arguments.limit, sys.maxsize)
    texts = islice(_drawn(found, question, arguments), limit)
    while some := list(islice(texts, 1 + CELLS_AT_ONCE // (question.length + 16))):
        stream.write("\n".join(some) + "\n")
    stream.flush()  # the total of a long line can take far longer than its first placements
    try:
        total = found.size
    except ExactCountRefused as error:
        raise error.with_remedies(
            "for the total, use `fastnono count` with --mod or --log"
        ) from None
    if arguments.json:
        print(as_json(**place, total=total), file=stream)
    else:
        print(counted(total, "placement"), file=stream)
    return Exit.DONE


def _drawn(found: Placements, question: Question, arguments: argparse.Namespace) -> Iterator[str]:
    style, clue = arguments.style, question.clue
    chosen: Iterable[Spans]
    if arguments.sample is not None:
        iter(found)  # refuses a line that is too long to draw
        sizes = [size for size, _ in clue]
        samples = found.sample(arguments.sample, seed=arguments.seed, form="starts")
        chosen = (list(zip(starts.tolist(), sizes, strict=True)) for starts in samples)
    elif style == "plain" and not arguments.json:
        return strings(found, arguments.start)
    else:
        chosen = spans(found, arguments.start)
    labels = [SYMBOLS[color] for _, color in clue]
    if style == "letters" and not arguments.json:
        labels = list(map(block_label, range(len(clue))))
    width, place = max(map(len, labels), default=1), question.place("number")

    def draw(blocks: Spans) -> str:
        text = diagram(zip(labels, blocks, strict=True), question.length, width)
        if style == "plain" or arguments.json:
            text = text.replace("|", "").replace("_", ".")
        if arguments.json:
            return as_json(**place, starts=[start for start, _ in blocks], line=text)
        return text

    return map(draw, chosen)
