"""Time and memory at the usual size, at ten times it, and at each limit: python -m bench.growth

Each case runs in a fresh process, capped at 4 GiB and 100 seconds. The last table is how late
long calls stop after a timeout or Ctrl-C.
"""

import resource
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy

import fastnono
from bench.lateness import print_lateness
from bench.workloads import disc, random_lines, random_puzzles, sparse_line
from fastnono import Puzzle
from fastnono._bench.generators import strokes
from fastnono._formats.files import read_all

Work = Callable[[], object]


def on_line(function: Any, known: float = 0.1, **options: Any) -> Callable[[int], Work]:
    return lambda n: partial(function, *random_lines(1, n, known)[0], **options)


def middle_placement(clue: list[int], line: str) -> int:
    found = fastnono.placements(clue, line)
    return found[found.size // 2]


def stripes(height: int) -> Puzzle:
    return Puzzle.from_grid(["#." * 2040, "." * 4080] * height)


def switches(count: int) -> Puzzle:
    tile = numpy.array(fastnono.Grid("aaaa/a#.a/a.#a/aaaa"))
    return Puzzle.from_grid(numpy.tile(tile, (int(count**0.5), int(count**0.5))))


def reading(format: str, text: str) -> Work:
    return lambda: list(read_all(text, format, None)[1])


def on_one_known(function: Callable[..., object]) -> Callable[[int], Work]:
    return lambda n: partial(function, [1] * (n // 10), "?" * (n // 2) + "." + "?" * (n // 2))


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
    "count, one cell known": (on_one_known(fastnono.count), [10**5, 10**6]),
    "log_count, one cell known": (on_one_known(fastnono.log_count), [10**6, 10**7]),
    "count with mod": (on_line(fastnono.count, mod=2**61 - 1), [30_000, 300_000]),
    "log_count": (on_line(fastnono.log_count), [30_000, 300_000]),
    "SparseLine, by length": (lambda n: partial(fastnono.count, *sparse_line(n)), [10**17, 10**18]),
    "SparseLine, by known cells": (
        lambda n: partial(fastnono.count, *sparse_line(10**15, n)),
        [20, 200],
    ),
    "p[i], in the middle": (on_line(middle_placement), [3000, 30_000]),
    "p[1000]": (on_line(lambda *line: fastnono.placements(*line)[1000]), [10**5, 10**6]),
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
    "refusing XML, by elements": (
        lambda n: reading("xml", "<puzzle>" + "<a/>" * n),
        [2**21 + 5, 2**23],
    ),
    "refusing a PNG, by side": (
        lambda n: partial(fastnono.save_image, random_puzzles(1, n, 0.5)[0], "unwritten.png"),
        [1300, 4096],
    ),
    "from_image, by pixels a side": (
        lambda n: partial(
            Puzzle.from_image,
            60 * numpy.array(disc(n // 2, 2).goal).repeat(2, 0).repeat(2, 1),
            colors=2,
        ),
        [2600, 8192],
    ),
    "repair, a drawing, by side": (
        lambda n: partial(fastnono.repair, strokes(1, n, 0.33, 2), seed=1),
        [25, 80],
    ),
    "count_solutions, by separate parts": (
        lambda n: partial(fastnono.count_solutions, switches(n)),
        [250, 2500],
    ),
    "steps, by side": (lambda n: lambda: list(fastnono.steps(disc(n))), [60, 190]),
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
    with suppress(fastnono.NonogramError):
        make(sizes[0] // 2 if "refusing" not in name else size)()  # the imports are not the point
    work = make(size)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before, began = megabytes("VmRSS"), time.perf_counter()
    try:
        work()
        note = ""
    except fastnono.LimitExceeded:
        note = ", refused"
    seconds = time.perf_counter() - began
    return f"{size:,} | {seconds:.2g}{note} | {megabytes('VmHWM') - before:.0f}"


def main() -> None:
    print("| Work | Size | Seconds | MB | Size | Seconds | MB |\n" + "|---" * 7 + "|")
    for name, (_, sizes) in CASES.items():
        with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            cells = [pool.apply_async(measure, (name, size)).get(100) for size in sizes]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    print_lateness()


if __name__ == "__main__":
    main()
