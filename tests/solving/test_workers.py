"""Several workers on one puzzle, and the search's reasoning held against a known solution."""

import pytest

from fastnono import Contradiction, InvalidInput, check, is_solved, solve
from fastnono._base.control import Deadline
from fastnono._bench import generators
from fastnono._model.grid import cells_of
from fastnono._solving.solvers import start
from tests.support import on_every_level

HARD = {
    "drawing": lambda seed: generators.strokes(seed, 50, 0.33, 2),
    "noise": lambda seed: generators.noise(seed, 32, 0.42),
    "colour": lambda seed: generators.noise(seed, 34, 0.28, 4),
    "stripes": lambda seed: generators.stripes(24 + seed),
    "dom": lambda seed: generators.dom(5 + seed % 6),
}


@pytest.mark.parametrize("family", HARD)
def test_workers_agree_and_repeat(family):
    conflicts = 0
    for puzzle in map(HARD[family], range(8)):
        alone, together = check(puzzle), check(puzzle, workers=3)
        assert together == check(puzzle, workers=3)
        assert together.verdict == alone.verdict
        assert len(set(together.solutions)) == len(alone.solutions)
        assert all(is_solved(puzzle, grid) for grid in together.solutions)
        assert is_solved(puzzle, solve(puzzle, workers=2))
        conflicts += together.stats.conflicts
    assert conflicts > 100


@pytest.mark.parametrize("shape", [(38, 0.44), (34, 0.28, 4)])
@pytest.mark.slow
def test_the_second_worker_wins_the_same_races_on_every_level(shape):
    puzzles = [generators.noise(seed, *shape) for seed in range(6)]
    (reports,) = on_every_level(lambda: tuple(check(puzzle, workers=2) for puzzle in puzzles))
    assert reports != tuple(map(check, puzzles))


def test_workers_on_impossible_puzzles_and_out_of_time():
    puzzles = [generators.near_miss(seed, generators.noise(seed, 22, 0.4, 2)) for seed in range(30)]
    impossible = [puzzle for puzzle in puzzles if check(puzzle).verdict == "impossible"]
    assert impossible
    for puzzle in impossible:
        with pytest.raises(Contradiction):
            solve(puzzle, workers=2)
    assert check(generators.dom(40), workers=2, timeout=0.1).verdict == "timeout"
    with pytest.raises(InvalidInput, match="workers"):
        check(puzzles[0], workers=0)


@pytest.mark.parametrize("family", HARD)
def test_whatever_is_learnt_holds_in_the_known_solution(family):
    """The checked build stops at a clause or an explanation that rules it out."""
    for puzzle in map(HARD[family], range(4)):
        solver = start(puzzle, None, Deadline(None))
        solver.check_against(cells_of(puzzle.goal))
        assert solver.examine(2)[0]
