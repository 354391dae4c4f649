"""fastnono solve"""

import argparse
import io
import re
import sys
from collections.abc import Iterator
from itertools import islice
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
from fastnono._cli.arguments import positive, read_clue
from fastnono._cli.batch import STATUS, Batch, add_files
from fastnono._cli.console import wants_color
from fastnono._cli.display import json_rows, picture
from fastnono._cli.inputs import Entry, Failure, no_solution, one_puzzle
from fastnono._cli.output import Exit, say
from fastnono._drawing import IMAGE_SUFFIXES
from fastnono._formats import BY_SUFFIX, Holds
from fastnono._formats.tournament import spell_answer
from fastnono._model.grid import with_cells
from fastnono._model.puzzle import fit, replaced, unmarked


class Outcome(NamedTuple):
    verdict: str
    grid: Grid | None = None
    message: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser, "*")
    for side in ("rows", "columns"):
        parser.add_argument(f"--{side}", metavar="CLUES", help="in place of files, as in '2 1,1 0'")
    parser.add_argument("--limit", type=positive, metavar="N", help="with --all, print at most N")
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--method", choices=METHODS, default="search", help="the strongest to use")
    how.add_argument("--all", action="store_true", help="print every solution")
    how.add_argument("--steps", action="store_true", help="explain it, one deduction at a time")
    parser.add_argument(
        "--output",
        "-o",
        default="-",
        metavar="FILE",
        help="write there; for one puzzle it may also name an image or a puzzle file",
    )


def run(arguments: argparse.Namespace) -> int:
    typed = [clues for clues in (arguments.rows, arguments.columns) if clues is not None]
    if len(typed) != (0 if arguments.files else 2):
        raise InvalidInput("give either files, or both --rows and --columns")
    if arguments.limit and not arguments.all:
        raise InvalidInput("--limit goes with --all")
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


def _typed(arguments: argparse.Namespace) -> Puzzle:
    sides = (re.sub(r"\s*,\s*", ",", text).split() for text in (arguments.rows, arguments.columns))
    rows, columns = (list(map(read_clue, words)) for words in sides)
    puzzle = Puzzle(rows=rows, columns=columns)
    return puzzle.transposed() if arguments.transpose else puzzle


def _solve(puzzle: Puzzle, method: str, timeout: float | None, workers: int) -> Outcome:
    try:
        if method == "search":
            return Outcome("solved", solve(puzzle, timeout=timeout, workers=workers))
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
    if len(arguments.files) > 1 or arguments.all or arguments.steps:
        raise InvalidInput(f"a {suffix} file takes one solution; write several to a .txt file")
    puzzle = one_puzzle(arguments.files[0], arguments) if arguments.files else _typed(arguments)
    verdict, grid, message = _solve(puzzle, arguments.method, arguments.timeout, arguments.jobs)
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

    def entries(self) -> Iterator[Entry | Failure]:
        if self.arguments.files:
            return super().entries()
        return iter([Entry("the clues", _typed(self.arguments), 1, 1, "")])

    def print_all(self) -> int:
        if self.arguments.steps:
            return self.run(lambda _: None, self.show_steps)
        if self.arguments.all:
            return self.run(lambda _: None, self.show_every)
        method, timeout = self.arguments.method, self.arguments.timeout
        return self.run(
            lambda entry: _solve(entry.puzzle, method, timeout, self.workers_for(entry)), self.show
        )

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

    def show_steps(self, entry: Entry, _: None) -> int:
        from fastnono import steps

        puzzle, grid = entry.puzzle, fit(entry.puzzle, unmarked(entry.puzzle))
        try:
            for number, step in enumerate(steps(puzzle, timeout=self.arguments.timeout), 1):
                grid = with_cells(grid, step.cells)
                if self.arguments.json:
                    cells = [[*position, value] for position, value in step.cells.items()]
                    lines = {"rows": step.rows, "columns": step.columns, "cells": cells}
                    self.print_json(entry, method=step.method, reason=step.reason, **lines)
                    continue
                where = [*(f"row {n}" for n in step.rows), *(f"column {n}" for n in step.columns)]
                self.print(f"{number}. {', '.join(where)} ({step.method}): {step.reason}")
        except NonogramError as error:
            return self.fail(entry, error)
        if grid.is_complete:
            return self.show(entry, Outcome("solved", grid))
        return self.show(entry, Outcome("stuck", grid, "no other cell is forced"))

    def show_every(self, entry: Entry, _: None) -> int:
        found, limit = 0, self.arguments.limit and min(self.arguments.limit, sys.maxsize)
        try:
            for grid in islice(solutions(entry.puzzle, timeout=self.arguments.timeout), limit):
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
        say(f"{entry.name}: {found} solution{'s' * (found > 1)}{', the limit' * (found == limit)}")
        return Exit.DONE
