"""Prints the bytes a second of chunks(), beside a plain fill of memory: python -m bench.bandwidth

The fill makes fresh arrays of the same size as the chunks, so both meet the same level of cache.
"""

import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

import numpy

from bench.cases_listing import in_colour
from bench.workloads import random_lines
from fastnono import placements

BYTES_A_ROUND = 2**25  # for each line
ROUNDS = 5
ROWS = [
    *(("masks", length, 0.1, False) for length in (64, 65, 128, 200, 1000, 10_000)),
    ("masks", 200, 0.3, False),
    *((form, length, 0.1, False) for form in ("starts", "cells") for length in (64, 100, 1000)),
    ("cells", 100, 0.1, True),
]


def listed(lines: list[Any], form: str, chunks: int) -> Iterable[Any]:
    for line in lines:
        yield from islice(placements(*line).chunks(form=form), chunks)


def filled(like: Any, chunks: int) -> Iterable[Any]:
    for _ in range(chunks):
        yield numpy.full_like(like, 1)


def gigabytes_a_second(arrays: Callable[[], Iterable[Any]]) -> float:
    began = time.process_time()
    total = sum(array.nbytes for array in arrays())
    return total / (time.process_time() - began) / 1e9


def main() -> None:
    print(f"{'form':<18}{'cells':>7}{'known':>7}{'GB/s':>8}{'a fill':>8}{'share':>8}")
    for form, length, known, is_coloured in ROWS:
        lines: list[Any] = random_lines(3, length, known)
        if is_coloured:
            lines = list(map(in_colour, lines))
        first = next(placements(*lines[0]).chunks(form=form))
        chunks = max(2, BYTES_A_ROUND // first.nbytes)
        works = partial(listed, lines, form, chunks), partial(filled, first, chunks * len(lines))
        rates = [[gigabytes_a_second(work) for work in works] for _ in range(ROUNDS)]
        own, plain = numpy.max(rates, axis=0)
        name = f"{form} in colour" if is_coloured else form
        print(f"{name:<18}{length:>7}{known:>7.0%}{own:>8.1f}{plain:>8.1f}{own / plain:>8.2f}")


if __name__ == "__main__":
    main()
