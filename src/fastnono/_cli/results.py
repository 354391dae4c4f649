"""Where `solve` and `list` print: to standard output, or to the file that --output names."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence

from fastnono._cli.output import FAILURES, say

TYPE_CHECKING = False  # importing typing would slow the start
if TYPE_CHECKING:
    from typing import TextIO

Printer = Callable[["TextIO"], set[int]]  # prints results to a stream, and returns their statuses


def write_results(printer: Printer, arguments: argparse.Namespace, inputs: Sequence[str]) -> int:
    """Sends the results where --output says, and returns the highest status."""
    if arguments.output == "-":
        return max(printer(sys.stdout))
    from fastnono._cli.guard import check_target

    check_target(arguments.output, arguments, inputs=inputs, is_puzzle=False)
    return max(_print_to_file(printer, arguments.output))


def _print_to_file(printer: Printer, name: str) -> set[int]:
    """Leaves an existing file as it was if anything fails, and yet loses no result."""
    from io import TextIOWrapper
    from pathlib import Path
    from shutil import copyfileobj
    from tempfile import TemporaryFile

    from fastnono._base.atomic import DRAFT_PREFIX, is_special, replacing

    if is_special(name):
        with Path(name).open("w", encoding="utf-8", errors="replace") as device:
            return printer(device)
    with (
        TemporaryFile(prefix=DRAFT_PREFIX, dir=Path(os.path.realpath(name)).parent) as spool,
        TextIOWrapper(spool, "utf-8", "replace") as results,
    ):
        statuses = printer(results)
        is_empty = results.tell() == 0
        results.seek(0)
        if statuses & FAILURES and Path(name).exists():
            say(f"{name} is left as it was" + ("" if is_empty else "; the results are printed"))
            copyfileobj(results, sys.stdout)
        elif not (statuses & FAILURES and is_empty):
            with replacing(name) as file:
                copyfileobj(spool, file)
    return statuses
