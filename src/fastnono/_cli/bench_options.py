"""The options of `fastnono bench`, and how a resumed run gets its own back."""

import argparse
from pathlib import Path
from typing import Any

from fastnono import InvalidInput
from fastnono._base.errors import show
from fastnono._bench.tasks import WANTED
from fastnono._bench.workloads import WORKLOADS
from fastnono._cli.arguments import add_force, positive
from fastnono._cli.inputs import add_reading
from fastnono._cli.output import say
from fastnono._formats import FORMATS

DEFAULTS = {"timeout": 10.0, "repeats": 1, "command_format": "non"}
LONGEST_TIMEOUT = 1e6  # seconds; a system cannot wait for ever
# These choose what is done with a run. All the others make the run what it is, and are saved.
NOT_SAVED = ("list", "output", "resume", "report", "export", "force", "json")


def configure(parser: argparse.ArgumentParser) -> None:
    def add_many(flag: str, metavar: str, help: str, **more: Any) -> None:
        add(flag, action="append", default=[], metavar=metavar, help=help, **more)

    parser.epilog = "--timeout is the CPU time of each solver on each case; 10 s by default."
    add = parser.add_argument
    add(
        "files", nargs="*", metavar="FILE_OR_FOLDER", help="puzzles to solve, in place of workloads"
    )
    add_many("--workload", "NAME", "run only the workloads named; see --list", choices=WORKLOADS)
    add_many("--peer", "NAME", "run only the built-in solvers named; see --list")
    add_many(
        "--command",
        "'NAME=PROGRAM {}'",
        "enter a program, which gets a puzzle's file in the place of {} or {FORMAT}, and prints "
        "its solutions",
    )
    add(
        "--command-format",
        choices=FORMATS,
        metavar="FORMAT",
        help="the format of {} and of --export; non by default",
    )
    add_many(
        "--python",
        "NAME=MODULE:FUNCTION",
        "enter a function, which gets the clues of the rows and of the columns, and returns a "
        "picture or None; under --task check, a list of up to two pictures",
    )
    add_reading(parser, "--from")
    add("--repeats", type=positive, metavar="N", help="run each case N times, and give the median")
    add("--task", choices=WANTED, help="on puzzles: a first solution, or whether it is unique")
    add("--quick", action="store_true", help="make the workloads tiny, to see that a solver works")
    add("--list", action="store_true", help="list the workloads and the peers")
    add("--output", type=Path, metavar="FOLDER", help="save the run, its tables and plots there")
    add("--resume", action="store_true", help="go on with the run in --output, with its options")
    add("--report", type=Path, nargs="+", metavar="RUN.json", help="report on saved runs instead")
    add(
        "--export", type=Path, metavar="FOLDER", help="write the workloads' puzzles there, as files"
    )
    add_force(parser)


def options_of(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(arguments).items() if name not in NOT_SAVED}


def settle(arguments: argparse.Namespace, saved: dict[str, Any] | None) -> None:
    """Fills in the options that were not given: from those of a saved run, or by default."""
    if arguments.timeout is not None:
        arguments.timeout = min(arguments.timeout, LONGEST_TIMEOUT)
    if saved is not None:
        _take_saved(arguments, saved)
    for name, default in DEFAULTS.items():
        if getattr(arguments, name) is None:
            setattr(arguments, name, default)
    if (arguments.command or arguments.python) and not arguments.task:
        arguments.task = "solve"
        say("on puzzles, all are asked for a first solution; for uniqueness, add --task check")


def _take_saved(arguments: argparse.Namespace, saved: dict[str, Any]) -> None:
    for name, value in options_of(arguments).items():
        before = saved.get(name, value)
        was_given = value is not None and value is not False and value != []
        if was_given and value != before:
            raise InvalidInput(
                f"the run in {arguments.output} has another {name.replace('_', '-')}: "
                f"{show(before)}; --resume needs no option but --output"
            )
        setattr(arguments, name, before)
