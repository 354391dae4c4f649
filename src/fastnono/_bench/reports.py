"""Runs as a table in Markdown, and in CSV."""

import csv
import io
from collections import Counter
from collections.abc import Sequence

from fastnono._base.markup import for_terminal
from fastnono._bench.results import SOLVED, Result
from fastnono._bench.runs import Run

PENALTY = 2  # time limits, for a case that is not solved
TASKS = {
    "solve": "first solution",
    "check": "uniqueness",
    "enumerate": "enumeration",
    "count": "exact count",
    "remainder": "count modulo 10^9+7",
    "line": "line solving",
}
HEADINGS = "workload,task,solver,solved,wall s,CPU s,peak MB,spread,encoding,start-up,score,others"


def summary(runs: Sequence[Run]) -> str:
    groups: dict[tuple[str, str], dict[tuple[str, float], list[Result]]] = {}
    for run in runs:
        for result in run.results:
            task = f"{result.task} ({TASKS.get(result.task, 'unknown')})"
            solvers = groups.setdefault((result.workload, task), {})
            solvers.setdefault((run.name_of(result.solver), run.timeout), []).append(result)
    rows = [HEADINGS.split(",")] + [
        [
            *(for_terminal(name).replace("|", "/") for name in (*names, solver)),
            *_figures(own, limit),
        ]
        for names, solvers in groups.items()
        for (solver, limit), own in solvers.items()
        if any(result.outcome != "unsupported" or result.note for result in own)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    table = "".join(f"| {' | '.join(map(str.ljust, row, widths))} |\n" for row in rows)
    return (
        f"{table}\nWall and CPU seconds are totals over the solved cases, without encoding. The "
        f"score is the wall time, and {PENALTY} time limits for each other case.\n"
        + "".join(for_terminal(_facts(run)) + "\n" for run in runs)
    )


def _facts(run: Run) -> str:
    facts = {
        "time limit": f"{run.timeout:g} s",
        "repeats": run.options.get("repeats"),
    } | run.setting
    text = "; ".join(f"{name} {value}" for name, value in facts.items() if value)
    return f"{run.label}: " * bool(run.label) + f"{text}."


def _figures(results: list[Result], timeout: float) -> list[str]:
    solved = [result for result in results if result.outcome in SOLVED]
    others = Counter(result.outcome for result in results if result.outcome != "right")
    seconds, encoding = sum(r.seconds for r in solved), sum(r.encoding_seconds for r in solved)
    cpu, peak = sum(r.cpu_seconds or 0 for r in solved), max(r.peak_bytes or 0 for r in results)
    spread = sum(result.slowest - result.fastest for result in solved)
    return [
        f"{len(solved)}/{len(results)}",
        f"{seconds:.3g}" * bool(solved),
        f"{cpu:.3g}" * bool(cpu),
        f"{peak / 1e6:.0f}" * bool(peak),
        f"{spread / seconds:.0%}" if spread and seconds else "",
        f"{encoding:.2g}" * bool(encoding),
        f"{max(result.start_up_seconds for result in results):.2g}",
        f"{seconds + PENALTY * timeout * (len(results) - len(solved)):.3g}",
        ", ".join(f"{count} {for_terminal(outcome)}" for outcome, count in others.items()),
    ]


def as_csv(runs: Sequence[Run]) -> str:
    rows = [
        result._asdict()
        | {"solver": run.name_of(result.solver), "timeout": run.timeout}
        | run.setting
        for run in runs
        for result in run.results
    ]
    names = list(dict.fromkeys([*Result._fields, *(name for row in rows for name in row)]))
    table = io.StringIO()
    csv.writer(table).writerows(
        map(_as_text, row) for row in [names, *(map(row.get, names) for row in rows)]
    )
    return table.getvalue()


def _as_text(value: object) -> object:
    """A spreadsheet would take these for formulas."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
