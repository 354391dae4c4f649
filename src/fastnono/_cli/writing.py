"""Writing puzzles and drawings to a file or to standard output."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from fastnono import Puzzle
from fastnono._base.atomic import write_atomically
from fastnono._base.errors import NotUnique
from fastnono._base.markup import for_terminal
from fastnono._cli.output import Exit, say
from fastnono._formats import FORMATS, Format
from fastnono._formats.files import dump_all


def add_target_format(parser: argparse.ArgumentParser) -> None:
    writable = [name for name, format in FORMATS.items() if format.holds]
    parser.add_argument(
        "--to",
        "--format",
        dest="target_format",
        choices=writable,
        metavar="FORMAT",
        help=f"the format to write, if the name does not tell: {', '.join(writable)}",
    )


def is_readable(format: Format) -> bool:
    """Tells whether what is written in a format opens as a puzzle again."""
    return format.name != "cnf"


def write_puzzles(puzzles: Sequence[Puzzle], format: Format, name: str, *, lossy: bool) -> None:
    write_document(dump_all(puzzles, format, lossy=lossy), name)


def write_document(text: str, name: str) -> None:
    """Writes a file's text in UTF-8, whatever the locale. A terminal gets no control characters."""
    data = text.encode("utf-8", "replace")
    if name == "-" and sys.stdout.isatty():
        print(*map(for_terminal, data.decode().expandtabs().splitlines()), sep="\n")
    elif name == "-":
        sys.stdout.buffer.write(data)
    else:
        write_atomically(name, data)


def say_left_out(puzzles: Sequence[Puzzle], format: Format) -> None:
    """Names whatever the puzzles lost by being written in a format."""
    from fastnono._formats.losses import left_out

    if parts := left_out(puzzles, format):
        say(f"the {format.name} format left out {', '.join(parts)}")


def write_book(puzzles: Sequence[Puzzle], name: str, **options: Any) -> int:
    """Writes a PDF, says its warnings, and returns the status for them."""
    from fastnono import save_booklet

    with warnings.catch_warnings(record=True) as caught:
        save_booklet(puzzles, name, **options)
    for warning in caught:
        say(f"warning: {warning.message}")
    return Exit.UNDETERMINED if any(one.category is NotUnique for one in caught) else Exit.DONE
