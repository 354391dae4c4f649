"""Works out the speed-up of one row on many cores: python -m bench.speedups

No such machine is needed. It plays the relay of _kernel/count/relay.pxd through on the row's real
bands, stage by stage and wait by wait, and so finds the critical path. The time of each step, and
of the work that only one thread does, are measured here on one core. It takes each core to be as
fast as that one, with memory that keeps up.
"""

import argparse
import heapq
import math
import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy

from bench.workloads import random_lines
from fastnono import count
from fastnono._base import thresholds
from fastnono._base.layout import Layout
from fastnono._native.core import LEVEL, OwnedLine, PiecePlan, plans_of, whole_of

MODULUS = 2**61 - 1
HAND_OVER_SECONDS = 2e-7  # for a position to reach another core
WAKE_SECONDS = 5e-5  # from ringing the bell until the sleeper runs
START_SECONDS = 5e-5  # for one thread to start another
LANES = {"portable": 2, "avx2": 4, "avx512": 8}[LEVEL]
HOP_GROUP = 16


class Stage(NamedTuple):
    """Its rounds. Each waits for a position, does some work, and announces another position."""

    awaited: Any
    work: Any
    announced: Any


class Half(NamedTuple):
    stages: list[Stage]
    most_runners: int


def mirrored(layout: Layout) -> Layout:
    sizes = [layout.size_of(j) for j in reversed(range(layout.blocks))]
    gaps = [*reversed(layout.gaps[: layout.blocks - 1]), 0, 0]
    return layout._replace(
        offsets=[0, *numpy.cumsum(numpy.add(sizes, gaps[:-1])).tolist()],
        gaps=gaps,
        low=[layout.slack - shift for shift in reversed(layout.high[: layout.blocks])],
        high=[layout.slack - shift for shift in reversed(layout.low[: layout.blocks])],
        positions=[layout.length - 1 - position for position in reversed(layout.positions)],
        cells=layout.cells[::-1],
    )


def areas_of(layout: Layout) -> Any:
    low, high = (numpy.array(band[: layout.blocks]) for band in (layout.low, layout.high))
    return high + 1 - numpy.concatenate([low[:1], low[:-1]])


def middle_block(layout: Layout) -> int:
    areas = areas_of(layout)
    return int(numpy.searchsorted(numpy.cumsum(areas), areas.sum() / 2))


def wavefront(layout: Layout) -> Half:
    """Follows `cross_strip` and `most_runners`, up to the middle block."""
    slots, chunk, stages = thresholds.STRIP_REGISTERS * LANES, 64 * LANES, []
    stop = middle_block(layout) + 1
    for first in range(0, stop, slots):
        end = layout.high[min(first + slots, stop) - 1] + 1 + slots
        shifts = numpy.arange(layout.low[max(0, first - 1)], end, chunk)
        work = numpy.minimum(chunk, end - shifts)
        stages.append(Stage(shifts + chunk, work, shifts + chunk - slots))
    area = areas_of(layout)[:stop].sum()
    runners = min(area / stop / thresholds.SHIFTS_PER_THREAD, area / thresholds.AREA_PER_THREAD)
    return Half(stages, max(1, int(runners)))


def hops(layout: Layout) -> Half:
    """Follows `open_route`, `cross_stage` and `staff_routes`, from the end to the middle."""
    j = middle_block(layout)
    middle = layout.offsets[j] + (layout.low[j] + layout.high[j]) // 2
    known = zip(layout.positions, layout.cells, strict=True)
    empty = [position for position, cell in known if cell == 0 and position >= middle]
    empty.append(layout.length)
    landings, i = [empty[0]], 0
    while i + 1 < len(empty):
        i = max(i + 1, bisect_right(empty, empty[i] + 1 + thresholds.HOP_REACH) - 1)
        landings.insert(0, empty[i])
    starts = [
        numpy.add(layout.offsets[:-1], own[: layout.blocks]) for own in (layout.high, layout.low)
    ]
    low, high = (numpy.searchsorted(own, landings[1:]) // HOP_GROUP for own in starts)
    cells = numpy.array([end - start - 1 for end, start in pairwise(landings)])
    reach = -(-cells // (2 * HOP_GROUP))  # blocks of one colour lie at least two cells apart
    stages = []
    for first in range(0, len(cells), thresholds.HOPS_PER_STAGE):
        own = slice(first, first + thresholds.HOPS_PER_STAGE)
        lag = numpy.cumsum(reach[own]) - reach[first]
        fronts = numpy.arange((low[own] + lag).min(), (high[own] + lag).max() + 1)
        groups = fronts[:, None] - lag
        is_at_work = (low[own] <= groups) & (groups <= high[own])
        work = is_at_work @ (cells[own] + 1) * (first + 1)  # the numbers grow on the way
        stages.append(Stage(fronts + reach[first] + 1, work, fronts + 1 - lag[-1]))
    band = HOP_GROUP * (high - low).mean()
    return Half(stages, max(1, int(band / thresholds.HOP_NUMBERS_PER_THREAD)))


def relay_seconds(stages: list[Stage], runners: int, unit: float) -> float:
    """Returns when the last stage finishes, if each unit of work takes so many seconds."""
    idle_from = [START_SECONDS * i for i in range(runners)]
    positions, times = [math.inf], [0.0]  # what the stage in front announced, and when
    for stage in stages:
        now, own_times = heapq.heappop(idle_from), []
        lead = (stage.awaited[-1] - stage.awaited[0]) // (2 * runners)
        for awaited, work in zip(stage.awaited.tolist(), stage.work.tolist(), strict=True):
            ready = times[bisect_left(positions, awaited)] + HAND_OVER_SECONDS
            if ready > now + thresholds.SPIN_SECONDS:
                ready = times[bisect_left(positions, awaited + lead)] + WAKE_SECONDS
            now = max(now, ready) + unit * work
            own_times.append(now)
        now = max(now, times[-1])  # stages finish in order
        positions, times = [*stage.announced.tolist(), math.inf], [*own_times, now]
        heapq.heappush(idle_from, now)
    return times[-1]


def sweep_seconds(halves: list[Half], cores: int, alone: float) -> float:
    """Follows `staff_halves`. One core takes `alone` seconds for both halves."""
    unit = alone / sum(stage.work.sum() for half in halves for stage in half.stages)
    most = min(half.most_runners for half in halves)
    beside, in_turn = min(cores // 2, most), min(cores, most)
    if 2 * beside >= in_turn:
        return max(relay_seconds(half.stages, beside, unit) for half in halves)
    return sum(relay_seconds(half.stages, in_turn, unit) for half in halves)


def cpu_seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    began = time.process_time()
    work(*arguments, **options)
    return time.process_time() - began


def exact_speedup(plan: PiecePlan, halves: list[Half], serial: float, cores: int) -> str:
    """Takes the times of one core from the table of costs, since they can be hours."""

    def seconds(way: str, cores: int) -> float:
        plan.insist(way, cores)
        return plan.nanoseconds / 1e9

    ways = ("hops", "prime hops", "remainders")
    alone = min(seconds(way, 1) for way in ways)
    way = min(ways, key=lambda way: seconds(way, cores))
    if way == "hops":
        together = sweep_seconds(halves, cores, seconds(way, 1))
    else:  # the tasks never wait, so the rounds of them are the critical path
        together = seconds(way, cores)
    return f"{(serial + alone) / (serial + together):6.1f} by {way}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.speedups", description=__doc__)
    parser.add_argument("--cells", type=int, nargs="+", default=[100_000, 300_000, 10**6])
    parser.add_argument("--cores", type=int, nargs="+", default=[2, 8, 64])
    options = parser.parse_args()
    print(f"{'cells':>9}{'cores':>7}{'mod':>7}  exact")
    for cells in options.cells:
        (case,) = random_lines(1, cells, 0.1)
        serial = cpu_seconds(OwnedLine, *case)
        alone = cpu_seconds(count, *case, mod=MODULUS) - serial
        whole = whole_of(OwnedLine(*case))
        assert whole is not None
        plan = max(plans_of(whole), key=lambda plan: plan.piece.area)
        layouts = [plan.piece.layout(), mirrored(plan.piece.layout())]
        strips, routes = [wavefront(own) for own in layouts], [hops(own) for own in layouts]
        for cores in options.cores:
            speedup = (serial + alone) / (serial + sweep_seconds(strips, cores, alone))
            print(f"{cells:9}{cores:7}{speedup:7.1f} {exact_speedup(plan, routes, serial, cores)}")


if __name__ == "__main__":
    main()
