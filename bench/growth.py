"""Time and memory at the usual size, at ten times it, and at each limit: python -m bench.growth

Each case runs in a fresh process, capped at 4 GiB and 100 seconds. The last table is how late
long calls stop after a timeout or Ctrl-C.
"""

import resource
import signal
import time
from collections.abc import Callable
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy

import fastnono
from bench.workloads import random_lines, random_puzzles, sparse_line
from fastnono import Puzzle
from fastnono._formats.files import read_all

Work = Callable[[], object]


def on_line(function: Any, known: float = 0.1, **options: Any) -> Callable[[int], Work]:
    return lambda n: partial(function, *random_lines(1, n, known)[0], **options)


def disc(side: int, colors: int = 1) -> Puzzle:
    y, x = numpy.ogrid[:side, :side]
    inside = (x - side // 2) ** 2 + (y - side // 2) ** 2 < (0.55 * side) ** 2
    return Puzzle.from_grid(inside * (1 + x * colors // side))


def stripes(height: int) -> Puzzle:
    return Puzzle.from_grid(["#." * 2040, "." * 4080] * height)


def reading(format: str, text: str) -> Work:
    return lambda: list(read_all(text, format, None)[1])


CASES: dict[str, tuple[Callable[[int], Work], list[int]]] = {
    "count, blank, a block to 10 cells": (
        lambda n: partial(fastnono.count, [1] * (n // 10), n),
        [10**6, 10**7],
    ),
    "count, a tenth known": (on_line(fastnono.count), [3000, 30_000]),
    "count, 30% known": (
        lambda n: partial(fastnono.count, *random_lines(1, n, 0.3)[0]),
        [10**6, 10**7],
    ),
    "count with mod": (on_line(fastnono.count, mod=2**61 - 1), [30_000, 300_000]),
    "log_count": (on_line(fastnono.log_count), [30_000, 300_000]),
    "SparseLine, by length": (lambda n: partial(fastnono.count, *sparse_line(n)), [10**17, 10**18]),
    "SparseLine, by known cells": (
        lambda n: partial(fastnono.count, *sparse_line(10**15, n)),
        [20, 200],
    ),
    "p[i]": (on_line(lambda *line: fastnono.placements(*line)[-1]), [3000, 30_000]),
    "sample": (on_line(lambda *line: fastnono.placements(*line).sample(1)), [30_000, 300_000]),
    "probabilities": (on_line(fastnono.probabilities), [30_000, 300_000]),
    "solve_line, a block to 4 cells": (on_line(fastnono.solve_line), [10**5, 10**6]),
    "solve_line, 3 blocks": (
        lambda n: partial(fastnono.solve_line, [n // 4] * 3, n),
        [2**24 // 10, 2**24],
    ),
    "propagate, by side": (lambda n: partial(fastnono.propagate, disc(n)), [410, 4096]),
    "propagate, 127 colours": (lambda n: partial(fastnono.propagate, disc(n, 127)), [410, 4096]),
    "load, one long clue, by bytes": (
        lambda n: reading("tournament", "1 " * (n // 2 - 2) + "\n1"),
        [2**25 // 10, 2**25],
    ),
    "load, tournament, by lines": (
        lambda n: reading(
            "tournament", ("$1\n" + "1 2 3 4 5 6 7 8 9 10 11 12 13\n" * 50) * (n // 51)
        ),
        [2**21 // 10, 2**21],
    ),
    "load, XML, by elements": (
        lambda n: reading("xml", fastnono.dumps(stripes(n // 4200), "xml")),
        [2**21 // 10, 2**21],
    ),
    "load, ipuz, by side": (
        lambda n: reading("ipuz", fastnono.dumps(disc(n), "ipuz")),
        [410, 4096],
    ),
    "check_many, by workers": (
        lambda n: lambda: list(fastnono.check_many([disc(9)] * 4 * n, workers=n)),
        [102, 1024],
    ),
}


def megabytes(field: str) -> float:
    return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0]) / 1024


def measure(name: str, size: int) -> str:
    resource.setrlimit(resource.RLIMIT_DATA, (2**32, 2**32))
    make, sizes = CASES[name]
    make(sizes[0] // 2)()  # the imports are not the point
    work = make(size)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before, began = megabytes("VmRSS"), time.perf_counter()
    try:
        work()
    except fastnono.LimitExceeded:
        return f"{size:,} | refused | "
    return f"{size:,} | {time.perf_counter() - began:.2g} | {megabytes('VmHWM') - before:.0f}"


def lateness() -> None:
    hard, wide = random_puzzles(1, 100, 0.45)[0], random_puzzles(1, 1000, 0.5)[0]
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    calls: dict[str, Callable[..., object]] = {
        "solve, 100x100": partial(fastnono.solve, hard),
        "solve, 1000x1000": partial(fastnono.solve, wide),
        "count": on_line(fastnono.count)(30_000),
        "solve_line": on_line(fastnono.solve_line)(10**6),
    }
    print("\n| Call | Stopped by | Worst of 10, ms late |\n|---|---|---|")
    for name, call in calls.items():
        for by in ("Ctrl-C", "timeout")[: 1 + name.startswith("solve,")]:
            late = []
            for delay in numpy.linspace(0.01, 0.3, 10):
                began = time.perf_counter()
                try:
                    signal.setitimer(signal.ITIMER_REAL, delay * (by == "Ctrl-C"))
                    call(**{"timeout": delay} if by == "timeout" else {})
                except (KeyboardInterrupt, fastnono.SolveTimeout):
                    late.append(time.perf_counter() - began - delay)
            print(f"| {name} | {by} | {1000 * max(late):.0f} |")


def main() -> None:
    print("| Work | Size | Seconds | MB | Size | Seconds | MB |\n" + "|---" * 7 + "|")
    for name, (_, sizes) in CASES.items():
        with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            cells = [pool.apply_async(measure, (name, size)).get(100) for size in sizes]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    lateness()


if __name__ == "__main__":
    main()
