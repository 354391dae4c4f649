from collections import deque
from itertools import groupby, starmap

import numpy
import pytest

from bench.conftest import seconds_of
from bench.workloads import random_lines, random_puzzles
from examples import color_sets, combinations, environment, propagation
from fastnono import (
    Encoding,
    Grid,
    capi,
    clue_of,
    clues_of,
    compat,
    generate,
    probabilities,
    solve,
    solve_line,
    solve_sets,
)
from fastnono._bench import baselines

SIDES = [30, 45]


def race_accelerated(race, package, work, target):
    with compat.accelerate(package) as acceleration:

        def baseline():
            acceleration.undo()
            seconds = seconds_of(work)
            acceleration.__enter__()
            return seconds

        return race(work, baseline, target, rounds=3)


@pytest.mark.parametrize("side", SIDES)
def test_picross_solver(race, side):
    package = pytest.importorskip("picross_solver.picross_solver")
    puzzle = generate(width=side, height=side, fill=0.6, method="line", seed=1)

    def work():
        grid = numpy.full((puzzle.height, puzzle.width), -1)
        package.solve(puzzle.rows, puzzle.columns, grid)
        return grid

    assert (race_accelerated(race, "picross_solver", work, 1 / 10) == solve(puzzle)).all()


@pytest.mark.parametrize("side", SIDES)
def test_nonogram(race, side):
    package = pytest.importorskip("nonogram.src.core.solveurs.dynamic_programming")
    puzzle = generate(width=side, height=side, fill=0.6, method="line", seed=1)

    def work():
        grid = numpy.zeros((puzzle.height, puzzle.width), int)
        return package.solve(puzzle.rows, puzzle.columns, grid)[0]

    assert (race_accelerated(race, "nonogram", work, 1 / 100).clip(0) == solve(puzzle)).all()


def test_nonoblocks(race):
    def total(function):
        return sum(1 for _ in function([2, 3, 2, 3, 1, 2, 1], 36))

    found = race(
        lambda: total(compat.nonoblocks),
        lambda: seconds_of(lambda: total(baselines.vectors)),
        1 / 10,
    )
    assert found == total(baselines.vectors)


def test_encoding_on_lists_beside_strings(race):
    cases = random_lines(5000, 25, 0.25) * 10
    lists = [(clue, [{"#": True, ".": False}.get(c) for c in line]) for clue, line in cases]
    solved = race(
        lambda: deque(starmap(Encoding().solve_line, lists), 1),
        lambda: seconds_of(lambda: deque(starmap(solve_line, cases), 1)),
        2,
    )
    assert Encoding().read(list(solved)) == Grid([solve_line(*cases[-1])])


def test_solve_sets_beside_solve_line(race):
    rng, cases, sets = numpy.random.default_rng(1), [], []
    for picture in rng.choice(4, (20_000, 25), p=[0.4, 0.2, 0.2, 0.2]):
        cells = numpy.where(rng.random(25) < 0.25, picture, -1).tolist()
        cases.append((clue_of(picture), cells))
        sets.append((clue_of(picture), [15 if cell < 0 else 1 << cell for cell in cells]))
    [solved] = race(
        lambda: deque(starmap(solve_sets, sets), 1),
        lambda: seconds_of(lambda: deque(starmap(solve_line, cases), 1)),
        2,
    )
    assert [{1: 0, 2: 1, 4: 2, 8: 3}.get(one, -1) for one in solved] == list(solve_line(*cases[-1]))


@pytest.mark.parametrize("choice", [{"color": 1}, {"block": 2000}], ids=["color", "block"])
def test_probabilities_of_one_beside_all(race, choice):
    [(clue, line)] = random_lines(1, 20_000, 0.01)
    shares = race(
        lambda: probabilities(clue, line, **choice),
        lambda: seconds_of(lambda: probabilities(clue, line)),
        1.2,
    )
    assert shares.sum() == pytest.approx(clue[2000] if "block" in choice else sum(clue))


def test_clues_of_beside_groupby(race):
    pictures = numpy.random.default_rng(1).integers(2, size=(10_000, 15, 15), dtype="u1")

    def by_groupby():
        sides = pictures.tolist() + pictures.transpose(0, 2, 1).tolist()
        return [[[len(list(r)) for c, r in groupby(line) if c] for line in s] for s in sides]

    rows, _ = race(lambda: clues_of(pictures), lambda: seconds_of(by_groupby), 0.01, rounds=3)
    assert rows.sum() == pictures.sum()


def test_solve_from_numba_beside_python(race):
    numba, solve_grid = pytest.importorskip("numba"), capi.fastnono_solve
    puzzles = random_puzzles(500, 15, 0.5)
    tables = numpy.concatenate(clues_of([puzzle.goal for puzzle in puzzles]), axis=1)
    first = numpy.arange(0, 31 * 8, 8, dtype=numpy.int32)

    @numba.njit(nogil=True)
    def solve_all(tables, first):
        grids = numpy.full((len(tables), 15, 15), -1, numpy.int8)
        for i in range(len(tables)):
            solve_grid(15, 15, first.ctypes, tables[i].ctypes, 0, grids[i].ctypes, 1, 0.0, 0)
        return grids

    grids = race(
        lambda: solve_all(tables, first), lambda: seconds_of(lambda: list(map(solve, puzzles))), 1
    )
    assert list(map(Grid, grids)) == list(map(solve, puzzles))


def recipe_calls(name):
    """Returns the slow function, its replacement, and the calls that the program makes."""
    (puzzle,), calls = random_puzzles(1, 20, 0.6), []
    if name == "environment":
        boards = numpy.random.default_rng(1).random((40, 64, 8, 8)) < 0.3
        return environment.slow_clues, environment.fast_clues, [(batch,) for batch in boards]
    if name == "color_sets":
        puzzle = generate(width=20, height=20, colors=3, seed=1)
    slow, fast, run = {
        "color_sets": (color_sets.slow_line, color_sets.fast_line, color_sets.solve),
        "combinations": (combinations.slow_matrix, combinations.fast_matrix, combinations.solve),
        "propagation": (propagation.slow_line, propagation.fast_line, propagation.propagate),
    }[name]
    run(puzzle.rows, puzzle.columns, lambda *call: calls.append(call) or fast(*call))
    return slow, fast, calls


@pytest.mark.parametrize("name", ["color_sets", "combinations", "propagation", "environment"])
def test_recipe(race, name):
    slow, fast, calls = recipe_calls(name)
    results = race(
        lambda: list(starmap(fast, calls)),
        lambda: seconds_of(lambda: list(starmap(slow, calls))),
        0.05,
    )
    numpy.testing.assert_equal(results, list(starmap(slow, calls)))
