"""The results as a summary, and as files."""

import csv
import io
import json
import os
import platform
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from fastnono._base.atomic import write_atomically
from fastnono._base.markup import for_terminal
from fastnono._bench.peers import Peer
from fastnono._bench.results import Result
from fastnono._native.core import LEVEL

PENALTY = 2  # time limits, for a case that is not solved
HEADINGS = "workload,solver,solved,seconds,spread,encoding,start-up,score,others".split(",")


def setting(peers: Sequence[Peer]) -> dict[str, str]:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    name = model[1] if model else platform.processor() or platform.machine()
    return {
        "processor": f"{name}, {os.cpu_count()} cores, {LEVEL}",
        "system": platform.system(),
        "Python": platform.python_version(),
    } | {peer.package: peer.version() for peer in peers if peer.package}


def summary(results: Sequence[Result], timeout: float, facts: dict[str, str]) -> str:
    groups: dict[tuple[str, str], list[Result]] = {}
    for result in results:
        groups.setdefault((result.workload, result.solver), []).append(result)
    rows = [HEADINGS] + [
        [*(for_terminal(name).replace("|", "/") for name in names), *_figures(own, timeout)]
        for names, own in groups.items()
        if any(result.outcome != "unsupported" or result.note for result in own)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    table = "".join(f"| {' | '.join(map(str.ljust, row, widths))} |\n" for row in rows)
    return (
        f"{table}\nSeconds are the total over the solved cases, on one thread, without encoding. "
        f"The score adds {PENALTY * timeout:g} for each other case.\n"
        f"{'; '.join(f'{name} {value}' for name, value in facts.items())}.\n"
    )


def _figures(results: list[Result], timeout: float) -> list[str]:
    solved = [result for result in results if result.outcome == "right"]
    others = Counter(result.outcome for result in results if result.outcome != "right")
    seconds, encoding = sum(r.seconds for r in solved), sum(r.encoding_seconds for r in solved)
    spread = sum(result.slowest - result.fastest for result in solved)
    return [
        f"{len(solved)}/{len(results)}",
        f"{seconds:.3g}" * bool(solved),
        f"{spread / seconds:.0%}" if spread else "",
        f"{encoding:.2g}" * bool(encoding),
        f"{results[-1].start_up_seconds:.2g}",
        f"{seconds + PENALTY * timeout * others.total():.3g}",
        ", ".join(f"{count} {outcome}" for outcome, count in others.items()),
    ]


def write_files(folder: Path, results: Sequence[Result], text: str, facts: dict[str, str]) -> None:
    table = io.StringIO()
    csv.writer(table).writerows(
        [*map(_as_text, row)]
        for row in [(*Result._fields, *facts), *((*result, *facts.values()) for result in results)]
    )
    document = {"setting": facts, "results": [result._asdict() for result in results]}
    files = {"md": text, "csv": table.getvalue(), "json": json.dumps(document, indent=1)}
    for suffix, content in files.items():
        write_atomically(str(folder / f"comparison.{suffix}"), content.encode("utf-8", "replace"))


def _as_text(value: object) -> object:
    """A spreadsheet would take these for formulas."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
