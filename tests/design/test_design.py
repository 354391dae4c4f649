import random

import numpy
import pytest

from fastnono import (
    Contradiction,
    InvalidInput,
    Puzzle,
    SolveTimeout,
    ambiguous_cells,
    check,
    generate,
    grade,
    make_unique,
    propagate,
)
from fastnono._model.puzzle import replaced
from tests import reference
from tests.support import hard_puzzle, random_puzzle, small_puzzle

METHODS = ["overlap", "line", "probe", "search"]


def solves(method, puzzle):
    if method == "search":
        return check(puzzle).verdict == "unique"
    return propagate(puzzle, method=method).is_complete


def test_against_brute_force(rng):
    for _ in range(500):
        rows, columns, givens = small_puzzle(rng)
        puzzle = Puzzle(rows=rows, columns=columns, givens=givens)
        found = numpy.array(reference.solutions(rows, columns, givens))
        if not len(found):
            for function in (ambiguous_cells, grade, make_unique):
                with pytest.raises(Contradiction):
                    function(puzzle)
            continue
        assert ambiguous_cells(puzzle) == set(
            map(tuple, numpy.argwhere((found != found[0]).any(0)))
        )
        by_lines = numpy.min(reference.propagate(rows, columns, givens)) >= 0
        assert (grade(puzzle).method in METHODS[:2]) == by_lines
        assert grade(puzzle).method == next((m for m in METHODS if solves(m, puzzle)), "search")
        assert len(reference.solutions(rows, columns, tuple(make_unique(puzzle).givens or ()))) == 1


def test_ambiguous_cells_among_countless_solutions():
    puzzle = Puzzle(rows=[[1]] * 20, columns=[[1]] * 20 + [[]])
    assert ambiguous_cells(puzzle) == {(row, column) for row in range(20) for column in range(20)}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("colors", [1, 2])
def test_no_given_can_be_removed(method, colors):
    for seed in range(5):
        puzzle = random_puzzle(seed, 12, colors, fill=0.25)
        unique = make_unique(puzzle, method=method)
        assert (unique.goal, unique.rows) == (puzzle.goal, puzzle.rows)
        assert solves(method, unique)
        assert check(unique).solutions == (puzzle.goal,)
        for position in numpy.argwhere(numpy.array(unique.givens or [[-1]]) >= 0):
            fewer = numpy.array(unique.givens)
            fewer[tuple(position)] = -1
            assert not solves(method, replaced(unique, givens=fewer))


@pytest.mark.parametrize("method", [None, *METHODS])
@pytest.mark.parametrize(
    ("width", "height", "fill", "colors"),
    [(15, 12, 0.4, 1), (14, 16, 0.3, 3), pytest.param(30, 30, 0.5, 1, marks=pytest.mark.slow)],
)
def test_generated_puzzles(method, width, height, fill, colors):
    puzzle = generate(width=width, height=height, fill=fill, colors=colors, method=method, seed=2)
    cells = numpy.array(puzzle.goal)
    assert (cells.shape, (cells > 0).sum()) == ((height, width), round(fill * width * height))
    assert (cells.max(), puzzle.givens) == (colors, None)
    assert check(puzzle).solutions == (puzzle.goal,)
    assert method in (None, grade(puzzle).method)


@pytest.mark.parametrize("fill", [0, 0.03, 0.2, 0.9, 1])
def test_any_fill(fill):
    assert check(generate(width=30, height=25, fill=fill, seed=1)).verdict == "unique"


def test_seeds():
    state = random.getstate()
    first, again, other = (generate(width=9, height=9, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert random.getstate() == state


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "search"}, "found no unique 2x2 puzzle"),
        ({"colors": 3}, "cannot show 3 colours"),
        ({"fill": 1.5}, "fill"),
    ],
)
def test_a_request_that_cannot_be_met(options, message):
    with pytest.raises(InvalidInput, match=message):
        generate(width=2, height=2, **options)


def test_timeouts():
    for function in (ambiguous_cells, grade, make_unique):
        with pytest.raises(SolveTimeout):
            function(hard_puzzle(), timeout=0.01)
    with pytest.raises(SolveTimeout):
        generate(width=300, height=300, fill=0.3, timeout=0.01)
