import random
import time

import pytest

from bench.conftest import note_ratio, seconds_of
from bench.workloads import random_puzzles
from fastnono import Puzzle, count_solutions, propagate, repair, solutions


def greedy(puzzle, rng):
    """Fills whichever of 40 undecided cells leaves line logic the fewest."""

    def undecided(rows):
        left = propagate(Puzzle.from_grid(rows))
        return [(r, c) for r, row in enumerate(left) for c, cell in enumerate(row) if cell < 0]

    def filled(at):
        return [
            row[: at[1]] + "#" + row[at[1] + 1 :] if r == at[0] else row
            for r, row in enumerate(rows)
        ]

    rows = str(puzzle.goal).split()
    while empty := [(r, c) for r, c in undecided(rows) if rows[r][c] == "."]:
        tried = map(filled, rng.sample(empty, min(40, len(empty))))
        rows = min(tried, key=lambda rows: str(propagate(Puzzle.from_grid(rows))).count("?"))
    return Puzzle.from_grid(rows)


def changes(puzzles, repaired):
    pairs = zip(puzzles, repaired, strict=True)
    return sum(sum(map(str.__ne__, str(a.goal), str(b.goal))) for a, b in pairs) / len(puzzles)


@pytest.mark.parametrize(("fill", "most"), [(0.3, 85), (0.4, 39), (0.5, 9)])
def test_repair_beside_greedy(fill, most):
    puzzles, began = random_puzzles(20, 30, fill), time.perf_counter()
    repaired = [repair(puzzle, seed=1) for puzzle in puzzles]
    seconds = time.perf_counter() - began
    baseline = seconds_of(lambda: [greedy(puzzle, random.Random(1)) for puzzle in puzzles])
    note_ratio(f"repair at {fill:.0%}, seconds", seconds, baseline, 1)
    note_ratio(f"repair at {fill:.0%}, cells changed", changes(puzzles, repaired), most, 1)
    assert all(propagate(puzzle).is_complete for puzzle in repaired)


def test_count_solutions_beside_iterating(race):
    puzzle = Puzzle(rows=[[1]] * 9, columns=[[1]] * 9)
    iterating = lambda: seconds_of(lambda: sum(1 for _ in solutions(puzzle)))  # noqa: E731
    assert race(lambda: count_solutions(puzzle), iterating, 0.5, rounds=3) == 362_880
