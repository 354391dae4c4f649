"""fastnono solve"""

import argparse
import io
import sys
from pathlib import Path
from typing import NamedTuple, TextIO

from fastnono import (
    Contradiction,
    Grid,
    InvalidInput,
    NonogramError,
    Puzzle,
    SolveTimeout,
    propagate,
    save,
    save_image,
    solutions,
    solve,
)
from fastnono._base.atomic import replacing
from fastnono._base.checks import METHODS
from fastnono._cli.batch import STATUS, Batch, add_files
from fastnono._cli.display import json_rows, picture, wants_color
from fastnono._cli.inputs import Entry, no_solution, one_puzzle
from fastnono._cli.output import Exit, say
from fastnono._drawing import IMAGE_SUFFIXES
from fastnono._formats import BY_SUFFIX, Holds
from fastnono._formats.tournament import spell_answer
from fastnono._model.puzzle import replaced


class Outcome(NamedTuple):
    verdict: str
    grid: Grid | None = None
    message: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--method", choices=METHODS, default="search", help="the strongest to use")
    how.add_argument("--all", action="store_true", help="print every solution")
    parser.add_argument(
        "--output",
        "-o",
        default="-",
        metavar="FILE",
        help="write there; for one puzzle it may also name an image or a puzzle file",
    )


def run(arguments: argparse.Namespace) -> int:
    suffix = Path(arguments.output).suffix.lower()
    if suffix in (*IMAGE_SUFFIXES, *BY_SUFFIX) and not arguments.json:
        return _save_one(arguments, suffix)
    if arguments.output == "-":
        return _Printer(arguments, sys.stdout).print_all()
    with replacing(arguments.output) as file:
        stream = io.TextIOWrapper(file, "utf-8", "replace")
        status = _Printer(arguments, stream).print_all()
        stream.detach()
        if status == Exit.BAD_INPUT and file.seekable() and not file.tell():
            raise InvalidInput(f"there is nothing to write to {arguments.output}")
    return status


def _solve(puzzle: Puzzle, method: str, timeout: float | None) -> Outcome:
    try:
        if method == "search":
            return Outcome("solved", solve(puzzle, timeout=timeout))
        grid = propagate(puzzle, method=method, timeout=timeout)
    except SolveTimeout as error:
        return Outcome("timeout", message=str(error))
    except Contradiction as error:
        return Outcome("impossible", message=str(error))
    if grid.is_complete:
        return Outcome("solved", grid)
    unknown, area = str(grid).count("?"), grid.width * grid.height
    return Outcome("stuck", grid, f"{method!r} is stuck with {unknown} of {area} cells unknown")


def _save_one(arguments: argparse.Namespace, suffix: str) -> int:
    if len(arguments.files) > 1 or arguments.all:
        raise InvalidInput(f"a {suffix} file takes one solution; write several to a .txt file")
    puzzle = one_puzzle(arguments.files[0], arguments)
    verdict, grid, message = _solve(puzzle, arguments.method, arguments.timeout)
    if message:
        say(message)
    if grid and suffix in IMAGE_SUFFIXES:
        save_image(puzzle, arguments.output, grid)
    elif verdict == "solved":
        if (holds := BY_SUFFIX[suffix].holds) and Holds.GOAL not in holds:
            raise InvalidInput(f"a {suffix} file cannot hold a solution")
        save(replaced(puzzle, goal=grid), arguments.output)
    return STATUS[verdict]


class _Printer(Batch):
    def __init__(self, arguments: argparse.Namespace, stream: TextIO) -> None:
        super().__init__(arguments, stream)
        self.colored = stream is sys.stdout and wants_color()

    def print_all(self) -> int:
        if self.arguments.all:
            return self.run(lambda _: None, self.show_every)
        method, timeout = self.arguments.method, self.arguments.timeout
        return self.run(lambda entry: _solve(entry.puzzle, method, timeout), self.show)

    def show(self, entry: Entry, outcome: Outcome) -> int:
        verdict, grid, message = outcome
        if message:
            say(f"{entry.name}: {message}")
        if self.arguments.json:
            self.print_json(entry, verdict=verdict, grid=grid and json_rows(grid))
        elif entry.format == "tournament":
            number = entry.puzzle.metadata.get("number", "")
            answer = grid if verdict == "solved" else None
            self.print(spell_answer(number if number.isdecimal() else entry.number, answer), end="")
        elif grid:
            text = picture(entry.puzzle, grid, colored=self.colored)
            if not self.is_alone(entry):
                text = f"{self.heading(entry)}\n{text}"
            self.print(text + "\n" * (self.arguments.all or not self.is_alone(entry)))
        return STATUS[verdict]

    def show_every(self, entry: Entry, _: None) -> int:
        found = 0
        try:
            for grid in solutions(entry.puzzle, timeout=self.arguments.timeout):
                found += 1
                self.show(entry, Outcome("solved", grid))
        except SolveTimeout:
            return self.show(
                entry, Outcome("timeout", message=f"out of time after {found} solutions")
            )
        except NonogramError as error:
            return self.fail(entry, error)
        if not found:
            return self.show(entry, Outcome("impossible", message=no_solution(entry.puzzle)))
        say(f"{entry.name}: {found} solution{'s' * (found > 1)}")
        return Exit.DONE
