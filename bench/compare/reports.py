"""The results as a table, JSON and a chart."""

import json
import os
import platform
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from bench.compare.peers import Peer
from bench.compare.runs import Run
from fastnono._native.levels import LEVEL


def setting(peers: Sequence[Peer]) -> dict[str, str]:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    name = model[1] if model else platform.machine()
    return {
        "processor": f"{name}, {os.cpu_count()} cores, {LEVEL}",
        "system": platform.system(),
        "Python": platform.python_version(),
    } | {peer.package: peer.version() for peer in peers if peer.package}


def table(runs: Sequence[Run]) -> str:
    """Seconds, and in brackets as a multiple of the first peer's."""
    peers = list(dict.fromkeys(run.peer for run in runs))
    lines = [["Workload", *peers], ["---"] * (1 + len(peers))]
    for job in dict.fromkeys(run.job for run in runs):
        own = {run.peer: run for run in runs if run.job == job}
        lines.append([job, *(_cell(own[p], own[peers[0]]) if p in own else "" for p in peers)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _cell(run: Run, first: Run) -> str:
    if run.outcome != "ok":
        return f"over {run.seconds:g}" if run.outcome == "over the limit" else run.outcome
    text = f"{run.seconds:.2g}" if run.seconds < 10 else f"{run.seconds:.0f}"
    if run.encoding_seconds:
        text = f"{run.encoding_seconds:.2f} + {run.seconds - run.encoding_seconds:.2f}"
    if run is first or first.outcome != "ok":
        return text
    ratio = run.seconds / first.seconds
    return f"{text} ({ratio:,.0f}x)" if ratio >= 10 else f"{text} ({ratio:.2g}x)"


def write_all(runs: Sequence[Run], facts: dict[str, str], folder: Path) -> str:
    folder.mkdir(parents=True, exist_ok=True)
    caption = "; ".join(f"{name} {value}" for name, value in facts.items())
    text = f"{table(runs)}\nSeconds on one thread; a + b is encoding and solving. {caption}.\n"
    (folder / "comparison.md").write_text(text)
    rows = [{k: v for k, v in asdict(run).items() if k != "answers"} for run in runs]
    (folder / "comparison.json").write_text(json.dumps({"setting": facts, "runs": rows}, indent=1))
    _chart(runs, facts["processor"], folder / "comparison.png")
    return text


def _chart(runs: Sequence[Run], caption: str, path: Path) -> None:
    try:
        from matplotlib.figure import Figure
        from matplotlib.lines import Line2D
    except ImportError:
        print("matplotlib is not installed, so there is no chart")
        return
    jobs = list(dict.fromkeys(run.job for run in runs))
    peers = list(dict.fromkeys(run.peer for run in runs))
    figure = Figure(figsize=(8, 1.6 + 0.42 * len(jobs)), layout="constrained")
    axes = figure.subplots()
    for run in (run for run in runs if run.outcome in ("ok", "over the limit")):
        number = peers.index(run.peer)
        height = jobs.index(run.job) + 0.09 * (number - len(peers) / 2) * bool(number)
        axes.plot(
            run.seconds, height, "o" if run.outcome == "ok" else ">", color=f"C{number}", ms=8
        )
    axes.set(xscale="log", yticks=range(len(jobs)), yticklabels=jobs, ylim=(len(jobs) - 0.5, -0.5))
    axes.set_xlabel(f"seconds, log scale; an arrow is a run stopped at the limit\n{caption}")
    axes.grid(alpha=0.3)
    keys = [Line2D([], [], marker="o", ls="", color=f"C{n}") for n in range(len(peers))]
    figure.legend(keys, peers, loc="outside upper center", ncols=len(peers), frameon=False)
    figure.savefig(path, dpi=100)
