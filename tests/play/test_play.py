import pickle
from collections import Counter

import numpy
import pytest
from hypothesis import given

from fastnono import (
    Contradiction,
    Grid,
    Mistakes,
    Puzzle,
    SolveTimeout,
    crossed_off,
    generate,
    hint,
    is_solved,
    mistakes,
    propagate,
)
from fastnono._model.puzzle import replaced
from tests import reference
from tests.support import hard_puzzle, hide, random_picture, small_lines, small_puzzle


def test_any_valid_solution_wins():
    puzzle = Puzzle.from_grid("#../.#.")
    assert is_solved(puzzle, ".#./#..")
    assert is_solved(puzzle, "?#?/#??")
    assert not is_solved(puzzle, "#../#..")
    assert not is_solved(replaced(puzzle, givens="#??/???"), ".#./#..")


@given(small_lines())
def test_crossed_off(case):
    clue, line = case
    found = list(reference.all_starts(clue, line))
    expected = []
    for j, (size, color) in enumerate(clue):
        starts = {placement[j] for placement in found}
        expected.append(len(starts) == 1 and set(line[min(starts) :][:size]) == {color})
    assert crossed_off(clue, line) == tuple(expected)


def random_marks(rng, rows, columns, found):
    picture = rng.choice(found) if found else reference.blank(rows, columns)
    marks = [list(hide(rng, row, 0.4)) for row in picture]
    for _ in range(rng.choice([0, 1, 3])):
        rng.choice(marks)[rng.randrange(len(columns))] = rng.randint(0, 2)
    return marks


def test_mistakes_and_hints_against_brute_force(rng):
    methods = Counter()
    for _ in range(600):
        rows, columns, givens = small_puzzle(rng)
        puzzle = Puzzle(rows=rows, columns=columns, givens=givens)
        found = reference.solutions(rows, columns, givens)
        marks = random_marks(rng, rows, columns, found)
        cells = numpy.array(marks)
        known = numpy.array(givens or reference.blank(rows, columns))

        def broken(clues, lines, fixed):
            return tuple(
                i
                for i, clue in enumerate(clues)
                if not any(
                    reference.agrees(lines[i], p) for p in reference.placements(clue, fixed[i])
                )
            )

        wrong = {
            (r, c)
            for (r, c), mark in numpy.ndenumerate(cells)
            if mark >= 0 and all(grid[r][c] != mark for grid in found)
        }
        report = mistakes(puzzle, marks)
        left = [grid for grid in found if all(map(reference.agrees, marks, grid))]
        assert bool(report) == (not left)
        assert report.cells == wrong
        assert report.rows == broken(rows, cells, known)
        assert report.columns == broken(columns, cells.T, known.T)
        if not found:
            continue

        step = hint(puzzle, marks)
        methods[step and step.method] += 1
        if not left:
            assert step.method == "mistake"
            assert all(0 <= cells[at] != value for at, value in step.cells.items())
            assert not wrong or set(step.cells) <= wrong
        elif step:
            assert all(cells[at] < 0 for at in step.cells)
            assert all(grid[r][c] == v for (r, c), v in step.cells.items() for grid in left)
        else:
            assert list(map(reference.common, zip(*left, strict=True))) == list(map(tuple, marks))
    assert {None, "mistake", "given", "overlap"} <= set(methods)


def follow_hints(puzzle):
    cells, steps = numpy.full((puzzle.height, puzzle.width), -1), []
    while step := hint(puzzle, cells):
        if step.method in ("probe", "search"):
            weaker = "line" if step.method == "probe" else "probe"
            assert propagate(puzzle, cells, method=weaker) == Grid(cells)
        assert step.reason.endswith(".")
        assert step.reason.count(".") == 1
        steps.append(step)
        for position, value in step.cells.items():
            cells[position] = value
    assert Grid(cells) == puzzle.goal
    return steps


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("method", ["overlap", "line", "probe", "search"])
def test_hints_alone_finish_a_unique_puzzle(method, colors):
    puzzle = generate(width=14, height=14, fill=0.35, colors=colors, method=method, seed=1)
    assert method in {step.method for step in follow_hints(puzzle)}


def test_in_colour_a_hint_may_need_several_lines():
    step = follow_hints(Puzzle.from_grid("#./.a"))[0]
    assert (len(step.rows), len(step.columns), step.method) == (1, 1, "overlap")


def test_marks_that_are_wrong_only_together():
    puzzle = Puzzle(rows=[[1], [1]], columns=[[1], [1]])
    assert mistakes(puzzle, "#?/?.") == Mistakes((), (), frozenset(), dead_end=True)
    assert mistakes(Puzzle.from_grid(".#/#."), ".?/?#")
    assert hint(puzzle, "#?/?.").cells == {(1, 1): 1}


def test_an_impossible_puzzle_is_a_dead_end_before_any_mark():
    assert mistakes(Puzzle(rows=[[1], [1]], columns=[[1], []], goal="#./#."), "??/??").dead_end


def test_the_goal_spares_a_search_but_is_not_the_only_solution(rng):
    picture = random_picture(rng, 100, 100, fill=0.45)
    assert not mistakes(Puzzle.from_grid(picture), [hide(rng, row, 0.01) for row in picture])
    assert not mistakes(Puzzle.from_grid(".#/#."), "#?/?#")


def test_mistakes_pickled_without_dead_end():
    old = Mistakes.__new__(Mistakes)
    old.__setstate__([(), (), frozenset()])
    assert (bool(old), pickle.loads(pickle.dumps(old))) == (False, Mistakes((), (), frozenset()))


def test_an_impossible_puzzle_has_no_hint():
    with pytest.raises(Contradiction):
        hint(Puzzle(rows=[[2]], columns=[[1], []]), ["??"])


def test_an_easy_hint_needs_no_search(rng):
    picture = [*random_picture(rng, 100, 100, fill=0.45), (1,) * 100]
    assert hint(Puzzle.from_grid(picture), ["?" * 100] * 100 + ["#" + "?" * 99]).method == "overlap"


@pytest.mark.parametrize("function", [hint, mistakes])
def test_timeouts(function):
    with pytest.raises(SolveTimeout):
        function(
            replaced(hard_puzzle(), goal=None), ["#" + "?" * 99] + ["?" * 100] * 99, timeout=0.01
        )
