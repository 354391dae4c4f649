import numpy
import pytest

from fastnono import InvalidInput, compat, generate
from tests import reference
from tests.support import random_line, random_puzzle, run_python


@pytest.fixture
def picross():
    return pytest.importorskip("picross_solver.picross_solver")


@pytest.fixture
def nonogram():
    return pytest.importorskip("nonogram.src.core.solveurs.dynamic_programming")


def test_nonoblocks():
    vectors = list(compat.nonoblocks([2, 3, 2, 3], 15))
    starts = reference.all_starts([(2, 1), (3, 1)] * 2, [-1] * 15)
    assert vectors == [list(zip(some, [2, 3, 2, 3], strict=True)) for some in starts]
    assert compat.pblock(vectors[1], 15) == "|A|A|_|B|B|B|_|C|C|_|_|D|D|D|_|"
    assert list(compat.nonoblocks([], 5)) == list(compat.nonoblocks([0], 5)) == [[(0, 0)]]
    assert compat.pblock([(0, 0)], 2) == "|_|_|"
    assert next(compat.nonoblocks([1, 1], 10**6)) == [(0, 1), (2, 1)]


def test_blocks_that_do_not_fit_fail_on_the_first_iteration():
    vectors = compat.nonoblocks([2, 3], 5)
    with pytest.raises(AssertionError, match="not fit"):
        next(vectors)


def test_picross_solver_gives_the_same_answers(picross):
    def answer(puzzle):
        grid = numpy.full((puzzle.height, puzzle.width), -1)
        return picross.solve(puzzle.rows, puzzle.columns, grid), grid.tolist()

    puzzles = [generate(width=12, height=9, seed=seed) for seed in range(20)]
    puzzles += [random_puzzle(seed, 8) for seed in range(20)]
    expected = list(map(answer, puzzles))
    with compat.accelerate("picross_solver"):
        assert list(map(answer, puzzles)) == expected


def test_the_picross_seam_on_a_strided_view(picross):
    grid = numpy.full((4, 2), -1)
    with compat.accelerate("picross-solver"):
        assert picross._push_solve(numpy.array([3, 0]), grid[:, 1]) == [1, 2]
        assert picross._push_solve([1], grid[:, 1]) == [-1]
    assert grid.T.tolist() == [[-1] * 4, [-1, 1, 1, -1]]


def test_nonogram_gives_the_same_answers(nonogram, rng):
    def grids():
        return numpy.array(
            [nonogram.solve(p.rows, p.columns, numpy.zeros((9, 9), int))[0] for p in puzzles]
        )

    def verdicts():
        impossible = nonogram.is_solvable([[2], []], [[], [1]], numpy.zeros((2, 2), int))[0]
        return [impossible, *(bool(nonogram.T(*line)) for line in lines)]

    puzzles = [random_puzzle(seed, 9) for seed in range(30)]
    lines = [random_line(rng, 12, faults=2) for _ in range(200)]
    lines = [([n for n, _ in clue], numpy.array([-1, 1, 0])[list(line)]) for clue, line in lines]
    own_grids, own_verdicts = grids(), verdicts()
    with compat.accelerate("nonogram"):
        assert verdicts() == own_verdicts
        # The package sometimes stops before line logic is exhausted, so it may know fewer cells.
        assert (grids() * abs(own_grids) == own_grids).all()
    assert own_grids.all(axis=(1, 2)).sum() > 5


def test_patching_nests_and_is_undone(picross):
    original = picross._push_solve
    with compat.accelerate("picross_solver"):
        with pytest.raises(KeyError), compat.accelerate("picross_solver"):
            raise KeyError
        assert picross._push_solve is not original
    assert picross._push_solve is original


@pytest.mark.parametrize(
    "seam", [None, lambda rule, arr, more: [], lambda rule, arr: True, lambda rule, arr: []]
)
def test_a_changed_seam_is_refused(picross, monkeypatch, seam):
    monkeypatch.setattr(picross, "_push_solve", seam)
    with pytest.raises(InvalidInput, match="picross_solver, which has changed"):
        compat.accelerate("picross_solver")
    assert picross._push_solve is seam


def test_running_a_script(picross, nonogram, tmp_path):
    (tmp_path / "beside.py").write_text("from picross_solver.picross_solver import _push_solve")
    (tmp_path / "script.py").write_text(
        f"import sys, beside\nfrom {nonogram.__name__} import T\n"
        "print(__name__, *sys.argv[1:], beside._push_solve.__module__[:8], T.__module__[:8])\n"
        "sys.exit(7)"
    )
    done = run_python("-m", "fastnono.compat", tmp_path / "script.py", "--flag")
    assert (done.returncode, done.stdout) == (7, "__main__ --flag fastnono fastnono\n")
    assert run_python("-m", "fastnono.compat", tmp_path / "absent.py").returncode == 2
