"""Each call gives back all that it took from the C heap."""

from ctypes import byref, c_int8, c_int32, c_void_p

import numpy
import pytest

from fastnono import (
    SparseLine,
    block_ranges,
    capi,
    count,
    count_many,
    log_count,
    overlap,
    placements,
    probabilities,
    solve_line,
    solve_lines,
    solve_masks,
    solve_sets,
)
from tests.heap import leaks, needs_heap_count
from tests.support import random_text

pytestmark = needs_heap_count

CLUE, LINE = random_text(1, 600, 0.1)
CELLS = numpy.array(["?.#".index(cell) - 1 for cell in LINE], numpy.int8)


def open_and_close_in_c():
    sizes, cells = (c_int32 * len(CLUE))(*CLUE), (c_int8 * len(LINE))(*CELLS)
    handle = c_void_p()
    assert not capi.fastnono_placements_open(
        sizes, None, len(CLUE), cells, len(LINE), byref(handle)
    )
    capi.fastnono_placements_close(handle)


CALLS = {
    "solve_line": lambda: solve_line(CLUE, LINE),
    "overlap": lambda: overlap(CLUE, LINE),
    "solve_masks": lambda: solve_masks(CLUE, 20_000, 1, 0),
    "solve_sets": lambda: solve_sets(CLUE, [3] * 700),
    "solve_lines": lambda: solve_lines([CLUE], [LINE]),
    "block_ranges": lambda: block_ranges(CLUE, LINE),
    "count": lambda: count(CLUE, LINE),
    "count of a sparse line": lambda: count([1] * 200, SparseLine(10**9, {5: 1}), mod=7),
    "log_count": lambda: log_count(CLUE, LINE),
    "count_many": lambda: count_many([CLUE], [LINE], mod=7),
    "probabilities": lambda: probabilities(CLUE, LINE),
    "probabilities of a block": lambda: probabilities(CLUE, LINE, block=70),
    "iterating": lambda: next(placements(CLUE, LINE).starts()),
    "to_array": lambda: placements(CLUE, LINE).to_array(0, 1000),
    "indexing": lambda: placements(CLUE, LINE)[count(CLUE, LINE) // 2],
    "sample": lambda: placements(CLUE, LINE).sample(2, seed=1),
    "C placements": open_and_close_in_c,
}


@pytest.mark.parametrize("name", CALLS)
def test_a_call_keeps_nothing(name):
    assert not leaks(CALLS[name], 10)
