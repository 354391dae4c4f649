"""A cactus plot of the solvers, and a scatter plot of each against fastnono, for each task.

Markers and dashes tell the solvers apart, so that the plots can be printed in grey.
"""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from fastnono._base.atomic import replacing
from fastnono._base.markup import for_terminal
from fastnono._bench.judging import OWN, OWN_PROGRAM
from fastnono._bench.reports import took_part
from fastnono._bench.results import SOLVED
from fastnono._bench.runs import Run
from fastnono._bench.tasks import TASKS, WANTED

MARKERS, DASHES = "os^Dv*Xd<>", ["-", "--", "-.", ":"]
STYLE: Any = {"text.parse_math": False, "pdf.fonttype": 42, "font.size": 9}
CHART_FILES = [f"{name}.{kind}" for name in ("cactus", "scatter") for kind in ("png", "svg", "pdf")]
SIGNATURE = "fastnono bench"  # the title in each file's metadata, by which it is known again


class Series(NamedTuple):
    """One solver's times on one task."""

    name: str
    run: str  # its label
    style: dict[str, Any]
    timeout: float
    seconds: dict[str, float | None]  # by case; None if it was not solved
    beside: dict[str, float | None]  # fastnono's, run in the same way; empty for fastnono
    is_program: bool
    not_run: int  # cases


def draw_charts(folder: Path, runs: Sequence[Run]) -> None:
    os.environ.pop("MPLBACKEND", None)  # none is needed, and a bad one would stop the import
    from matplotlib import rc_context

    with rc_context(STYLE):
        figures = {"cactus": _figure(runs, _cactus), "scatter": _figure(runs, _scatter)}
        for file_name in CHART_FILES:
            name, kind = file_name.split(".")
            with replacing(str(folder / file_name)) as file:
                figures[name].savefig(file, format=kind, dpi=130, metadata={"Title": SIGNATURE})


def _figure(runs: Sequence[Run], draw: Callable[[Any, list[Series], str], None]) -> Any:
    from matplotlib.figure import Figure

    tasks = dict.fromkeys(one.task for run in runs for one in run.results if took_part(one))
    shown = [task for task in tasks if task in WANTED] or list(tasks)  # lines have too few cases
    figure = Figure(figsize=(6.5, 4 * max(1, len(shown))), layout="constrained")
    if caveats := [for_terminal(run.caveat()) for run in runs if run.caveat()]:
        figure.suptitle("\n".join(caveats), fontweight="bold")
    unit = " or ".join(sorted({run.clock for run in runs})) + " seconds"
    for number, task in enumerate(shown, 1):
        axes = figure.add_subplot(len(shown), 1, number)
        axes.set(yscale="log", title=_title(runs, task))
        draw(axes, _series(runs, task), unit)
        axes.grid(alpha=0.3)
        for axis in (axes.xaxis, axes.yaxis):  # their own labels are mathematical text
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter("")
        if axes.get_legend_handles_labels()[0]:
            axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def _title(runs: Sequence[Run], task: str) -> str:
    results = [one for run in runs for one in run.results if one.task == task]
    verdicts = Counter({one.case: one.verdict for one in results if one.verdict}.values())
    title = f"Task: {TASKS.get(task, 'unknown')}"
    if task == "check" and verdicts:
        title += "\n" + ", ".join(f"{n} {for_terminal(verdict)}" for verdict, n in verdicts.items())
    return title


def _series(runs: Sequence[Run], task: str) -> list[Series]:
    found: list[Series] = []
    for run in runs:
        not_run = len([one for one in run.not_run() if one.task == task])
        times: dict[str, dict[str, float | None]] = {one.solver: {} for one in run.results}
        for one in run.results:
            if one.task == task and took_part(one):
                times[one.solver][one.case] = run.seconds_of(one) if one.outcome in SOLVED else None
        for solver, seconds in times.items():
            is_program = solver in run.options["programs"]
            own = OWN_PROGRAM if is_program else OWN
            name = for_terminal(run.name_of(solver)).lstrip("_")  # which would hide a label
            beside = {} if solver == own else times.get(own, {})
            style = _style(len(found))
            found.append(
                Series(name, run.label, style, run.timeout, seconds, beside, is_program, not_run)
            )
    return [series for series in found if series.seconds]


def _style(number: int) -> dict[str, Any]:
    marker, dashes = MARKERS[number % len(MARKERS)], DASHES[number % len(DASHES)]
    return {"color": f"C{number}", "marker": marker, "ms": 4, "linestyle": dashes}


def _cactus(axes: Any, every: list[Series], unit: str) -> None:
    """Draws each solver's times in rising order."""
    every = [series for series in every if not _has_only_programs_as_rivals(series, every)]
    for series in every:
        solved = sorted(time for time in series.seconds.values() if time is not None)
        label = f"{series.name}: {len(solved)} of {len(series.seconds) + series.not_run}"
        if series.not_run:
            label += f"\n({series.not_run} not run)"
        axes.plot(range(1, len(solved) + 1), solved, label=label, **series.style)
        unsolved = range(len(solved) + 1, len(series.seconds) + 1)
        axes.plot(unsolved, [series.timeout] * len(unsolved), **_hollow(series))
    _draw_limits(every, axes.axhline)
    axes.xaxis.get_major_locator().set_params(integer=True, min_n_ticks=1)
    axes.set(xlabel="cases, from the quickest; hollow ones were not solved", ylabel=unit)


def _has_only_programs_as_rivals(series: Series, every: list[Series]) -> bool:
    """Tells whether this is fastnono as a function, in a run where it is compared as a program."""
    rivals = [other for other in every if other.beside and other.run == series.run]
    return not series.is_program and bool(rivals) and all(rival.is_program for rival in rivals)


def _scatter(axes: Any, every: list[Series], unit: str) -> None:
    """Draws each rival's time on each case against fastnono's."""
    least = min(series.timeout for series in every) / 10
    for series in every:
        pairs = [
            (series.beside[case], own)
            for case, own in series.seconds.items()
            if case in series.beside
        ]
        if not pairs:
            continue
        solved = [pair for pair in pairs if None not in pair]
        unsolved = [[time or series.timeout for time in pair] for pair in pairs if None in pair]
        label = f"{series.name} (as programs)" if series.is_program else series.name
        style = series.style | {"linestyle": ""}
        axes.plot([x for x, _ in solved], [y for _, y in solved], label=label, **style)
        axes.plot([x for x, _ in unsolved], [y for _, y in unsolved], **_hollow(series))
        least = min([least, *(time for pair in pairs for time in pair if time)])
    diagonal = [least, max(series.timeout for series in every)]
    axes.plot(diagonal, diagonal, color="grey", linewidth=1)
    _draw_limits(every, axes.axhline, axes.axvline)
    axes.set(xscale="log", xlabel=f"fastnono, {unit}; it is faster above the diagonal")
    axes.set(ylabel="the other solver; hollow if either did not solve it")


def _hollow(series: Series) -> dict[str, Any]:
    return series.style | {"linestyle": "", "markerfacecolor": "none", "ms": 6}


def _draw_limits(every: list[Series], *lines: Any) -> None:
    for timeout in sorted({series.timeout for series in every}):
        for number, line in enumerate(lines):
            label = "" if number else f"time limit, {timeout:g} s"
            line(timeout, color="black", linestyle=(0, (1, 3)), linewidth=1, label=label)
