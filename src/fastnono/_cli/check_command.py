"""fastnono check"""

import argparse
import sys
from collections.abc import Iterable
from dataclasses import asdict
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from fastnono import UNKNOWN, Puzzle, Report, SolveTimeout, check, propagate
from fastnono._base.control import Deadline
from fastnono._base.types import Position
from fastnono._cli.batch import STATUS, Batch, add_files
from fastnono._cli.display import json_rows, marked
from fastnono._cli.inputs import Entry
from fastnono._cli.outcomes import goal_warning, why_impossible
from fastnono._cli.output import counted

CAPTIONS = {
    "differences": "two solutions differ",
    "ambiguous": "solutions differ",
    "stuck": "line logic is stuck",
}


class Finding(NamedTuple):
    report: Report
    cells: dict[str, list[Position]]  # by the keys of CAPTIONS
    total: int | None  # of solutions, if they were counted
    unfinished: list[str]  # what was asked for beside the verdict, and ran out of time


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    add = parser.add_argument
    add(
        "--ambiguous",
        action="store_true",
        help="mark all cells that differ between solutions, and those where line logic is stuck",
    )
    add("--count", action="store_true", help="count the solutions")
    add("--brief", action="store_true", help="print one line a puzzle, and no grids")


def run(arguments: argparse.Namespace) -> int:
    checker = _Checker(arguments, sys.stdout)
    return max(checker.run(checker.examine, checker.show))


class _Checker(Batch):
    def examine(self, entry: Entry) -> Finding:
        puzzle, deadline = entry.puzzle, Deadline(self.arguments.timeout)
        report = check(puzzle, timeout=deadline.timeout(), workers=self.workers_for(entry))
        cells, total, unfinished = {}, None, []
        if report.verdict == "multiple":
            cells["differences"] = _positions(
                map(ne, *rows) for rows in zip(*report.solutions, strict=True)
            )
        if self.arguments.ambiguous and report.verdict in ("unique", "multiple"):
            from fastnono import ambiguous_cells

            try:
                cells["ambiguous"] = sorted(ambiguous_cells(puzzle, timeout=deadline.timeout()))
            except SolveTimeout:
                unfinished.append("the ambiguous cells")
            cells["stuck"] = _positions(map(UNKNOWN.__eq__, row) for row in propagate(puzzle))
        if self.arguments.count and report.verdict != "timeout":
            try:
                total = _total(puzzle, report, deadline)
            except SolveTimeout:
                unfinished.append("the count")
        return Finding(report, cells, total, unfinished)

    def show(self, entry: Entry, finding: Finding) -> int:
        if warning := goal_warning(entry.puzzle):
            self.say(entry, f"warning: {warning}")
        if self.arguments.json:
            self.print_json(entry, **self.fields(entry.puzzle, finding))
        else:
            self.summarize(entry, finding)
            if not self.arguments.brief:
                self.draw_cells(entry.puzzle, finding)
        return STATUS["timeout" if finding.unfinished else finding.report.verdict]

    def fields(self, puzzle: Puzzle, finding: Finding) -> dict[str, object]:
        report = finding.report
        fields: dict[str, object] = {
            "verdict": report.verdict,
            "line_solvable": report.line_solvable,
            "solutions": list(map(json_rows, report.solutions)),
            "stats": asdict(report.stats),
            **finding.cells,
        }
        if self.arguments.count:
            fields["count"] = finding.total
        if report.verdict == "impossible":
            fields["reason"] = why_impossible(puzzle)
        if warning := goal_warning(puzzle):
            fields["warning"] = warning
        return fields

    def summarize(self, entry: Entry, finding: Finding) -> None:
        report = finding.report
        parts: list[str] = [report.verdict]
        if report.verdict in ("unique", "multiple"):
            parts.append(f"line logic {'suffices' if report.line_solvable else 'does not suffice'}")
        if report.verdict == "impossible" and (reason := why_impossible(entry.puzzle)):
            self.say(entry, reason)
        if finding.total is not None:
            parts.append(counted(finding.total, "solution"))
        if finding.unfinished:
            parts.append(f"out of time for {' and '.join(finding.unfinished)}")
        self.print(f"{self.heading(entry)}: {'; '.join(parts)}")

    def draw_cells(self, puzzle: Puzzle, finding: Finding) -> None:
        for kind, cells in finding.cells.items():
            is_superseded = kind == "differences" and "ambiguous" in finding.cells
            if cells and not is_superseded:
                self.print(f"The {len(cells)} marked cells are where {CAPTIONS[kind]}:")
                self.print(marked(puzzle, finding.report.solutions[0], set(cells)))


def _total(puzzle: Puzzle, report: Report, deadline: Deadline) -> int:
    if report.verdict != "multiple":
        return len(report.solutions)
    from fastnono import count_solutions

    return count_solutions(puzzle, timeout=deadline.timeout())


def _positions(rows: Iterable[Iterable[bool]]) -> list[Position]:
    """Lists the positions of the true cells."""
    return [(r, c) for r, row in enumerate(rows) for c in compress(count(), row)]
