"""Every call reads every container in the same way."""

from array import array
from collections import UserList, deque

import numpy
import pytest

from fastnono import Encoding, InvalidInput, count, overlap, solve_line, solve_sets


def series(values):
    """Its labels run against its positions."""
    return pytest.importorskip("pandas").Series(values[::-1])[::-1]


HOLDERS = {
    "tuple": tuple,
    "deque": deque,
    "UserList": UserList,
    "array": lambda values: array("h", values),
    "ndarray": numpy.array,
    "floats": lambda values: numpy.array(values, "f4"),
    "list of floats": lambda values: list(map(float, values)),
    "strided": lambda values: numpy.repeat(values, 2)[::2],
    "big-endian": lambda values: numpy.array(values, ">i4"),
    "objects": lambda values: numpy.array(values, object),
    "row matrix": numpy.matrix,
    "column matrix": lambda values: numpy.matrix(values).T,
    "masked": numpy.ma.array,
    "masked matrix": lambda values: numpy.ma.array(numpy.matrix(values)),
    "series": series,
}


def flat(values):
    return numpy.ravel(numpy.asarray(values)).tolist()


@pytest.mark.parametrize("name", HOLDERS)
def test_each_call_reads_it(name):
    hold = HOLDERS[name]
    clue, cells, solved = hold([2, 1, 0]), hold([-1, 1, -1, -1, -1]), [-1, 1, -1, -1, -1]
    assert count(clue, cells) == 3
    assert flat(solve_line(clue, cells)) == flat(overlap(clue, cells)) == solved
    assert flat(Encoding(-1, 0, 1).solve_line(clue, cells)) == solved
    assert flat(solve_sets(clue, hold([3, 3, 2, 3, 3]))) == [1, 2, 2, 1, 2]


@pytest.mark.parametrize("hold", [numpy.array, numpy.matrix])
def test_a_masked_cell_may_take_any_value(hold):
    mask = [True, True, False]
    cells = numpy.ma.array(hold([0, 0, 1]), mask=mask)
    assert flat(solve_line([2], cells)) == [0, 1, 1]
    assert flat(solve_sets([2], numpy.ma.array(hold([0, 0, 2]), mask=mask))) == [1, 2, 2]
    assert solve_sets([2], [None, None, 2]) == [1, 2, 2]


@pytest.mark.parametrize("call", [count, solve_line, solve_sets, Encoding(-1, 0, 1).solve_line])
@pytest.mark.parametrize("table", [numpy.ones((1, 2), int), numpy.matrix([[1, 1], [1, 1]])])
def test_a_table_is_no_line(call, table):
    with pytest.raises(InvalidInput, match="one dimension"):
        call([1], table)


def test_a_colour_without_a_letter_is_never_given_as_text():
    clue = [(1, 60), (1, 61)]
    for call in (solve_line, overlap):
        for line in (2, "??"):
            with pytest.raises(InvalidInput, match="cannot show colour 60"):
                call(clue, line)
        assert call(clue, [-1, -1]) == (60, 61)
    assert solve_line(clue, 4) == "????"
    assert solve_line([(1, 53)], 1) == "Z"
