"""Solving long lines and batches, beside the release."""

import random
from typing import Any

import numpy

import fastnono
from bench.cases import Case, on, on_line
from bench.workloads import Line, as_arrays, random_lines


def batch(length: int, columns: int = 0) -> tuple[Any, Any]:
    """20,000 lines with a tenth known. The clues are padded to at least so many columns."""
    clues, cells = as_arrays(random_lines(2000, length, 0.1))
    clues = numpy.pad(clues, ((0, 0), (0, max(0, columns - clues.shape[1]))))
    return numpy.tile(clues, (10, 1)), numpy.tile(cells, (10, 1))


def with_windows(clue: list[Any], length: int, window: str, places: int = 1) -> Line:
    """An unknown line with a window of known cells at evenly spaced places."""
    return clue, window.join(["?" * (length // (places + 1))] * (places + 1))


def mixed_sizes(blocks: int, colors: int = 1) -> list[Any]:
    rng = random.Random(1)
    return [(rng.randint(1, 6), rng.randint(1, colors)) for _ in range(blocks)]


def long_chain(k: int) -> Line:
    """The last blocks are pulled to the known pairs, which only the first can cover."""
    return [2] * k + [1] * k, "?" * 10 * k + ".##" * (k // 2) + "?" * 3 * k


def solving(make: Any, target: float) -> Case:
    return Case(on(fastnono.solve_line, make), target, rounds=2)


CASES = {
    **{
        f"solve_lines, {length} cells": Case(
            on(fastnono.solve_lines, lambda length=length: batch(length)), target, rounds=7
        )
        for length, target in [(62, 1.1), (63, 0.45), (100, 0.45), (126, 0.45), (200, 0.45)]
    },
    "solve_lines, 62 cells, padded to 50 blocks": Case(
        on(fastnono.solve_lines, lambda: batch(62, 50)), 0.45
    ),
    "count_many, 25 cells, padded to 200 blocks": Case(
        on(fastnono.count_many, lambda: batch(25, 200))
    ),
    "solve_line, a million cells, one forced place": solving(
        lambda: with_windows([1] * 100_000, 10**6, "#"), 0.1
    ),
    "solve_line, 300,000 cells, 30 forced places": solving(
        lambda: with_windows([1] * 30_000, 300_000, "#", 30), 0.1
    ),
    "solve_line, 300,000 cells, mixed sizes, a forced place": solving(
        lambda: with_windows(mixed_sizes(30_000), 300_000, "######"), 0.1
    ),
    "solve_line, 300,000 cells, 10 colours, one known cell": solving(
        lambda: with_windows(mixed_sizes(30_000, 10), 300_000, "."), 1.1
    ),
    "solve_line, a million cells": Case(on_line(fastnono.solve_line, 10**6), rounds=3),
    "overlap, a chain of 10,000 blocks": Case(
        on(fastnono.overlap, lambda: long_chain(20_000)), 0.1, rounds=2
    ),
}
