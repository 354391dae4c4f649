"""The command line. Each command is a module with `configure(parser)` and `run(arguments)`.

Only the chosen one is imported, which keeps the start quick.
"""

import argparse
import sys
from functools import partial
from importlib import import_module

from fastnono import InvalidInput, __version__
from fastnono._base.errors import show
from fastnono._cli import console
from fastnono._cli.output import EXPECTED_ERRORS, Exit, complain, discard, warnings_said

TYPE_CHECKING = False  # importing typing would slow the start
if TYPE_CHECKING:
    from typing import Any

    from _typeshed import SupportsWrite

COMMANDS = {
    "list": "list the placements of a clue in a line",
    "count": "count the placements of a clue in a line",
    "line": "solve one line",
    "solve": "solve puzzles",
    "check": "say whether puzzles have exactly one solution",
    "convert": "write puzzles in another format",
    "render": "draw a puzzle as text, SVG, PNG or a page to play, or several as a book",
    "hint": "show the easiest next step",
    "generate": "make unique puzzles",
    "make": "make a fair puzzle of a picture",
    "grade": "say how hard puzzles are",
    "bench": "compare fastnono with other solvers",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None = None, **options: "Any") -> None:
        # argparse makes a formatter for each option, only to check it. With a width given, that
        # does not import shutil and three compressors to ask the terminal for one.
        checker = partial(argparse.HelpFormatter, width=80)
        super().__init__(prog, description=description, formatter_class=checker, **options)

    def format_help(self) -> str:
        self.formatter_class = argparse.HelpFormatter
        return super().format_help()

    def _print_message(self, message: str, file: "SupportsWrite[str] | None" = None) -> None:
        """Lets a failure to write be seen. argparse hides it, so lost help would exit with 0."""
        print(message, end="", file=file)
        sys.stdout.flush()
        sys.stderr.flush()


def main(words: list[str] | None = None) -> int:
    console.prepare()
    try:
        with warnings_said():
            status = _dispatch(sys.argv[1:] if words is None else words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except EXPECTED_ERRORS as error:
        status = Exit.DONE if console.is_closed_pipe(error) else complain(error)
        try:
            sys.stdout.flush()
        except OSError:
            discard(sys.stdout.fileno())
    return status


def parser_of(command: str) -> argparse.ArgumentParser:
    parser = _Parser(f"fastnono {command}", description=COMMANDS[command])
    _module_of(command).configure(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a result")
    return parser


def _module_of(command: str) -> "Any":
    return import_module(f"{__name__}.{command}_command")


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"] if words[1:2] != ["help"] else ["--help"]
    if words and words[0] not in COMMANDS and not words[0].startswith("-"):
        from difflib import get_close_matches

        near = get_close_matches(words[0].lower(), [*COMMANDS, "help"], 1)
        advice = f"did you mean {near[0]}?" if near else "`fastnono help` lists them"
        raise InvalidInput(f"invalid choice of command, {show(words[0])}; {advice}")
    if words and words[0] in COMMANDS:
        arguments = parser_of(words[0]).parse_intermixed_args(words[1:])
        return int(_module_of(words[0]).run(arguments))

    parser = _Parser("fastnono", description="A fast, exact nonogram engine.")
    parser.add_argument("--version", action="store_true", help="show the version and CPU level")
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    commands.add_parser("help", help="show this, or how to use a command")
    if not parser.parse_args(words).version:
        parser.print_help(sys.stderr)
        return Exit.BAD_INPUT
    from fastnono._native.core import LEVEL

    print(f"fastnono {__version__} ({LEVEL})")
    return Exit.DONE
