"""Reading what programs print. The texts imitate those of pbnsolve and of SAT solvers."""

import signal

import pytest

from fastnono import Puzzle
from fastnono._bench.answers import Claim, as_picture
from fastnono._bench.printouts import Printout, claim_in, true_variables
from fastnono._bench.tasks import GaveUp, NoAnswer, OutOfTime

PUZZLE = Puzzle.from_grid("#./.#")
LEFT, RIGHT = as_picture("#./.#"), as_picture(".#/#.")
SOLVE, CHECK = 1, 2
STATISTICS = """Cells Solved: 4 of 4
Lines in Puzzle: 4
Lines Processed: 12 (300%)
Exhaustive Search: 0 cells in 0 passes
Contradiction Testing: 3 tests, 1 found
Backtracking: 2 probes, 1 guesses, 1 backtracks
Probe Sequences: 1
  Found Contradiction: 1 (1 adj, 0 2-neigh)
  Found Solution:      0 (0 adj, 0 2-neigh)
Processing Time: 0.000000 sec
"""
OTHER_STATISTICS = "timeout = 10\n7 contradictions, 12 unique lines, multiple threads\n"


def read(output, wanted, status=0, errors=""):
    return claim_in(Printout(status, output, errors), PUZZLE, wanted)


@pytest.mark.parametrize("statistics", ["", STATISTICS, OTHER_STATISTICS])
@pytest.mark.parametrize(
    ("printed", "wanted", "claim"),
    [
        ("UNIQUE LINE SOLUTION:\nX.\n.X\n", CHECK, Claim(1, (LEFT,))),
        ("UNIQUE DEPTH-2 SOLUTION:\nX.\n.X\n", SOLVE, Claim(1, (LEFT,))),
        ("STOPPED WITH SOLUTION:\nX.\n.X\n", SOLVE, Claim(1, (LEFT,))),
        (
            "FOUND MULTIPLE SOLUTIONS:\nX.\n.X\nALTERNATE SOLUTION\n.X\nX.\n",
            CHECK,
            Claim(2, (RIGHT, LEFT)),
        ),
        ("Multiple solutions: 2\nX.\n.X\n", CHECK, Claim(2, (LEFT,))),
        ("1 0\n0 1\n", CHECK, Claim(1, (LEFT,))),
        ("??\n??\nX.\n.X\n", CHECK, Claim(1, (LEFT,))),
        ("NO SOLUTION.\n", SOLVE, Claim(0)),
        ("X?\n??\nno solution\n", CHECK, Claim(0)),
        ("contradition\n", CHECK, Claim(0)),
        ("multiple\n", CHECK, Claim(2)),
        ("The solution is not unique.\n", CHECK, Claim(2)),
        ("unique\n", CHECK, Claim(1)),
        ("unique line\n", CHECK, Claim(1)),
        ("{}: unique; line logic suffices\n", CHECK, Claim(1)),
    ],
)
def test_verdicts(printed, statistics, wanted, claim):
    assert read(printed + statistics, wanted) == claim


@pytest.mark.parametrize(
    "printed", ["unique", "multiple", "solvable", "UNIQUE SOLUTION:", "s SATISFIABLE", STATISTICS]
)
def test_a_solution_needs_a_picture(printed):
    with pytest.raises(NoAnswer, match="no picture"):
        read(printed, SOLVE)


@pytest.mark.parametrize("wanted", [SOLVE, CHECK])
@pytest.mark.parametrize(
    ("errors", "status"),
    [
        ("usage: solver [-u] FILE\n  -u  say whether it is unique\n  -t  timeout", 2),
        ("Usage: solver FILE\nIt prints unique, multiple or impossible.", 1),
        ("Usage: solver FILE\nIt prints no solution if there is none.", 0),
        ("expected a unique solution", 2),
        ("unknown option --unique", 1),
        ("Traceback (most recent call last):\nValueError: impossible", 1),
        ("unique", -11),
        ("unique", 139),
    ],
)
def test_a_failure_is_no_verdict(errors, status, wanted):
    with pytest.raises(NoAnswer, match=f"status {status}"):
        read("", wanted, status, errors)


@pytest.mark.parametrize("status", [1, -11])
def test_a_program_that_fails_after_one_solution_has_not_ruled_out_another(status):
    assert read("X.\n.X\n", SOLVE, status) == Claim(1, (LEFT,))
    with pytest.raises(NoAnswer):
        read("X.\n.X\n", CHECK, status)


@pytest.mark.parametrize("wanted", [SOLVE, CHECK])
@pytest.mark.parametrize(
    ("output", "status", "errors"),
    [
        ("", 1, "CPU time limit exceeded"),
        (STATISTICS, 152, "CPU time limit exceeded (core dumped)"),
        ("", 1, "time limit exceeded: 10 s"),
        ("timeout\n", 0, ""),
        ("s UNKNOWN\n", 0, ""),
        ("c UNKNOWN\n", 0, ""),
        *([("", -signal.SIGXCPU, "")] if hasattr(signal, "SIGXCPU") else []),
    ],
)
def test_a_programs_own_time_limit_is_a_timeout(output, status, errors, wanted):
    with pytest.raises(OutOfTime):
        read(output, wanted, status, errors)


@pytest.mark.parametrize(
    "printed", ["STALLED WITH PARTIAL SOLUTION:\n??\n??\n", "STOPPED WITH SOLUTION:\nX.\n.X\n"]
)
def test_stopping_early_is_no_verdict(printed):
    with pytest.raises(GaveUp):
        read(printed + STATISTICS, CHECK)


def test_a_sat_solvers_lines():
    found = Printout(10, "c unsat cores: none\ns SATISFIABLE\nv 1 -2\nv 3 -4 0\nc v 9\n")
    assert true_variables(found) - {0} == {1, 3}
    assert read("c multiple\ns UNSATISFIABLE\n", CHECK, 20) == Claim(0)


@pytest.mark.parametrize(
    ("printed", "solutions"),
    [
        ("Using a timeout of 60 s\nUNIQUE", 1),
        ("timeout = none\nmultiple", 2),
        ("unique: false", 2),
        ('{"unique": false}', 2),
        ("Multiple solutions: no", 1),
        ("The puzzle is not ambiguous.", 1),
    ],
)
def test_a_setting_or_a_denial_is_not_taken_at_its_word(printed, solutions):
    assert read(f"X.\n.X\n{printed}\n", CHECK) == Claim(solutions, (LEFT,))


def test_a_timeout_that_names_its_length_is_one():
    with pytest.raises(OutOfTime):
        read("timeout of 60 s exceeded\n", CHECK)


@pytest.mark.parametrize(
    ("errors", "status"),
    [
        ("thread 'main' panicked at src/main.rs:7:5:\nimpossible state", 101),
        ('Exception in thread "main" java.lang.IllegalStateException: Contradiction', 1),
        ("It is impossible to open the file", 1),
    ],
)
def test_a_crash_does_not_prove_a_puzzle_impossible(errors, status):
    with pytest.raises(NoAnswer):
        read("", SOLVE, status, errors)


def test_a_rule_as_wide_as_the_picture_is_no_row():
    assert read("X.\n.X\n--\n.X\nX.\n--\n", CHECK) == Claim(2, (RIGHT, LEFT))
    for picture in ("X-\n--\n", "XX\n--\n", "--\n--\n"):
        puzzle = Puzzle.from_grid(picture.replace("X", "#").replace("-", "."))
        assert claim_in(Printout(0, picture), puzzle, SOLVE) == Claim(1, (as_picture(puzzle.goal),))
