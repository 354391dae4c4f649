"""Lines of sets, shares of one colour or block, and containers that have labels."""

from array import array
from collections import UserDict, deque
from itertools import product

import numpy
import pytest

from examples.color_sets import slow_line
from fastnono import (
    Contradiction,
    Encoding,
    Grid,
    InvalidInput,
    Puzzle,
    SparseLine,
    capi,
    clue_of,
    count,
    count_many,
    placements,
    probabilities,
    solve_line,
    solve_lines,
    solve_sets,
)
from fastnono._native.core import pairs_of


def random_sets(rng, length, colors):
    cells = [rng.choice([0, 0, *range(colors + 1)]) for _ in range(length)]
    noise = [rng.getrandbits(colors + 2) | rng.getrandbits(colors + 2) for _ in cells]
    sets = [other | (rng.random() < 0.99) << cell for cell, other in zip(cells, noise, strict=True)]
    return pairs_of(clue_of(cells)), sets


def test_short_lines_against_every_filling(rng):
    for _ in range(300):
        clue, sets = random_sets(rng, rng.randint(0, 5), 3)
        choices = [[value for value in range(4) if own >> value & 1] for own in sets]
        fillings = [cells for cells in product(*choices) if pairs_of(clue_of(cells)) == clue]
        if fillings:
            columns = zip(*fillings, strict=True)
            assert solve_sets(clue, sets) == [sum(1 << v for v in set(own)) for own in columns]
        else:
            with pytest.raises(Contradiction):
                solve_sets(clue, sets)


@pytest.mark.parametrize("colors", [1, 3, 9, 63, 100])
def test_longer_lines_and_the_c_function(colors, rng):
    for _ in range(60):
        clue, sets = random_sets(rng, rng.choice([25, 62, 63, 64, 130, 300]), colors)
        try:
            expected = slow_line(clue, sets)
        except ValueError:
            expected = None
            with pytest.raises(Contradiction):
                solve_sets(clue, sets)
        else:
            assert solve_sets(clue, sets) == expected
        if colors <= 63:
            sizes, tints = (numpy.array(own, "i4") for own in zip(*clue, strict=True))
            tints, cells = tints.astype("i1"), numpy.array([own % 2**64 for own in sets], "u8")
            before, pointers = cells.tolist(), (sizes.ctypes, tints.ctypes)
            code = capi.fastnono_solve_sets(*pointers, len(clue), cells.ctypes, len(cells))
            assert (code, cells.tolist()) == ((0, expected) if expected else (1, before))


@pytest.mark.parametrize(
    "make", [list, tuple, deque, bytes, lambda s: array("h", s), lambda s: numpy.array(s, "u1")]
)
def test_sets_come_back_in_their_container(make):
    solved = solve_sets([(2, 2)], make([7, 7, 7]))
    assert (repr(solved), type(solved)) == (repr(make([5, 4, 5])), type(make([])))


@pytest.mark.parametrize(
    ("clue", "cells", "message"),
    [
        ([1], [3, -1], "cell 1, -1, is negative"),
        ([1], [3, 2**128], "too wide"),
        ([(1, 7)], numpy.array([127], "i1"), "too wide"),
    ],
)
def test_sets_that_are_refused(clue, cells, message):
    with pytest.raises(InvalidInput, match=message):
        solve_sets(clue, cells)


def test_shares_of_a_colour_and_of_a_block(rng):
    for _ in range(100):
        cells = [rng.choice([0, 0, 0, 1, 2]) for _ in range(rng.randint(1, 14))]
        clue, line = pairs_of(clue_of(cells)), [c if rng.random() < 0.15 else -1 for c in cells]
        every = placements(clue, line).to_array(form="cells")
        starts, positions = numpy.array(list(placements(clue, line).starts())), range(len(cells))
        for color in range(4):
            expected = (every == color).mean(axis=0)
            assert probabilities(clue, line, color=color) == pytest.approx(expected)
        for j, (size, _) in enumerate(clue):
            expected = [((starts[:, j] <= i) & (i < starts[:, j] + size)).mean() for i in positions]
            assert probabilities(clue, line, block=j) == pytest.approx(expected)


def test_pandas_is_read_by_position():
    pandas = pytest.importorskip("pandas")
    line = pandas.Series([1, -1, -1, -1, -1])[::-1]
    assert solve_line([2], line) == (0, 0, 0, 1, 1)
    assert count(pandas.Series([1, 2])[::-1], "##??") == 1
    assert count([1], pandas.Series([-1] * 5)[1:]) == 4
    assert Encoding(-1, 0, 1).solve_line([2], line) == [0, 0, 0, 1, 1]
    table = pandas.DataFrame([[1, 1, 0], [0, 1, 0]], columns=[2, 0, 1])[::-1]
    assert Grid(table) == Encoding(-1, 0, 1).read(table) == Grid(".#./##.")
    clues = pandas.Series([[2], [1]])[::-1]
    assert count_many(clues, table).tolist() == [1, 1]
    assert solve_lines(clues, table)[1].all()
    assert Encoding(-1, 0, 1).solve_lines(clues, table)[1].all()
    columns = pandas.DataFrame([[1], [2], [0]])
    assert Puzzle(rows=clues, columns=columns) == Puzzle.from_grid(table)
    with pytest.raises(InvalidInput, match="one dimension"):
        count([1], table)


@pytest.mark.parametrize(
    "unordered", [{0: 1}, {1}, frozenset([1]), UserDict({0: 1}), {1: 1}.keys()]
)
def test_what_has_no_positions_is_refused(unordered):
    for call in (
        lambda: count(unordered, 3),
        lambda: count([1], unordered),
        lambda: Grid([unordered]),
        lambda: Puzzle(rows=unordered, columns=[[1]]),
        lambda: count_many([[1]], unordered),
        lambda: solve_sets([1], unordered),
        lambda: Encoding(-1, 0, 1).solve_line([1], unordered),
    ):
        with pytest.raises(TypeError):
            call()


def test_other_values():
    assert solve_line(deque([2]), deque([1, -1, -1])) == solve_line([2], array("b", [1, -1, -1]))
    assert (count([1], 1e6), count([1], 5, mod=1e9)) == (10**6, 5)
    assert SparseLine(5.0, {3.0: 0}) == SparseLine(5, {3: 0})
    assert Encoding("?", "W", "B").clue_of("BBW") == (2,)
    for call in (
        lambda: count([range(1, 3), range(2, 4)], 10),
        lambda: count([1], 5.5),
        lambda: count([1], 5, mod=1e18 + 9),
    ):
        with pytest.raises(TypeError):
            call()
