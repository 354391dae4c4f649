"""fastnono solve"""

import argparse
import sys
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from fastnono import InvalidInput, NonogramError, SolveTimeout, solutions
from fastnono._base.checks import METHODS
from fastnono._cli.arguments import add_font, add_force, add_lossy, positive
from fastnono._cli.batch import STATUS, Batch, add_files
from fastnono._cli.console import wants_color
from fastnono._cli.display import json_rows, lines_of, picture
from fastnono._cli.inputs import Entry, Failure, typed_puzzle
from fastnono._cli.outcomes import Outcome, no_solution, outcome_of
from fastnono._cli.output import Exit, counted
from fastnono._cli.results import write_results
from fastnono._model.grid import with_cells
from fastnono._model.puzzle import fit, unmarked


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser, "*")
    add = parser.add_argument
    add("--rows", metavar="CLUES", help="in place of a file, the rows' clues, as in '2 1,1 0'")
    add("--columns", metavar="CLUES", help="with --rows, the columns' clues")
    how = parser.add_mutually_exclusive_group()
    how.add_argument(
        "--method",
        choices=METHODS,
        default="search",
        help="the strongest method to use; all but search, the default, may get stuck, and then "
        "print the cells that they found",
    )
    how.add_argument("--all", action="store_true", help="print every solution, on one thread")
    how.add_argument("--steps", action="store_true", help="explain it, one deduction at a time")
    add("--limit", type=positive, metavar="N", help="with --all, print at most N solutions")
    add(
        "--output",
        "-o",
        default="-",
        metavar="FILE",
        help="write to a file; for one puzzle it may be an image, or a puzzle file, which gets "
        "the solution as its goal",
    )
    add_force(parser)
    add_lossy(parser)
    add_font(parser)


def run(arguments: argparse.Namespace) -> int:
    typed = [clues for clues in (arguments.rows, arguments.columns) if clues is not None]
    if len(typed) != (0 if arguments.files else 2):
        raise InvalidInput("give either files, or both --rows and --columns")
    if arguments.limit and not arguments.all:
        raise InvalidInput("--limit goes with --all")
    if arguments.output != "-" and not arguments.json:
        from fastnono._cli.solution_files import holds_one_solution, save_solution

        if holds_one_solution(arguments.output):
            return save_solution(arguments)
    return write_results(
        lambda stream: _Printer(arguments, stream).print_all(), arguments, arguments.files
    )


class _Printer(Batch):
    def __init__(self, arguments: argparse.Namespace, stream: TextIO) -> None:
        super().__init__(arguments, stream)
        self.colored = stream is sys.stdout and wants_color()

    def entries(self) -> Iterator[Entry | Failure]:
        if self.arguments.files:
            return super().entries()
        return iter([Entry("the clues", typed_puzzle(self.arguments), 1, 1, "")])

    def print_all(self) -> set[int]:
        if self.arguments.steps:
            return self.run(lambda _: None, self.show_steps)
        if self.arguments.all:
            return self.run(lambda _: None, self.show_every)
        method, timeout = self.arguments.method, self.arguments.timeout
        return self.run(
            lambda entry: outcome_of(entry.puzzle, method, timeout, self.workers_for(entry)),
            self.show,
        )

    def show(self, entry: Entry, outcome: Outcome) -> int:
        verdict, grid, message = outcome
        if message:
            self.say(entry, message)
        if self.arguments.json:
            reason = {"reason": message} if verdict == "impossible" else {}
            self.print_json(entry, verdict=verdict, grid=grid and json_rows(grid), **reason)
        elif entry.format == "tournament":
            from fastnono._formats.tournament import format_answer

            number = entry.puzzle.metadata.get("number", "")
            answer = grid if verdict == "solved" else None
            self.print(
                format_answer(number if number.isdecimal() else entry.number, answer), end=""
            )
        elif grid:
            text = picture(entry.puzzle, grid, colored=self.colored)
            if not self.is_alone(entry):
                text = f"{self.heading(entry)}\n{text}\n"
            elif self.arguments.all:
                text += "\n"
            self.print(text)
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
                else:
                    where = ", ".join(lines_of(step))
                    self.print(f"{number}. {where} ({step.method}): {step.reason}")
        except NonogramError as error:
            return self.fail(entry.failure(error))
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
            message = f"out of time after {counted(found, 'solution')}"
            return self.show(entry, Outcome("timeout", message=message))
        except NonogramError as error:
            return self.fail(entry.failure(error))
        if not found:
            return self.show(entry, Outcome("impossible", message=no_solution(entry.puzzle)))
        summary = counted(found, "solution")
        self.say(entry, f"{summary}, the limit" if found == limit else summary)
        return Exit.DONE
