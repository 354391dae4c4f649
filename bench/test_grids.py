import statistics
from collections import deque

import numpy
import pytest

from bench.conftest import seconds_of
from bench.workloads import random_puzzles, tournament_set
from fastnono import (
    Grid,
    Puzzle,
    check,
    check_many,
    dumps,
    generate,
    hint,
    load_all,
    propagate,
    solutions,
)


def verdicts(reports):
    return {report.verdict for report in reports}


def test_check_two_workers_beside_one(race):
    work = random_puzzles(1000, 30, 0.5)
    found = race(
        lambda: verdicts(check_many(work, workers=2)),
        lambda: seconds_of(lambda: verdicts(check_many(work))),
        1 / 1.7,
    )
    assert found <= {"unique", "multiple"}


def test_check_three_colours_beside_one(race):
    colored, plain = random_puzzles(200, 30, 0.5, colors=3), random_puzzles(200, 30, 0.5)
    found = race(
        lambda: verdicts(check_many(colored, timeout=10)),
        lambda: seconds_of(lambda: verdicts(check_many(plain))),
        None,
    )
    assert found <= {"unique", "multiple"}


def test_last_solutions_beside_the_first(race):
    """The last tenth of 10! solutions."""
    listing = solutions(Puzzle(rows=[[1]] * 10, columns=[[1]] * 10))

    def tenth():
        return sum(1 for _ in zip(range(362_880), listing, strict=False))

    def first_tenth():
        seconds = seconds_of(tenth)
        deque((tenth() for _ in range(8)), 0)
        return seconds

    assert race(tenth, first_tenth, None, rounds=1) == 362_880
    assert next(listing, None) is None


def test_load_tournament_beside_int(race, tmp_path):
    path = tmp_path / "questions.txt"
    path.write_text("".join(dumps(puzzle, "tournament") for puzzle in tournament_set(1000, 1)))
    loaded = race(
        lambda: list(load_all(path)),
        lambda: seconds_of(lambda: [int(n) for n in path.read_text().replace("$", "").split()]),
        3,
    )
    assert len(loaded) == 1000


def half_done(puzzle, method):
    """Follows hints to a grid that is just over half done and whose next hint has this method."""
    cells = numpy.full((puzzle.height, puzzle.width), -1)
    while (done := (cells >= 0).mean()) < 0.6:
        step = hint(puzzle, cells)
        if done >= 0.5 and step.method == method:
            return Grid(cells)
        for position, value in step.cells.items():
            cells[position] = value
    return None


def race_hint(race, puzzle, grid):
    hints = race(
        lambda: [hint(puzzle, grid) for _ in range(100)],
        lambda: statistics.median(seconds_of(lambda: propagate(puzzle)) for _ in range(100)),
        10,
        calls=100,
    )
    return hints[0].cells.items()


@pytest.mark.parametrize("method", ["overlap", "line"])
def test_hint_beside_propagate(race, method):
    made = (generate(width=45, height=45, fill=0.6, method="line", seed=n) for n in range(1000))
    puzzle, grid = next((p, grid) for p in made if (grid := half_done(p, method)))
    assert all(puzzle.goal[position] == value for position, value in race_hint(race, puzzle, grid))


def test_generate_beside_check(race):
    work = random_puzzles(200, 30, 0.5)
    made = race(
        lambda: [generate(width=30, height=30, seed=seed) for seed in range(40)],
        lambda: seconds_of(lambda: verdicts(map(check, work))) / len(work),
        100,
        rounds=3,
        calls=40,
    )
    assert verdicts(map(check, made)) == {"unique"}
