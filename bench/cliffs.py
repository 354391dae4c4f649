"""Looks for cliffs: python -m bench.cliffs

First it times the kinds of call that can be far slower than a near twin, each at two sizes. A ratio
that grows with the size is a cliff.

Then it sweeps a grid of rows, and times every way in to counting on each. It prints the worst
ratios between twins, which are two ways to count one row, and between neighbouring rows.
"""

import argparse
import itertools
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy

from bench.twins import KINDS
from fastnono import NonogramError, SparseLine, count, count_many, log_count, placements

FLOOR = 0.0005  # seconds added to both sides of a ratio, so that fixed costs make no cliff
TWINS = [
    *((kind, "exact") for kind in ("mod 10^9+7", "mod 2^64", "mod 10^18", "log", "many", "size")),
    ("sparse", "exact"),
    ("exact", "sparse"),
    ("many mod", "mod 10^9+7"),
    ("sparse mod", "mod 10^9+7"),
    ("mod 10^9+7", "sparse mod"),
]


class Row(NamedTuple):
    length: int
    spacing: int  # cells for each block
    size: int  # of a block, on average
    colors: int
    known: float  # a number of cells, or below 1 a share


AXES = Row(
    length=[3000, 10_000, 30_000, 100_000, 300_000],
    spacing=[4, 16, 64, 256, 1024, 4096],
    size=[1, 2, 8, 32, 128],
    colors=[1, 3],
    known=[0, 1, 2, 4, 8, 24, 0.01, 0.03, 0.1, 0.17, 0.3, 0.6],
)


def make(row: Row) -> tuple[list[tuple[int, int]], str, SparseLine]:
    rng = numpy.random.default_rng(1)
    blocks = row.length // row.spacing + 1
    sizes, colors = rng.integers(1, 2 * row.size, blocks), rng.integers(1, row.colors + 1, blocks)
    shifts = numpy.sort(rng.integers(0, row.length - sizes.sum() - blocks, blocks))
    cells = numpy.zeros(row.length, int)
    for start, size, color in zip(
        shifts + (sizes + 1).cumsum() - sizes, sizes, colors, strict=True
    ):
        cells[start : start + size] = color
    shown = rng.permutation(row.length)[: int(row.known * (row.length if row.known < 1 else 1))]
    known = dict(zip(shown.tolist(), cells[shown].tolist(), strict=True))
    text = "".join(".#ab?"[known.get(i, -1)] for i in range(row.length))
    return (
        list(zip(sizes.tolist(), colors.tolist(), strict=True)),
        text,
        SparseLine(row.length, known),
    )


def time_row(row: Row, timeout: float) -> dict[str, float]:
    """Leaves out what is refused or runs out of time."""
    clue, text, sparse = make(row)
    limited: dict[str, Callable[[], Any]] = {
        "exact": lambda: count(clue, text, timeout=timeout),
        "mod 10^9+7": lambda: count(clue, text, mod=10**9 + 7, timeout=timeout),
        "mod 2^64": lambda: count(clue, text, mod=2**64, timeout=timeout),
        "mod 10^18": lambda: count(clue, text, mod=10**18, timeout=timeout),
        "log": lambda: log_count(clue, text, timeout=timeout),
    }
    twins: dict[str, tuple[str, Callable[[], Any]]] = {
        "many": ("exact", lambda: count_many([clue], [text], dtype=object)),
        "size": ("exact", lambda: placements(clue, text).size),
        "sparse": ("exact", lambda: count(clue, sparse)),
        "many mod": ("mod 10^9+7", lambda: count_many([clue], [text], mod=10**9 + 7)),
        "sparse mod": ("mod 10^9+7", lambda: count(clue, sparse, mod=10**9 + 7)),
    }
    works = {}
    for name, work in limited.items():
        with suppress(NonogramError):
            works[name] = work, seconds_of(work)
    works |= {name: (work, 99) for name, (twin, work) in twins.items() if twin in works}
    best = {name: seconds for name, (_, seconds) in works.items()}
    for _ in range(3):
        for name, (work, _) in works.items():
            with suppress(NonogramError):
                best[name] = min(best[name], seconds_of(work))
    return best


def seconds_of(work: Callable[[], Any]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def print_kinds(scales: list[float]) -> None:
    print(f"{'kind':<52}{'size':>9}{'ratio':>7}{'call':>10}{'twin':>10}")
    for name, (make, usual_size) in KINDS.items():
        for size in (int(scale * usual_size) for scale in scales):
            works = make(size)
            call, twin = numpy.min([list(map(seconds_of, works)) for _ in range(2)], axis=0)
            ratio = (call + FLOOR) / (twin + FLOOR)
            print(f"{name:<52}{size:>9}{ratio:7.2f}{call:10.4f}{twin:10.4f}", flush=True)


def neighbours(row: Row) -> Iterator[tuple[str, Row]]:
    for axis, values, value in zip(Row._fields, AXES, row, strict=True):
        for other in values[max(0, values.index(value) - 1) : values.index(value) + 2]:
            if other != value:
                yield axis, row._replace(**{axis: other})


def print_worst(title: str, pairs: list[tuple[float, float, str]], lines: int) -> None:
    ranked = sorted(
        (((a + FLOOR) / (b + FLOOR), a, b, where) for a, b, where in pairs), reverse=True
    )
    for ratio, slow, quick, where in ranked[:lines]:
        print(f"{title:<28}{ratio:7.2f}{slow:10.4f}{quick:10.4f}  {where}")


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.cliffs", description=__doc__)
    parser.add_argument("--lengths", type=int, nargs="+", default=AXES.length[:4])
    parser.add_argument("--timeout", type=float, default=0.2, help="seconds for one count")
    parser.add_argument("--lines", type=int, default=1, help="worst cases to print of each kind")
    parser.add_argument(
        "--scales", type=float, nargs="+", default=[0.1, 1], help="of each kind's usual size"
    )
    parser.add_argument("--no-grid", action="store_true", help="leave out the grid of counts")
    options = parser.parse_args()
    print_kinds(options.scales)
    if options.no_grid:
        return
    rows = [
        row
        for row in map(Row._make, itertools.product(options.lengths, *AXES[1:]))
        if row.spacing / 64 <= row.size <= row.spacing / 4 < row.length / 8 or row.size == 1
    ]
    times = {row: time_row(row, options.timeout) for row in rows}
    print(f"\n{len(times)} rows\n{'worst':<28}{'ratio':>7}{'slower':>10}{'quicker':>10}")
    for slow, quick in TWINS:
        pairs = [
            (t[slow], t[quick], str(row)) for row, t in times.items() if {slow, quick} <= set(t)
        ]
        print_worst(f"{slow} / {quick}", pairs, options.lines)
    for axis, kind in itertools.product(Row._fields, ("exact", "mod 10^9+7", "log")):
        pairs = [
            (own[kind], times[other][kind], f"{row} beside {getattr(other, axis)}")
            for row, own in times.items()
            for changed, other in neighbours(row)
            if changed == axis and kind in own and kind in times.get(other, ())
        ]
        print_worst(f"next {axis}, {kind}", pairs, options.lines)


if __name__ == "__main__":
    main()
