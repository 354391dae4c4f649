"""fastnono generate"""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from fastnono import InvalidInput, Puzzle, generate
from fastnono._base.atomic import suffix_of
from fastnono._base.checks import METHODS
from fastnono._base.errors import show
from fastnono._cli.arguments import add_force, add_lossy, natural, positive, seconds
from fastnono._cli.guard import check_target
from fastnono._cli.output import Exit, say
from fastnono._cli.writing import add_target_format, is_readable, write_puzzles
from fastnono._formats import FORMATS, Format, Holds
from fastnono._formats.files import format_to_write

# These formats can be printed a puzzle at a time.
BETWEEN_PUZZLES = {"non": "====\n", "pattern": "", "puzzlink": "", "jsonl": ""}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("size", metavar="WIDTHxHEIGHT", help="the size in cells, such as 15x10, or 15 for a square")
    add(
        "--fill",
        type=float,
        default=0.5,
        metavar="SHARE",
        help="the share of the cells that are filled, 0.5 by default",
    )
    add("--colors", type=positive, default=1, metavar="N", help="use N colours on the background")
    add(
        "--method",
        "--grade",
        choices=METHODS,
        help="the grade that it must have, which is the weakest method that solves it",
    )
    add("--stars", type=positive, metavar="N", help="the difficulty that it must have, from 1 to 5")
    add(
        "--seed",
        type=int,
        metavar="N",
        help="make the same puzzle on every run; with --count, each takes the next seed",
    )
    add("--count", type=positive, default=1, metavar="N", help="make N puzzles")
    add("--timeout", type=seconds, metavar="SECONDS", help="give up if a puzzle takes longer")
    add(
        "--output",
        "-o",
        default="-",
        metavar="FILE",
        help="write to a file; if its format holds only one puzzle, several get numbered files",
    )
    add_target_format(parser)
    add_force(parser)
    add_lossy(parser)


def run(arguments: argparse.Namespace) -> int:
    target = arguments.output
    format = format_to_write(target, arguments.target_format or ("non" if target == "-" else None))
    fits_one_file = Holds.SEVERAL in format.holds or arguments.count == 1
    if target == "-" and arguments.json:
        _print_each(FORMATS["jsonl"], arguments)
    elif target == "-" and format.name in BETWEEN_PUZZLES:
        _print_each(format, arguments)
    elif fits_one_file:
        _write_together(format, arguments)
    elif target == "-":
        raise InvalidInput(f"the {format.name} format holds one puzzle; give --output for several")
    else:
        _write_numbered(format, arguments)
    return Exit.DONE


def _print_each(format: Format, arguments: argparse.Namespace) -> None:
    for number, puzzle in enumerate(_puzzles(arguments), 1):
        if number > 1:
            print(BETWEEN_PUZZLES[format.name], end="", flush=True)
        write_puzzles([puzzle], format, "-", lossy=arguments.lossy)
        sys.stdout.flush()


def _write_together(format: Format, arguments: argparse.Namespace) -> None:
    """Writes one file. After a failure it gets the puzzles so far, unless it exists already."""
    target = arguments.output
    check_target(target, arguments, inputs=[], is_puzzle=is_readable(format))
    made: list[Puzzle] = []
    try:
        made.extend(_puzzles(arguments))
    except BaseException:
        if target != "-" and Path(target).is_file():
            say(f"{target} is left as it was")
        elif made:
            write_puzzles(made, format, target, lossy=arguments.lossy)
        raise
    write_puzzles(made, format, target, lossy=arguments.lossy)


def _write_numbered(format: Format, arguments: argparse.Namespace) -> None:
    """Writes a new file as soon as its puzzle is made, and replaces old ones only when all are."""
    postponed = {}
    for number, puzzle in enumerate(_puzzles(arguments), 1):
        name = _numbered(arguments.output, number)
        check_target(name, arguments, inputs=[], is_puzzle=is_readable(format))
        if Path(name).exists():
            postponed[name] = puzzle
        else:
            write_puzzles([puzzle], format, name, lossy=arguments.lossy)
    for name, puzzle in postponed.items():
        write_puzzles([puzzle], format, name, lossy=arguments.lossy)


def _numbered(name: str, number: int) -> str:
    """Puts a number before the name's ending, as in `one-2.ipuz.gz`."""
    ending = len(suffix_of(name)) + (len(".gz") if name.lower().endswith(".gz") else 0)
    stem = len(name) - ending
    return f"{name[:stem]}-{number}{name[stem:]}"


def _puzzles(arguments: argparse.Namespace) -> Iterator[Puzzle]:
    """Makes the puzzles. With both --output and --json, it also prints each."""
    size = re.fullmatch(r"([0-9]+)(?:[xX]([0-9]+))?", arguments.size)
    if not size:
        raise InvalidInput(f"expected a size such as 15x10, not {show(arguments.size)}")
    for number in range(arguments.count):
        puzzle = generate(
            width=natural(size[1]),
            height=natural(size[2] or size[1]),
            fill=arguments.fill,
            colors=arguments.colors,
            method=arguments.method,
            stars=arguments.stars,
            seed=None if arguments.seed is None else arguments.seed + number,
            timeout=arguments.timeout,
        )
        if arguments.json and arguments.output != "-":
            write_puzzles([puzzle], FORMATS["jsonl"], "-", lossy=False)
            sys.stdout.flush()
        yield puzzle
