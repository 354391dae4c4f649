"""A cactus plot of the solvers, and a scatter plot of each against fastnono."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from fastnono._bench.judging import SEARCHES
from fastnono._bench.results import Result


def draw_charts(folder: Path, results: Sequence[Result], timeout: float) -> None:
    solvers: dict[str, list[Result]] = {}
    for result in results:
        if result.outcome != "unsupported":
            solvers.setdefault(result.solver, []).append(result)
    with rc_context({"text.parse_math": False}):
        for name, draw in (("cactus", _cactus), ("scatter", _scatter)):
            figure = Figure(figsize=(7, 4.5), layout="constrained")
            axes = figure.subplots()
            draw(axes, solvers, timeout)
            axes.grid(alpha=0.3)
            axes.yaxis.set_major_formatter("{x:g}")
            axes.xaxis.set_major_formatter("{x:g}")
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_minor_formatter("")
            if axes.get_legend_handles_labels()[0]:
                axes.legend(frameon=False)
            figure.savefig(folder / f"{name}.png", dpi=100)


def _cactus(axes: Any, solvers: dict[str, list[Result]], timeout: float) -> None:
    """Of the puzzles, if there are any, since most solvers take nothing else."""
    has_puzzles = any(result.task in SEARCHES for own in solvers.values() for result in own)
    for number, (name, own) in enumerate(solvers.items()):
        own = [result for result in own if (result.task in SEARCHES) == has_puzzles]
        if seconds := sorted(result.seconds for result in own if result.outcome == "right"):
            axes.plot(range(1, len(seconds) + 1), seconds, ".-", color=f"C{number}", label=name)
    noun = "puzzles" if has_puzzles else "cases"
    axes.set(xlabel=f"{noun} solved within {timeout:g} s", ylabel="seconds for each", yscale="log")


def _scatter(axes: Any, solvers: dict[str, list[Result]], timeout: float) -> None:
    def times(results: list[Result]) -> dict[str, float]:
        return {r.case: r.seconds if r.outcome == "right" else timeout for r in results}

    ours = times(solvers.get("fastnono", []))
    for number, (name, own) in enumerate(solvers.items()):
        points = [(ours[case], seconds) for case, seconds in times(own).items() if case in ours]
        if name != "fastnono" and points:
            axes.plot(*zip(*points, strict=True), "o", color=f"C{number}", alpha=0.7, label=name)
    ends = [min([timeout, *ours.values()]), timeout]
    axes.plot(ends, ends, color="grey", linewidth=1)
    axes.set(xscale="log", yscale="log", xlabel="fastnono, seconds; it is faster above the line")
    axes.set(ylabel="the other solver, seconds; unsolved at the limit")
