import numpy
import pytest

from bench import plain_python
from bench.conftest import seconds_of
from fastnono import compat, load, solve

NAMES = ["webpbn-00016", "webpbn-00529"]


def race_accelerated(race, package, work, target):
    with compat.accelerate(package) as acceleration:

        def baseline():
            acceleration.undo()
            seconds = seconds_of(work)
            acceleration.__enter__()
            return seconds

        return race(work, baseline, target, rounds=3)


@pytest.mark.parametrize("name", NAMES)
def test_picross_solver(race, puzzles, name):
    package = pytest.importorskip("picross_solver.picross_solver")
    puzzle = load(puzzles / "survey" / f"{name}.non")

    def work():
        grid = numpy.full((puzzle.height, puzzle.width), -1)
        package.solve(puzzle.rows, puzzle.columns, grid)
        return grid

    assert (race_accelerated(race, "picross_solver", work, 1 / 10) == solve(puzzle)).all()


@pytest.mark.parametrize("name", NAMES)
def test_nonogram(race, puzzles, name):
    package = pytest.importorskip("nonogram.src.core.solveurs.dynamic_programming")
    puzzle = load(puzzles / "survey" / f"{name}.non")

    def work():
        grid = numpy.zeros((puzzle.height, puzzle.width), int)
        return package.solve(puzzle.rows, puzzle.columns, grid)[0]

    assert (race_accelerated(race, "nonogram", work, 1 / 100).clip(0) == solve(puzzle)).all()


def test_nonoblocks(race):
    def total(function):
        return sum(1 for _ in function([2, 3, 2, 3, 1, 2, 1], 36))

    found = race(
        lambda: total(compat.nonoblocks),
        lambda: seconds_of(lambda: total(plain_python.vectors)),
        1 / 10,
    )
    assert found == total(plain_python.vectors)
