"""A cactus plot of the solvers, and a scatter plot of each against fastnono, for each task.

Markers and dashes tell the solvers apart, so that the plots can be printed in grey.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fastnono._base.markup import for_terminal
from fastnono._bench.judging import WANTED
from fastnono._bench.reports import TASKS
from fastnono._bench.results import SOLVED
from fastnono._bench.runs import OWN, OWN_PROGRAM, Run

MARKERS, DASHES = "os^Dv*Xd<>", ["-", "--", "-.", ":"]
STYLE: Any = {"text.parse_math": False, "pdf.fonttype": 42, "font.size": 9}


class Series(NamedTuple):
    """One solver on one task."""

    name: str
    style: dict[str, Any]
    timeout: float
    seconds: dict[str, float | None]  # by case; None if it was not solved
    beside: dict[str, float | None]  # fastnono's, run in the same way; empty for fastnono
    is_program: bool


def draw_charts(folder: Path, runs: Sequence[Run]) -> None:
    os.environ.pop("MPLBACKEND", None)  # none is needed, and a bad one would stop the import
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    tasks = dict.fromkeys(r.task for run in runs for r in run.results if r.outcome != "unsupported")
    shown = [task for task in tasks if task in WANTED] or list(tasks)  # lines have too few cases
    with rc_context(STYLE):
        for name, draw in (("cactus", _cactus), ("scatter", _scatter)):
            figure = Figure(figsize=(6.5, 4 * max(1, len(shown))), layout="constrained")
            for number, task in enumerate(shown, 1):
                axes = figure.add_subplot(len(shown), 1, number)
                axes.set(yscale="log", title=f"Task: {TASKS.get(task, 'unknown')}")
                draw(axes, _series(runs, task))
                axes.grid(alpha=0.3)
                for axis in (axes.xaxis, axes.yaxis):  # their own labels are mathematical text
                    axis.set_major_formatter("{x:g}")
                    axis.set_minor_formatter("")
                if axes.get_legend_handles_labels()[0]:
                    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
            for suffix in ("png", "svg", "pdf"):
                figure.savefig(folder / f"{name}.{suffix}", dpi=130)


def _series(runs: Sequence[Run], task: str) -> list[Series]:
    found, number = [], -1
    for run in runs:
        times: dict[str, dict[str, float | None]] = {one.solver: {} for one in run.results}
        for one in run.results:
            if one.task == task and (one.outcome != "unsupported" or one.note):
                times[one.solver][one.case] = one.seconds if one.outcome in SOLVED else None
        for solver, seconds in times.items():
            number += 1
            is_program = solver in run.options["programs"]
            own = OWN_PROGRAM if is_program else OWN
            style = {"color": f"C{number}", "marker": MARKERS[number % len(MARKERS)], "ms": 4}
            style["linestyle"] = DASHES[number % len(DASHES)]
            name = for_terminal(run.name_of(solver)).lstrip("_")  # which would hide a label
            beside = {} if solver == own else times.get(own, {})
            found.append(Series(name, style, run.timeout, seconds, beside, is_program))
    return [series for series in found if series.seconds]


def _cactus(axes: Any, every: list[Series]) -> None:
    """Where all its rivals are programs, fastnono is shown only as a program."""
    rivals = [series.is_program for series in every if series.beside]
    for series in every:
        if series.is_program or not rivals or not all(rivals):
            solved = sorted(time for time in series.seconds.values() if time is not None)
            label = f"{series.name}: {len(solved)} of {len(series.seconds)}"
            axes.plot(range(1, len(solved) + 1), solved, label=label, **series.style)
            unsolved = range(len(solved) + 1, len(series.seconds) + 1)
            axes.plot(unsolved, [series.timeout] * len(unsolved), **_hollow(series))
    _draw_limits(every, axes.axhline)
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.set(xlabel="cases, from the quickest; hollow ones were not solved", ylabel="wall seconds")


def _scatter(axes: Any, every: list[Series]) -> None:
    ends = [min(series.timeout for series in every) / 10, max(series.timeout for series in every)]
    for series in every:
        pairs = [
            (series.beside[case], own)
            for case, own in series.seconds.items()
            if case in series.beside
        ]
        solved = [pair for pair in pairs if None not in pair]
        unsolved = [[time or series.timeout for time in pair] for pair in pairs if None in pair]
        if pairs:
            label = series.name + " (as programs)" * series.is_program
            style = series.style | {"linestyle": ""}
            axes.plot([x for x, _ in solved], [y for _, y in solved], label=label, **style)
            axes.plot([x for x, _ in unsolved], [y for _, y in unsolved], **_hollow(series))
            ends[0] = min([ends[0], *(time for pair in pairs for time in pair if time)])
    axes.plot(ends, ends, color="grey", linewidth=1)
    _draw_limits(every, axes.axhline, axes.axvline)
    axes.set(xscale="log", xlabel="fastnono, wall seconds; it is faster above the diagonal")
    axes.set(ylabel="the other solver; hollow if either did not solve it")


def _hollow(series: Series) -> dict[str, Any]:
    return series.style | {"linestyle": "", "markerfacecolor": "none", "ms": 6}


def _draw_limits(every: list[Series], *lines: Any) -> None:
    for timeout in sorted({series.timeout for series in every}):
        for number, line in enumerate(lines):
            label = "" if number else f"time limit, {timeout:g} s"
            line(timeout, color="black", linestyle=(0, (1, 3)), linewidth=1, label=label)
