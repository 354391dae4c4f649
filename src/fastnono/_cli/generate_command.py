"""fastnono generate"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from fastnono import InvalidInput, Puzzle, dumps, generate
from fastnono._base.checks import METHODS
from fastnono._base.errors import show
from fastnono._cli.arguments import natural, positive, seconds
from fastnono._cli.output import Exit
from fastnono._cli.writing import add_target_format, write_puzzles
from fastnono._formats import Holds
from fastnono._formats.files import format_to_write

# These formats can be written a puzzle at a time.
BETWEEN_PUZZLES = {"non": "====\n", "pattern": "", "puzzlink": ""}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("size", metavar="WIDTHxHEIGHT")
    parser.add_argument("--fill", type=float, default=0.5, help="the share of filled cells")
    parser.add_argument("--colors", type=positive, default=1)
    parser.add_argument("--method", "--grade", choices=METHODS, help="the grade it must have")
    parser.add_argument("--stars", type=positive, metavar="N", help="its difficulty, from 1 to 5")
    parser.add_argument("--seed", type=int, help="with --count, each puzzle takes the next seed")
    parser.add_argument("--count", type=positive, default=1, help="how many puzzles")
    parser.add_argument("--timeout", type=seconds, metavar="SECONDS", help="for each puzzle")
    parser.add_argument(
        "--output",
        "-o",
        default="-",
        metavar="FILE",
        help="files are numbered if the format holds only one puzzle",
    )
    add_target_format(parser)


def run(arguments: argparse.Namespace) -> int:
    target = arguments.output
    format = format_to_write(target, arguments.target_format or ("non" if target == "-" else None))
    one_file = Holds.SEVERAL in format.holds or arguments.count == 1
    if target == "-" and not (one_file or arguments.json):
        raise InvalidInput(f"the {format.name} format holds one puzzle; give --output for several")
    done: list[Puzzle] = []
    try:
        for number, puzzle in enumerate(_puzzles(arguments), 1):
            if arguments.json:
                print(json.dumps(json.loads(dumps(puzzle, "json"))), flush=True)
            if target != "-" and not one_file:
                path = Path(target)
                write_puzzles([puzzle], format, str(path.with_stem(f"{path.stem}-{number}")))
            elif target == "-" and format.name in BETWEEN_PUZZLES and not arguments.json:
                print(BETWEEN_PUZZLES[format.name] * (number > 1), end="", flush=True)
                write_puzzles([puzzle], format, target)
                sys.stdout.flush()
            elif target != "-" or not arguments.json:
                done.append(puzzle)
    finally:  # those made before a failure are kept
        if done:
            write_puzzles(done, format, target)
    return Exit.DONE


def _puzzles(arguments: argparse.Namespace) -> Iterator[Puzzle]:
    size = re.fullmatch(r"([0-9]+)(?:[xX]([0-9]+))?", arguments.size)
    if not size:
        raise InvalidInput(f"expected a size such as 15x10, not {show(arguments.size)}")
    for number in range(arguments.count):
        yield generate(
            width=natural(size[1]),
            height=natural(size[2] or size[1]),
            fill=arguments.fill,
            colors=arguments.colors,
            method=arguments.method,
            stars=arguments.stars,
            seed=None if arguments.seed is None else arguments.seed + number,
            timeout=arguments.timeout,
        )
