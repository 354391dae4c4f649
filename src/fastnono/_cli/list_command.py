"""fastnono list"""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from fastnono import Contradiction, Placements, placements
from fastnono._cli.arguments import (
    Blocks,
    add_clue_and_line,
    add_repeat,
    natural,
    read_repeated,
    shortage,
)
from fastnono._cli.output import Exit, as_json, decimal
from fastnono._lines.calls import spans, strings
from fastnono._lines.diagrams import block_label, diagram
from fastnono._native.core import SYMBOLS

STYLES = {"letters": "|A|A|_|B|_|", "hashes": "|#|#|_|#|_|", "plain": "##.#."}
CELLS_AT_ONCE = 2**16


def configure(parser: argparse.ArgumentParser) -> None:
    add_clue_and_line(parser)
    examples = ", ".join(f"{name} is {example}" for name, example in STYLES.items())
    parser.add_argument("--style", choices=STYLES, default="letters", help=examples)
    parser.add_argument("--limit", type=natural, metavar="N", help="draw at most N")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--start", type=natural, default=0, metavar="I", help="skip the first I")
    which.add_argument("--sample", type=natural, metavar="N", help="draw N uniformly at random")
    parser.add_argument("--seed", type=int, help="makes --sample repeatable")
    add_repeat(parser)
    parser.add_argument("--output", default="-", metavar="F", help="write to a file")


def run(arguments: argparse.Namespace) -> int:
    clue, line = read_repeated(arguments.clue, arguments.line, arguments.repeat)
    found, length = placements(clue, line), line if isinstance(line, int) else len(line)
    if not found:
        if arguments.json:
            print(as_json(total=0))
        raise Contradiction(shortage(clue, line) or "no placement agrees with the known cells")
    limit = arguments.limit and min(arguments.limit, sys.maxsize)
    texts = islice(_drawn(found, clue, length, arguments), limit)
    with _writer(arguments.output) as write:
        while some := list(islice(texts, 1 + CELLS_AT_ONCE // (length + 16))):
            write("\n".join(some) + "\n")
        total = f"{decimal(found.size)} {'placement' if found.size == 1 else 'placements'}"
        write(f"{as_json(total=found.size) if arguments.json else total}\n")
    return Exit.DONE


@contextmanager
def _writer(name: str) -> Iterator[Callable[[str], object]]:
    if name == "-":
        yield sys.stdout.write
        return
    from fastnono._base.atomic import replacing

    with replacing(name) as file:
        yield lambda text: file.write(text.replace("\n", os.linesep).encode())


def _drawn(
    found: Placements, clue: Blocks, length: int, arguments: argparse.Namespace
) -> Iterator[str]:
    style, sizes = arguments.style, [size for size, _ in clue]
    vectors: Iterable[list[tuple[int, int]]]
    if arguments.sample is not None:
        iter(found)  # refuses a line that is too long to draw
        drawn = found.sample(arguments.sample, seed=arguments.seed, form="starts")
        vectors = (list(zip(starts.tolist(), sizes, strict=True)) for starts in drawn)
    elif style == "plain" and not arguments.json:
        return strings(found, arguments.start)
    else:
        vectors = spans(found, arguments.start)
    labels = [SYMBOLS[color] for _, color in clue]
    if style == "letters" and not arguments.json:
        labels = list(map(block_label, range(len(clue))))
    width = max(map(len, labels), default=1)

    def draw(vector: list[tuple[int, int]]) -> str:
        text = diagram(zip(labels, vector, strict=True), length, width)
        if style == "plain" or arguments.json:
            text = text.replace("|", "").replace("_", ".")
        return as_json(starts=[start for start, _ in vector], line=text) if arguments.json else text

    return map(draw, vectors)
