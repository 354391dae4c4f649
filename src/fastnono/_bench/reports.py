"""Runs as a table in Markdown, and in CSV."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from fastnono._base.markup import for_terminal
from fastnono._bench.results import SOLVED, Result
from fastnono._bench.runs import Run
from fastnono._bench.tasks import TASKS, WANTED

PENALTY = 2  # time limits, for a case that is not solved
HEADINGS = "workload,task,solver,solved,wall s,CPU s,peak MB,spread,encoding,start-up,score,others"
EXPLANATION = (
    "Wall and CPU seconds are totals over the solved cases, without encoding. The score is that "
    f"total in the kind of time that was limited, and {PENALTY} time limits for each other case."
)


def summary(runs: Sequence[Run]) -> str:
    paragraphs = [
        [run.caveat() for run in runs if run.caveat()],
        _table(runs),
        [line for run in runs for line in _verdicts(run)],
        [EXPLANATION, *map(_facts, runs)],
    ]
    return "\n".join(
        "".join(for_terminal(line) + "\n" for line in lines) for lines in paragraphs if lines
    )


def took_part(result: Result) -> bool:
    """Tells whether the solver was given the case, which a solver that lacks the task is not."""
    return result.outcome != "unsupported" or bool(result.note)


def _table(runs: Sequence[Run]) -> list[str]:
    """Returns the table's lines. The solvers of one workload and task stand together."""
    groups: dict[tuple[str, str], list[list[str]]] = defaultdict(list)
    for run in runs:
        for group, row in _rows(run):
            groups[group].append(row)
    rows = [HEADINGS.split(",")]
    for (workload, task), own in groups.items():
        rows += [[workload, f"{task} ({TASKS.get(task, 'unknown')})", *row] for row in own]
    rows = [[cell.replace("|", "/") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows]


def _rows(run: Run) -> Iterator[tuple[tuple[str, str], list[str]]]:
    """Yields a workload and a task, with each row that the run has for them."""
    not_run = Counter((one.workload, one.task) for one in run.not_run())
    groups: dict[tuple[str, str], dict[str, list[Result]]] = defaultdict(dict)
    for result in run.results:
        groups[result.workload, result.task].setdefault(result.solver, []).append(result)
    for group, solvers in groups.items():
        for solver, results in solvers.items():
            if any(map(took_part, results)):
                yield group, [run.name_of(solver), *_figures(run, results, not_run[group])]
    for group, cases in not_run.items():
        if group not in groups:
            yield group, [run.name_of("all"), *_figures(run, [], cases)]


def _figures(run: Run, results: list[Result], not_run: int) -> list[str]:
    solved = [result for result in results if result.outcome in SOLVED]
    others = Counter(result.outcome for result in results if result.outcome != "right")
    others += Counter({"not run": not_run})
    seconds = sum(result.seconds for result in solved)
    spread = sum(result.slowest - result.fastest for result in solved)
    score = sum(map(run.seconds_of, solved)) + PENALTY * run.timeout * (len(results) - len(solved))
    return [
        f"{len(solved)}/{len(results) + not_run}",
        _figure(seconds, ".3g"),
        _figure(sum(result.cpu_seconds or 0 for result in solved), ".3g"),
        _figure(max((result.peak_bytes or 0 for result in results), default=0) / 1e6, ".0f"),
        _figure(spread / seconds if seconds else 0, ".0%"),
        _figure(sum(result.encoding_seconds for result in solved), ".2g"),
        _figure(max((result.start_up_seconds for result in results), default=0), ".2g"),
        "" if not_run else f"{score:.3g}",
        ", ".join(f"{count} {outcome}" for outcome, count in others.items()),
    ]


def _figure(value: float, style: str) -> str:
    """Formats a figure, and leaves out a zero, which means that nothing was measured."""
    return format(value, style) if value else ""


def _verdicts(run: Run) -> list[str]:
    """Returns a line for each workload and verdict, with the seeds or the files that have it."""
    verdicts = {(one.workload, one.case): one.verdict for one in run.results if one.task in WANTED}
    if not any(verdicts.values()):
        return []
    cases: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (workload, case), verdict in verdicts.items():
        name = case if workload == "files" else case.removeprefix(f"{workload}/")
        cases[workload, verdict or "undecided"].append(name)
    return [
        f"- Verdict on {len(names)} of {run.name_of(workload)}: {verdict} ({', '.join(names)})"
        for (workload, verdict), names in cases.items()
    ]


def _facts(run: Run) -> str:
    facts = {
        "time limit": f"{run.timeout:g} s of {run.clock} time",
        "repeats": run.options.get("repeats"),
    } | run.setting
    text = "; ".join(f"{name} {value}" for name, value in facts.items() if value)
    if run.plan is None:
        text += "; that release did not record whether a run was finished"
    return f"{run.label}: {text}." if run.label else f"{text}."


def as_csv(runs: Sequence[Run]) -> str:
    rows = []
    for run in runs:
        shared = {"timeout": run.timeout, **run.setting, "caveat": run.caveat()}
        rows += [
            one._asdict() | {"solver": run.name_of(one.solver)} | shared for one in run.results
        ]
    names = list(dict.fromkeys([*Result._fields, *(name for row in rows for name in row)]))
    table = io.StringIO()
    csv.writer(table).writerows(
        map(_as_text, row) for row in [names, *(map(row.get, names) for row in rows)]
    )
    return table.getvalue()


def _as_text(value: object) -> object:
    """Marks text that a spreadsheet would take for a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
