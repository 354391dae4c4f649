"""The last value that each bound lets through, and the first that it does not."""

from ctypes import byref, c_int8, c_int32, c_uint64
from math import comb

import numpy
import pytest

from fastnono import (
    InvalidInput,
    LimitExceeded,
    capi,
    count,
    count_many,
    placements,
    solve_line,
    solve_lines,
)
from fastnono._base import thresholds
from fastnono._base.limits import MAX_COLOR
from tests import reference

C_LIMIT, C_OVERFLOW = -2, -4


def test_an_array_of_just_as_many_rows_as_fit_the_memory_limit(memory_limit):
    found = placements([1] * 4, 40)
    memory_limit(8 * 20_000)
    assert len(found.to_array(0, 20_000)) == 20_000
    with pytest.raises(LimitExceeded):
        found.to_array(0, 20_001)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "int64", "uint64"])
def test_the_last_colour_in_an_array_of_cells(dtype):
    clue = [(1, MAX_COLOR)]
    assert solve_line(clue, numpy.array([0, MAX_COLOR], dtype)).tolist() == [0, MAX_COLOR]
    with pytest.raises(LimitExceeded, match=f"cell 1 has colour {MAX_COLOR + 1}"):
        solve_line(clue, numpy.array([0, MAX_COLOR + 1], dtype))


def test_the_last_colour_that_a_set_holds_in_c():
    def solve_sets(color):
        cells = (c_uint64 * 1)(2**64 - 1)
        return capi.fastnono_solve_sets((c_int32 * 1)(1), (c_int8 * 1)(color), 1, cells, 1), *cells

    assert solve_sets(63) == (0, 2**63)
    assert solve_sets(64) == (C_LIMIT, 2**64 - 1)


@pytest.mark.parametrize("length", [10, 10**6, 10**17])
def test_a_blank_line_that_is_just_long_enough(length):
    clue = [length - 2, 1]
    assert [count(clue, length + spare) for spare in (-2, -1, 0, 1)] == [0, 0, 1, 3]


def test_the_largest_count_that_a_dtype_holds():
    assert count_many([[1]], [255], dtype="uint8").tolist() == [255]
    with pytest.raises(LimitExceeded, match="line 0 does not fit uint8"):
        count_many([[1]], [256], dtype="uint8")


def test_counts_of_a_long_line_on_either_side_of_a_word():
    """Only a logarithm tells them from their remainders."""

    def from_c(length):
        total = c_uint64()
        code = capi.fastnono_count(
            (c_int32 * 4)(1, 1, 1, 1), None, 4, None, length, 0, byref(total)
        )
        return code or total.value

    longest = 145_059
    largest = comb(longest - 3, 4)
    assert largest < 2**64 <= comb(longest - 2, 4)
    assert count_many([[1] * 4], [longest]).tolist() == [largest] == [from_c(longest)]
    assert from_c(longest + 1) == C_OVERFLOW
    with pytest.raises(LimitExceeded, match="does not fit uint64"):
        count_many([[1] * 4], [longest + 1])


@pytest.mark.parametrize("length", [7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65])
def test_rows_of_cells_around_each_size_of_patch(length, level):
    """Rows of one colour would be made from masks."""
    clue, line = [(1, 1), (1, 2), (2, 2)], [-1] * length
    line[4:-6] = [0] * len(line[4:-6])
    rows = placements(clue, line).to_array(form="cells")
    assert list(map(tuple, rows.tolist())) == reference.placements(clue, line)


def test_the_memory_limit_is_for_one_line_of_a_batch_at_a_time(memory_limit):
    memory_limit(20_000)
    counts = count_many([[9_990]] * 50, numpy.full((50, 10_000), -1, numpy.int8))
    assert counts.tolist() == [11] * 50


def test_a_faulty_line_in_a_later_part_is_named(monkeypatch):
    monkeypatch.setattr(thresholds, "PART_CELLS", 1)
    lines = numpy.full((5, 4), -1, numpy.int8)
    lines[3, 2] = -7
    with pytest.raises(InvalidInput, match="line 3: cell 2 is -7"):
        solve_lines([[1]] * 5, lines)
