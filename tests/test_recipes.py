"""Each recipe's replacement gives what the function that it replaces does."""

import pytest

from examples import color_sets, combinations, environment, propagation
from fastnono import Encoding, Grid, generate, propagate
from tests.support import random_puzzle, run_python


@pytest.mark.parametrize("seed", range(5))
def test_both_solvers_do_line_logic_either_way(seed):
    puzzle = random_puzzle(seed, 12, fill=0.55)
    clues, expected = (puzzle.rows, puzzle.columns), propagate(puzzle)
    for clue in puzzle.rows:
        assert (combinations.slow_matrix(clue, 12) == combinations.fast_matrix(clue, 12)).all()
    for matrix in (combinations.slow_matrix, combinations.fast_matrix):
        assert Grid(combinations.solve(*clues, matrix)) == expected
    for solve_line in (propagation.slow_line, propagation.fast_line):
        assert propagation.propagate(*clues, solve_line) == Encoding().write(expected)


@pytest.mark.parametrize("seed", range(5))
def test_the_colour_solver_gives_the_same_sets(seed):
    puzzle = generate(width=9, height=8, colors=3, seed=seed)
    clues = puzzle.rows, puzzle.columns
    slow, fast = color_sets.slow_line, color_sets.fast_line
    assert color_sets.solve(*clues, slow) == color_sets.solve(*clues, fast)


def test_the_environment_gives_the_same_rewards():
    rewards = environment.play(environment.fast_clues)
    assert rewards == environment.play(environment.slow_clues)
    assert {-1, 0, 1} <= {reward for step in rewards for reward in step}


@pytest.mark.parametrize("name", ["color_sets", "combinations", "propagation", "environment"])
def test_each_runs_as_a_program(name):
    slow, fast = run_python(f"examples/{name}.py").stdout.strip().split("\n\n")
    assert slow == fast
