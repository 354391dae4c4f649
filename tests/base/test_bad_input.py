"""Each kind of bad input gets an error that names the value and the cause."""

import pickle

import numpy
import pytest

import fastnono
from fastnono import (
    Contradiction,
    FormatError,
    Grid,
    InvalidInput,
    LimitExceeded,
    NonogramError,
    Puzzle,
    SolveTimeout,
    SparseLine,
)
from fastnono._model.puzzle import replaced
from tests.support import random_puzzle, run_python

NAMES = "count log_count placements solve_line overlap block_ranges probabilities crossed_off"
LINE_FUNCTIONS = [getattr(fastnono, name) for name in NAMES.split()]
ONE = Puzzle.from_grid(["#"])


@pytest.mark.parametrize("function", LINE_FUNCTIONS)
@pytest.mark.parametrize(
    ("clue", "line", "error", "message"),
    [
        ([2, 0, 1], 9, InvalidInput, "block 1 .* is 0"),
        ([-1], 9, InvalidInput, "block 0 .* is -1"),
        ([-(10**5000)], 9, InvalidInput, r"-2\*\*16609 or beyond"),
        ([1.5], 9, InvalidInput, "block 0 .* is 1.5"),
        ([1.5], 9, TypeError, "1.5"),
        ([True], 9, TypeError, "True"),
        ([(1, 2, 3)], 9, TypeError, "pair"),
        ([(1, 0)], 9, InvalidInput, "colour 0"),
        ([(1, 128)], 9, LimitExceeded, "127"),
        ([(1, 2**32 + 1)], 9, LimitExceeded, "127"),
        ("21", 9, TypeError, "a clue is a sequence"),
        ({1, 2}, 9, TypeError, "a clue is a sequence"),
        (3, 9, TypeError, "a clue is a sequence"),
        (range(1, 10**12), 9, LimitExceeded, "blocks"),
        ([1], -1, InvalidInput, "-1"),
        ([1], 2**64 + 5, LimitExceeded, "past the limit"),
        ([1], 5.5, TypeError, "5.5"),
        ([1], True, TypeError, "True"),
        ([1], None, TypeError, "None"),
        ([1], b"??", TypeError, "a line is"),
        ([1], "?x?", InvalidInput, "cell 1 is 'x'.* the clue lacks"),
        ([(1, 3)], "?a?", InvalidInput, "cell 1 is 'a'"),
        ([1], "? ?", InvalidInput, "cell 1 is ' '"),
        ([1], "?\u2588", InvalidInput, "cell 1"),
        ([1], [0, -2], InvalidInput, "cell 1 is -2"),
        ([1], [0, 256], LimitExceeded, "cell 1 has colour 256"),
        ([1], [0, 0.5], TypeError, "cell 1 is 0.5"),
        ([1], numpy.array([2**64 - 1], "u8"), LimitExceeded, "cell 0"),
        ([1], numpy.array([0, 1.5]), InvalidInput, "cell 1 is 1.5"),
        ([1], numpy.array([numpy.nan]), InvalidInput, "cell 0 is nan.*Encoding"),
        ([1], numpy.array([1e300]), LimitExceeded, "cell 0"),
        ([1], numpy.zeros(3, complex), TypeError, "complex128"),
        ([1], numpy.zeros((2, 2), int), InvalidInput, "one dimension"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_clues_and_lines(function, clue, line, error, message):
    with pytest.raises(error, match=message):
        function(clue, line)


@pytest.mark.parametrize("size", [2**31, 2**32 + 1, 2**64 + 1])
def test_a_huge_block_does_not_wrap(size):
    assert fastnono.count([size], 5) == fastnono.count([size] * 300, "?#???") == 0
    assert Puzzle(rows=[[size]], columns=[[1]]).rows == ((size,),)
    assert fastnono.check(Puzzle(rows=[[size]], columns=[[1]])).verdict == "impossible"


def test_a_clue_that_changes_while_it_is_read():
    class Saboteur:
        def __index__(self):
            clue.clear()
            return 1

    clue = [Saboteur(), 1, 1]
    with pytest.raises(IndexError):
        fastnono.count(clue, 9)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: fastnono.solve_masks([1], 3, 8, 0), InvalidInput, "filled is 8"),
        (lambda: fastnono.solve_masks([1], 62, 0, -1), InvalidInput, "empty is -1"),
        (lambda: fastnono.solve_masks([1], 62, 2**64, 0), InvalidInput, "62 cells"),
        (lambda: fastnono.solve_masks([1], 70, 0, -1), InvalidInput, "empty is -1"),
        (lambda: fastnono.solve_masks([1], 70, 2**70, 0), InvalidInput, "70 cells"),
        (lambda: fastnono.solve_masks([(1, 2)], 3, 0, 0), InvalidInput, "one colour"),
        (lambda: fastnono.placements([1], 5).chunks(0), InvalidInput, "not 0"),
        (lambda: fastnono.placements([1], 5).sample(-1), InvalidInput, "-1"),
        (lambda: fastnono.placements([1], 5).sample(10**15), LimitExceeded, "memory limit"),
        (lambda: fastnono.placements([1], 5)["0"], TypeError, "index"),
        (lambda: fastnono.placements([1] * 10**5, 10**6).to_array(), LimitExceeded, "memory limit"),
        (lambda: SparseLine(10**18 + 1, {}), LimitExceeded, r"10\*\*18"),
        (lambda: SparseLine(5, {5: 0}), InvalidInput, "position 5"),
        (lambda: SparseLine(5, {1: -2}), InvalidInput, "cell 1"),
        (lambda: Puzzle(rows=[], columns=[]), InvalidInput, "at least one row"),
        (lambda: Puzzle(rows=[[]] * 4097, columns=[[]]), LimitExceeded, "4096"),
        (lambda: Puzzle(rows=iter(list, None), columns=[[]]), LimitExceeded, "4096"),
        (lambda: Puzzle(rows=[[1]], columns=[[1], [1, 0, 1]]), InvalidInput, "column 1: block 1"),
        (lambda: Puzzle(rows=[1], columns=[[1]]), TypeError, "row 0: a clue is"),
        (lambda: replaced(ONE, givens=["??"]), InvalidInput, "the givens: the size is 2x1"),
        (lambda: replaced(ONE, palette={1: "<red>"}), InvalidInput, "#rrggbb"),
        (lambda: Puzzle.from_grid(["#?"]), InvalidInput, r"\(0, 1\)"),
        (lambda: Grid(["##", "#"]), InvalidInput, "row 1: it has 1 cells"),
        (lambda: Grid([3, 3]), TypeError, "row 0"),
        (lambda: Grid(numpy.zeros((2, 2, 2), int)), InvalidInput, "two dimensions"),
        (lambda: fastnono.propagate(ONE, ["x"]), InvalidInput, "'x' stands for colour 25"),
        (lambda: fastnono.solve("cat.non"), TypeError, "Puzzle"),
        (lambda: fastnono.solve(ONE, timeout=-1), InvalidInput, "timeout"),
        (lambda: fastnono.check(ONE, timeout=float("nan")), InvalidInput, "timeout"),
        (lambda: fastnono.solutions(ONE, timeout="1"), TypeError, "timeout"),
        (lambda: fastnono.check_many([], workers=0), InvalidInput, "workers"),
        (lambda: fastnono.set_memory_limit(0), InvalidInput, "memory limit"),
    ],
)
def test_other_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_search_past_the_memory_limit(memory_limit):
    memory_limit(100_000)
    assert fastnono.solve(random_puzzle(1, 40, fill=0.8)).is_complete  # no search, so no tables
    with pytest.raises(LimitExceeded, match="memory limit"):
        fastnono.solve(random_puzzle(1, 40))


@pytest.mark.parametrize(
    "error",
    [
        InvalidInput("bad"),
        FormatError("bad", file="a.non", line=3),
        LimitExceeded("big", limit=7),
        Contradiction("none", column=2),
        SolveTimeout("late"),
    ],
)
def test_errors_survive_pickling(error):
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, NonogramError)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


@pytest.mark.parametrize("name", ["FASTNONO_CPU", "FASTNONO_MEMORY_LIMIT"])
def test_a_bad_setting(name):
    done = run_python("-m", "fastnono", "solve", "examples/lighthouse.non", env={name: "lots"})
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"fastnono: {name}")
