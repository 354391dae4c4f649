"""Cells in a tool's own values, and data as tools hold it."""

import enum
import pickle
from array import array
from collections import deque
from math import nan

import numpy
import pytest
from numpy.testing import assert_equal

from fastnono import (
    Contradiction,
    Encoding,
    Grid,
    InvalidInput,
    Puzzle,
    clue_of,
    clues_of,
    count,
    count_many,
    overlap,
    propagate,
    solve_line,
    solve_lines,
)
from tests import reference
from tests.support import listable_line, random_cells

pytestmark = pytest.mark.filterwarnings("error", "ignore::PendingDeprecationWarning")
State = enum.Enum("State", "OPEN CROSSED INKED")


def typed(dtype):
    return lambda values: numpy.array(values, dtype)


SPELLINGS = [
    ((None, False, True), list),
    ((None, False, True), typed(object)),
    ((0, False, True), tuple),
    ((0, -1, 1), typed("i8")),
    ((0, -1, 1), typed(">i2")),
    ((0, -1, 1), typed("f4")),
    ((0, -1, 1), lambda values: array("b", values)),
    ((0, 1, 2), typed("u1")),
    ((0, 1, 2), bytearray),
    ((1000, 2000, 3000), deque),
    ((nan, 0, 1), typed(float)),
    ((nan, 0.0, 1.0), list),
    (" x\u2588", "".join),
    (("?", "no", "yes"), typed("U3")),
    (tuple(State), list),
]


@pytest.mark.parametrize(("values", "hold"), SPELLINGS)
def test_lines_come_back_as_they_came(values, hold, rng):
    cells = pickle.loads(pickle.dumps(Encoding(*values)))

    def check(result, line):
        expected = hold([values[cell + 1] for cell in line])
        assert type(result) is type(expected)
        assert getattr(result, "dtype", None) == getattr(expected, "dtype", None)
        assert repr(result) == repr(expected)

    for length in (0, 1, 9, 25, 70, 140):
        clue, line = listable_line(rng, length)
        given, found = hold([values[cell + 1] for cell in line]), reference.placements(clue, line)
        assert cells.count(clue, given) == len(found)
        for result, placement in zip(cells.placements(clue, given), found, strict=True):
            check(result, placement)
        (solved,), (ok,) = cells.solve_lines([clue], [given])
        check(solved, reference.solve_line(clue, line) or line)
        assert ok == bool(found)
        if not found:
            with pytest.raises(Contradiction):
                cells.solve_line(clue, given)
            continue
        check(cells.solve_line(clue, given), reference.solve_line(clue, line))
        check(cells.overlap(clue, given), overlap(clue, line))
        check(given, line)


@pytest.mark.parametrize(
    ("values", "line", "message"),
    [
        ((None, False, True), [None, 0], "cell 1 is 0, but unknown is None, empty is False"),
        ((None, False, True), numpy.array([1]), "cell 0 is 1,"),
        ((0, -1, 1), [0, False], "cell 1 is False"),
        ((0, -1, 1), numpy.array([True]), "cell 0 is True"),
        ((0, -1, 1), numpy.array([255], "u1"), "cell 0 is 255"),
        ((0, -1, 1), numpy.array([0, 1], "u1"), "uint8 cannot hold -1, which stands for empty"),
        ((0.5, 0, 1), numpy.array([2]), "cell 0 is 2"),
        ((-1, 0, 1), [nan], "cell 0 is nan"),
        ((-1, 0, 1), [numpy.zeros(2)], "cell 0 is array"),
        ((-1, 0, 1), numpy.zeros((2, 2)), "one dimension"),
        ("?.#", "?x", "cell 1 is 'x'"),
        (("?", "", "#"), "?#", "a string cannot hold"),
    ],
)
def test_a_strange_value_is_refused_by_name(values, line, message):
    with pytest.raises(InvalidInput, match=message):
        Encoding(*values).solve_line([1], line)


def test_numbers_match_by_value():
    line = numpy.array([-nan, -0.0, 1, nan])
    assert_equal(Encoding(nan, 0, 1).solve_line([2], line), [0, 0, 1, 1])
    assert Encoding(-1, 0, 1).solve_line([1], [numpy.int8(-1), 1.0]) == [0, 1]
    assert Encoding().solve_line([1], [numpy.True_, None]) == [True, False]
    assert Encoding().solve_line([2], 3) == [None, True, None]
    for values in ((0, 0.0, 1), (nan, 1, float("nan")), (None, "x", "x")):
        with pytest.raises(InvalidInput, match="must differ"):
            Encoding(*values)


def test_an_encoding_has_one_colour():
    for name in ("solve_line", "count", "placements"):
        with pytest.raises(InvalidInput, match="one colour"):
            getattr(Encoding(), name)([(1, 2)], [None])
    with pytest.raises(InvalidInput, match="one colour"):
        Encoding().solve_lines([[(1, 2)]], [[None]])
    with pytest.raises(InvalidInput, match="colour 2"):
        Encoding().write(Grid(["a"]))


def test_tables_and_grids():
    cells, table = Encoding(0, -1, 1), numpy.array([[0, 0, 0], [0, -1, 0]], "i2")
    solved, ok = cells.solve_lines(numpy.array([[2], [3]]), numpy.asfortranarray(table))
    assert (solved.tolist(), solved.dtype) == ([[0, 1, 0], [0, -1, 0]], "i2")
    assert ok.tolist() == [True, False]
    assert cells.read(table) == cells.read(numpy.matrix(table)) == Grid(["???", "?.?"])
    assert cells.write(cells.read(table)) == table.tolist()
    assert Encoding(" ", "-", "X").read("X \n--\n") == Grid(["#?", ".."])
    with pytest.raises(InvalidInput, match="line 1: cell 2 is 7"):
        cells.solve_lines([[1], [1]], numpy.array([[0, 0, 0], [0, 0, 7]]))


def test_a_masked_array_comes_back_masked():
    line = numpy.ma.array([True, True, False, True], mask=[1, 1, 1, 0])
    assert Encoding().solve_line([1, 1], line).tolist() == [None, None, False, True]


@pytest.mark.parametrize(
    "hold",
    [
        lambda cells: numpy.array(cells, "f4"),
        lambda cells: numpy.array(cells, float).tolist(),
        numpy.matrix,
        lambda cells: numpy.ma.masked_less(cells, 0).astype("u1"),
        lambda cells: numpy.ma.array(numpy.not_equal(cells, 0), mask=numpy.less(cells, 0)),
        lambda cells: numpy.ma.masked_invalid(numpy.where(numpy.less(cells, 0), nan, cells)),
        lambda cells: numpy.ma.masked_less(numpy.matrix(cells), 0),
    ],
)
def test_cells_as_tools_hold_them(hold):
    cells, clues = [[-1, 1, -1, -1], [0, -1, -1, -1]], [[2], [2]]
    table, grid = hold(cells), Grid(cells)
    assert Grid(table) == Grid(list(table)) == grid
    assert [count([2], line) for line in table] == count_many(clues, table).tolist() == [2, 2]
    assert numpy.ravel(solve_line([2], table[0])).tolist() == [-1, 1, -1, 0]
    assert solve_lines(clues, table)[0].tolist() == solve_lines(clues, cells)[0].tolist()
    puzzle = Puzzle(rows=clues, columns=[[1], [2], [1], []])
    assert propagate(puzzle, table) == propagate(puzzle, grid)


@pytest.mark.parametrize(
    "hold", [list, numpy.array, numpy.matrix, typed(float), lambda c: numpy.ma.masked_equal(c, 0)]
)
def test_padded_clues(hold):
    rows, columns = [[0, 1, 1], [2, 0, 0], [0, 0, 0]], [[0, 2], [1, 0], [0, 1]]
    assert Puzzle(rows=hold(rows), columns=hold(columns)) == Puzzle.from_grid("#.#/##./...")
    assert count_many(hold(rows), [4] * 3).tolist() == [3, 3, 1]
    assert count(hold([[2, 3]])[0], 7) == 3


def test_padded_pairs():
    assert count(numpy.array([[0, 0], [2, 1], [1, 2], [0, 0]]), 4) == 3


def test_clue_of(rng):
    for length in (0, 1, 9, 200):
        plain, colored = random_cells(rng, length), (2, *random_cells(rng, length, 3))
        assert clue_of(plain) == tuple(size for size, _ in reference.clue_of(plain))
        assert clue_of(numpy.array(colored)) == tuple(reference.clue_of(colored))
    with pytest.raises(InvalidInput, match="cell 1"):
        clue_of("#?")


@pytest.mark.parametrize(
    "shape", [(9, 1, 1), (9, 5, 5), (9, 4, 7), (3, 32, 32), (3, 17, 33), (3, 70, 6), (0, 3, 3)]
)
@pytest.mark.parametrize("dtype", [bool, "u1", int, float])
def test_clues_of(shape, dtype):
    pictures = (numpy.random.default_rng(1).random(shape) < 0.5).astype(dtype)
    pictures[:1] = numpy.indices(shape[1:]).sum(axis=0) % 2 == 0
    rows, columns = clues_of(pictures[:, ::-1])
    most = (max(shape[1:]) + 1) // 2
    assert (rows.dtype, rows.shape, columns.shape) == (
        "int32",
        (*shape[:2], most),
        (shape[0], shape[2], most),
    )
    for picture, *clues in zip(pictures[:, ::-1], rows, columns, strict=True):
        assert Puzzle(rows=clues[0], columns=clues[1]) == Puzzle.from_grid(picture)
        assert_equal(clues_of(picture), clues)


@pytest.mark.parametrize(
    ("pictures", "message"),
    [
        ([[[0, 1], [2, 0]]], r"\(0, 1, 0\) is 2"),
        ([[[0.5]]], "0.5"),
        ([[[nan]]], "nan"),
        (numpy.ma.array([[[1]]], mask=True), "-1"),
        ([0, 1], "shape"),
        ([[[1], [0, 1]]], "one size"),
    ],
)
def test_what_are_no_pictures(pictures, message):
    with pytest.raises(InvalidInput, match=message):
        clues_of(pictures)
