"""fastnono list"""

import argparse
import sys
from collections.abc import Iterator
from itertools import islice

from fastnono import Contradiction, placements
from fastnono._cli.arguments import (
    Blocks,
    add_clue_and_line,
    natural,
    read_clue,
    read_line,
    shortage,
)
from fastnono._cli.output import Exit, as_json, decimal
from fastnono._lines.diagrams import block_label, diagram
from fastnono._native.cells import SYMBOLS
from fastnono._lines.listing import spans

STYLES = {"letters": "|A|A|_|B|_|", "hashes": "|#|#|_|#|_|", "plain": "##.#."}


def configure(parser: argparse.ArgumentParser) -> None:
    add_clue_and_line(parser)
    examples = ", ".join(f"{name} is {example}" for name, example in STYLES.items())
    parser.add_argument("--style", choices=STYLES, default="letters", help=examples)
    parser.add_argument("--limit", type=natural, metavar="N", help="draw at most N")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--start", type=natural, default=0, metavar="I", help="skip the first I")
    which.add_argument("--sample", type=natural, metavar="N", help="draw N uniformly at random")
    parser.add_argument("--seed", type=int, help="makes --sample repeatable")


def run(arguments: argparse.Namespace) -> int:
    clue, line = read_clue(arguments.clue), read_line(arguments.line)
    found = placements(clue, line)
    if not found:
        if arguments.json:
            print(as_json(total=0))
        raise Contradiction(shortage(clue, line) or "no placement agrees with the known cells")
    if arguments.sample is None:
        vectors = spans(found, arguments.start)
    else:
        masks = found.sample(arguments.sample, seed=arguments.seed)
        vectors = (list(_spans(mask, clue)) for mask in masks)

    style, length = arguments.style, line if isinstance(line, int) else len(line)
    labels = [SYMBOLS[color] for _, color in clue]
    if style == "letters" and not arguments.json:
        labels = list(map(block_label, range(len(clue))))
    width = max(map(len, labels), default=1)
    for vector in islice(vectors, arguments.limit and min(arguments.limit, sys.maxsize)):
        text = diagram(zip(labels, vector, strict=True), length, width)
        if style == "plain" or arguments.json:
            text = text.replace("|", "").replace("_", ".")
        print(as_json(starts=[start for start, _ in vector], line=text) if arguments.json else text)
    noun = "placement" if found.size == 1 else "placements"
    print(as_json(total=found.size) if arguments.json else f"{decimal(found.size)} {noun}")
    return Exit.DONE


def _spans(mask: int, clue: Blocks) -> Iterator[tuple[int, int]]:
    cells, stop = f"{mask:b}"[::-1], 0
    for size, _ in clue:
        start = cells.index("1", stop)
        stop = start + size
        yield start, size
