"""Long searches, with all that they learn held against a known solution.

The checker of _kernel/search/check.pxd aborts at a clause that rules that solution out. It can do
so only until the solution is found, and these puzzles take thousands of conflicts to get that far.
"""

import ctypes
from contextlib import suppress
from importlib import import_module

import pytest

from fastnono._base.control import Deadline
from fastnono._base.errors import BudgetSpent
from fastnono._bench import generators
from fastnono._model.grid import cells_of
from fastnono._native import core
from fastnono._solving.solvers import packed_clues, start
from tests.support import run_python

SITUATIONS = ["stable", "focused", "probing", "after annealing", "after forgetting", "on blocks"]


def library_of(level):
    return ctypes.CDLL(import_module(f"fastnono._native.{level}").__file__)


pytestmark = pytest.mark.skipif(
    not hasattr(library_of(core.LEVEL), "fn_clauses_checked"),
    reason="only the debug, shrunk and sanitized builds check clauses",
)


def clauses_checked(solver, puzzle, level):
    """Looks for a solution, and gives the learnt clauses that were checked in each situation."""
    counts = (ctypes.c_int64 * len(SITUATIONS)).in_dll(library_of(level), "fn_clauses_checked")
    before = list(counts)
    solver.check_against(cells_of(puzzle.goal))
    with suppress(BudgetSpent):
        assert solver.find()
    return {name: now - then for name, now, then in zip(SITUATIONS, counts, before, strict=True)}


def test_a_long_proof_about_where_blocks_lie(level):
    puzzle = generators.dom(14)
    checked = clauses_checked(start(puzzle, None, Deadline(None)), puzzle, level)
    assert min(checked["focused"], checked["on blocks"]) > 1000
    assert checked["after forgetting"] > 100


def test_a_long_search_in_every_mode():
    puzzle = generators.noise(0, 40, 0.42)
    checked = clauses_checked(start(puzzle, None, Deadline(None)), puzzle, core.LEVEL)
    assert min(checked["stable"], checked["after annealing"], checked["after forgetting"]) > 1000
    assert min(checked["focused"], checked["probing"]) > 10


@pytest.mark.parametrize("shape", [(34, 0.25, 3), (64, 0.45)])
def test_restless_searches_in_colour_and_on_lines_of_two_words(shape):
    """They take on the order encoding at once, and restart and forget at every conflict."""
    puzzle = generators.noise(0, *shape)
    clues = packed_clues(puzzle, Deadline(None))
    solver = core.Solver(clues, puzzle.width, puzzle.height, None, 600, restless=True)
    solver.allow_conflicts(40)
    checked = clauses_checked(solver, puzzle, core.LEVEL)
    assert all(checked[name] for name in ("stable", "focused", "after forgetting", "on blocks"))


def test_the_checker_stops_at_a_grid_that_is_no_solution():
    result = run_python(
        "-c",
        """if True:
        from fastnono._base.control import Deadline
        from fastnono._bench import generators
        from fastnono._solving.solvers import start
        puzzle = generators.noise(0, 40, 0.42)
        solver = start(puzzle, None, Deadline(None))
        solver.check_against(bytes(1600))
        solver.find()
        """,
    )
    assert result.returncode != 0
    assert "is_satisfied" in result.stderr
