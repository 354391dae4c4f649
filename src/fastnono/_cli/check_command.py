"""fastnono check"""

import argparse
import sys
from collections.abc import Iterable
from dataclasses import asdict
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from fastnono import (
    UNKNOWN,
    Report,
    SolveTimeout,
    ambiguous_cells,
    check,
    count_solutions,
    propagate,
)
from fastnono._base.control import Deadline
from fastnono._base.types import Position
from fastnono._cli.batch import STATUS, Batch, add_files
from fastnono._cli.display import json_rows, marked
from fastnono._cli.inputs import Entry, warn_of_wrong_goal, why_impossible
from fastnono._cli.output import decimal, say

CAPTIONS = {
    "differences": "two solutions differ",
    "ambiguous": "solutions differ",
    "stuck": "line logic is stuck",
}


class Finding(NamedTuple):
    report: Report
    cells: dict[str, list[Position]]  # by caption
    cut_short: bool = False
    total: int | None = None  # of solutions


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "--ambiguous",
        action="store_true",
        help="mark all cells that differ between solutions, and those where line logic is stuck",
    )
    parser.add_argument("--count", action="store_true", help="count the solutions")
    parser.add_argument("--brief", action="store_true", help="one line a puzzle, without grids")


def run(arguments: argparse.Namespace) -> int:
    checker = _Checker(arguments, sys.stdout)
    return checker.run(checker.examine, checker.show)


class _Checker(Batch):
    def examine(self, entry: Entry) -> Finding:
        puzzle, deadline, cut_short = entry.puzzle, Deadline(self.arguments.timeout), False
        report = check(puzzle, timeout=deadline.timeout(), workers=self.workers_for(entry))
        cells = {}
        if report.verdict == "multiple":
            cells["differences"] = _positions(
                map(ne, *rows) for rows in zip(*report.solutions, strict=True)
            )
        if self.arguments.ambiguous and report.verdict in ("unique", "multiple"):
            try:
                cells["ambiguous"] = sorted(ambiguous_cells(puzzle, timeout=deadline.timeout()))
            except SolveTimeout:
                cut_short = True
            cells["stuck"] = _positions(map(UNKNOWN.__eq__, row) for row in propagate(puzzle))
        total = None
        if self.arguments.count and report.verdict != "timeout":
            total = len(report.solutions)
            try:
                total = count_solutions(puzzle, timeout=deadline.timeout()) if total > 1 else total
            except SolveTimeout:
                total, cut_short = None, True
        return Finding(report, cells, cut_short, total)

    def show(self, entry: Entry, finding: Finding) -> int:
        report = finding.report
        warn_of_wrong_goal(entry.name, entry.puzzle)
        if self.arguments.json:
            self.print_json(
                entry,
                verdict=report.verdict,
                line_solvable=report.line_solvable,
                solutions=list(map(json_rows, report.solutions)),
                stats=asdict(report.stats),
                **finding.cells,
                **({"count": finding.total} if self.arguments.count else {}),
                **(
                    {"reason": why_impossible(entry.puzzle)}
                    if report.verdict == "impossible"
                    else {}
                ),
            )
        else:
            self.describe(entry, finding)
        return STATUS["timeout" if finding.cut_short else report.verdict]

    def describe(self, entry: Entry, finding: Finding) -> None:
        report, cells, cut_short, total = finding
        summary = f"{self.heading(entry)}: {report.verdict}"
        if report.verdict in ("unique", "multiple"):
            summary += f"; line logic {'suffices' if report.line_solvable else 'does not suffice'}"
        if report.verdict == "impossible" and (reason := why_impossible(entry.puzzle)):
            say(f"{entry.name}: {reason}")
        if total is not None:
            summary += f"; {decimal(total)} solution{'s' * (total != 1)}"
        late = "the count" if self.arguments.count else "the ambiguous cells"
        self.print(summary + f"; out of time for {late}" * cut_short)
        for kind, some in cells.items():
            if (
                some
                and not self.arguments.brief
                and not (kind == "differences" and "ambiguous" in cells)
            ):
                self.print(f"The {len(some)} marked cells are where {CAPTIONS[kind]}:")
                self.print(marked(entry.puzzle, report.solutions[0], set(some)))


def _positions(rows: Iterable[Iterable[bool]]) -> list[Position]:
    return [(r, c) for r, row in enumerate(rows) for c in compress(count(), row)]
