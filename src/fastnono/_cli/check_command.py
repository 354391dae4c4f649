"""fastnono check"""

import argparse
import sys
from dataclasses import asdict
from typing import NamedTuple

from fastnono._cli.batch import STATUS, Batch, add_files
from fastnono._cli.display import json_rows, marked
from fastnono._cli.inputs import Entry
from fastnono._errors import SolveTimeout
from fastnono._reasoning import common_cells, differing_indices, unknown_indices
from fastnono._solvers import Deadline, known_cells, start
from fastnono._solving import Report, propagate, report_on
from fastnono._types import Position

CAPTIONS = {
    "differences": "two solutions differ",
    "ambiguous": "solutions differ",
    "stuck": "line logic is stuck",
}


class Finding(NamedTuple):
    report: Report
    cells: dict[str, list[Position]]  # by caption
    cut_short: bool = False


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "--ambiguous",
        action="store_true",
        help="mark all cells that differ between solutions, and those where line logic is stuck",
    )
    parser.add_argument("--brief", action="store_true", help="one line a puzzle, without grids")


def run(arguments: argparse.Namespace) -> int:
    checker = _Checker(arguments, sys.stdout)
    return checker.run(checker.examine, checker.show)


class _Checker(Batch):
    def examine(self, entry: Entry, deadline: Deadline) -> Finding:
        puzzle, cut_short = entry.puzzle, False
        report = report_on(puzzle, 2, deadline)
        found = {}
        if report.verdict == "multiple":
            found["differences"] = differing_indices(*(grid._cells for grid in report.solutions))
        if self.arguments.ambiguous and report.verdict in ("unique", "multiple"):
            try:
                common = common_cells(start(puzzle, known_cells(puzzle), deadline))
                found["ambiguous"] = unknown_indices(common)
            except SolveTimeout:
                cut_short = True
            found["stuck"] = unknown_indices(propagate(puzzle)._cells)
        cells = {kind: [divmod(i, puzzle.width) for i in some] for kind, some in found.items()}
        return Finding(report, cells, cut_short)

    def show(self, entry: Entry, finding: Finding) -> int:
        report = finding.report
        if self.arguments.json:
            self.print_json(
                entry,
                verdict=report.verdict,
                line_solvable=report.line_solvable,
                solutions=list(map(json_rows, report.solutions)),
                stats=asdict(report.stats),
                **finding.cells,
            )
        else:
            self.describe(entry, finding)
        return STATUS["timeout" if finding.cut_short else report.verdict]

    def describe(self, entry: Entry, finding: Finding) -> None:
        report, cells, cut_short = finding
        summary = f"{self.heading(entry)}: {report.verdict}"
        if report.verdict in ("unique", "multiple"):
            summary += f"; line logic {'suffices' if report.line_solvable else 'does not suffice'}"
        self.print(summary + "; out of time for the ambiguous cells" * cut_short)
        for kind, some in cells.items():
            if (
                some
                and not self.arguments.brief
                and not (kind == "differences" and "ambiguous" in cells)
            ):
                self.print(f"The {len(some)} marked cells are where {CAPTIONS[kind]}:")
                self.print(marked(entry.puzzle, report.solutions[0], set(some)))
