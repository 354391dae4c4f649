"""How late long calls stop after a timeout or Ctrl-C: python -m bench.lateness [WORD]"""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from functools import partial

import numpy

import fastnono
from bench.workloads import disc, random_lines
from fastnono import Grid, Puzzle

DELAYS = [0.01, 0.05, 0.15, 0.4]
Call = Callable[..., object]


def noise(side: int, fill: float) -> Puzzle:
    return Puzzle.from_grid(numpy.random.default_rng(1).random((side, side)) < fill)


def on_puzzle(puzzle: Puzzle) -> dict[str, Call]:
    marks = numpy.array(puzzle.goal)
    marks[1::2], marks[0, 0] = -1, not marks[0, 0]
    grid, blank = Grid(marks), Grid(numpy.full_like(marks, -1))
    plain = "solve check grade ambiguous_cells make_unique repair count_solutions".split()
    return {name: getattr(fastnono, name) for name in plain} | {
        "propagate": partial(fastnono.propagate, method="probe"),
        "solutions": lambda puzzle, **limit: next(fastnono.solutions(puzzle, **limit)),
        "mistakes": partial(fastnono.mistakes, grid=grid),
        "hint": partial(fastnono.hint, grid=grid),
        "steps": lambda puzzle, **limit: list(fastnono.steps(puzzle, blank, **limit)),
        "generate": lambda puzzle, **limit: fastnono.generate(
            width=puzzle.width, height=puzzle.height, fill=0.4, seed=1, **limit
        ),
    }


def groups() -> Iterator[tuple[str, Callable[[], object], dict[str, Call]]]:
    """What is worked on, how to get it afresh, and the calls."""
    for name, make in {
        "noise, 100x100": partial(noise, 100, 0.45),
        "noise, 2000x2000": partial(noise, 2000, 0.5),
        "noise, 4096x4096": partial(noise, 4096, 0.5),
        "a disc, 4096x4096": partial(disc, 4096),
        "a disc in 8 colours, 2000x2000": partial(disc, 2000, 8),
    }.items():
        puzzle = make()
        yield name, partial(copy, puzzle), on_puzzle(puzzle)
    for length, known in ((10**5, 0.1), (10**7, 0.3)):
        line = random_lines(1, length, known)[0]
        yield (
            f"a line of {length:,} cells",
            partial(tuple, line),
            {
                "count": lambda line, **limit: fastnono.count(*line, **limit),
                "count, two workers": lambda line, **limit: fastnono.count(
                    *line, workers=2, **limit
                ),
                "count with mod": lambda line, **limit: fastnono.count(*line, mod=7, **limit),
                "log_count": lambda line, **limit: fastnono.log_count(*line, **limit),
                "probabilities": lambda line, **limit: fastnono.probabilities(*line, **limit),
            },
        )


def late(call: Call, subject: object, delay: float, by: str) -> float:
    began = time.perf_counter()
    with suppress(KeyboardInterrupt, fastnono.NonogramError):
        signal.setitimer(signal.ITIMER_REAL, delay * (by == "Ctrl-C"))
        try:
            call(subject, **{"timeout": delay} if by == "timeout" else {})
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    return time.perf_counter() - began - delay


def print_lateness(word: str = "") -> None:
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    print("\n| Every call on | Latest after a timeout, ms | After Ctrl-C |\n|---|---|---|")
    for name, fresh, calls in groups():
        cells = []
        for by in ("timeout", "Ctrl-C") if word in name else ():
            worst = {
                what: max(late(call, fresh(), delay, by) for delay in DELAYS)
                for what, call in calls.items()
            }
            latest = sorted(worst, key=worst.__getitem__, reverse=True)[: None if word else 1]
            cells.append(", ".join(f"{1000 * worst[what]:.0f} ({what})" for what in latest))
        if cells:
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    print_lateness(*sys.argv[1:])
