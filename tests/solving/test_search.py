import math
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from itertools import count, islice, product

import pytest

from fastnono import (
    Contradiction,
    Grid,
    LimitExceeded,
    Puzzle,
    SolveTimeout,
    check,
    is_solved,
    load,
    load_all,
    solutions,
    solve,
    solve_many,
)
from fastnono._base.control import Deadline
from fastnono._base.errors import BudgetSpent
from fastnono._bench import generators
from fastnono._model.grid import grid_of
from fastnono._model.puzzle import clue_colors, replaced
from fastnono._native.core import supported_levels
from fastnono._solving import solvers
from tests import reference
from tests.support import (
    SHARED,
    affordable,
    expected_verdicts,
    hard_puzzle,
    random_picture,
    random_puzzle,
    run_python,
    shared_files,
    small_puzzle,
)

VERDICTS = ["impossible", "unique", "multiple"]


@pytest.fixture(params=[False, True], ids=["calm", "restless"])
def restless(request, monkeypatch):
    """Runs a test again with a restart and a clean-up of the clauses at every conflict."""
    monkeypatch.setattr(solvers, "Solver", partial(solvers.Solver, restless=request.param))


def clues(text):
    return [[int(size) for size in clue.split(",") if size] for clue in text.split(";")]


def ones(side):
    return Puzzle(rows=[[1]] * side, columns=[[1]] * side)


@pytest.mark.parametrize(
    ("rows", "columns", "answer"),
    [
        ("2;2;2;2;5", "5;5;1;1;1", "##.../##.../##.../##.../#####"),
        ("5;2;3;2;5", "5;5;1,1,1;1,1;1,1", "#####/##.../###../##.../#####"),
        ("5;1;1;1;1", "1;1;5;1;1", "#####/..#../..#../..#../..#.."),
        ("4;2;5;2;4", "2,1;3,1;1,1,1;1,3;1,2", ".####/##.../#####/...##/####."),
        ("1;1,1;3", "1;1;1,1;1;1", "..#../#...#/.###."),
        ("2;;1;;2;;1", "1,1,1,1;1,1", "##/../#./../##/../#."),
        ("1,1,1,1;1,1", "2;;1;;2;;1", "#.#.#.#/#...#.."),
    ],
)
def test_unique_cases(rows, columns, answer):
    report = check(Puzzle(rows=clues(rows), columns=clues(columns)))
    assert (report.verdict, report.solutions) == ("unique", (Grid(answer),))
    assert report.line_solvable == (report.stats.guesses == 0) == (rows != "1;1,1;3")
    assert report.stats.lines > 0


def test_other_cases():
    two = Puzzle(rows=clues("1;1"), columns=clues("1;1;"))
    assert set(check(two).solutions) == {Grid("#../.#."), Grid(".#./#..")}
    assert check(replaced(two, givens=["#??", "???"])).verdict == "unique"
    impossible = Puzzle(rows=clues("2;"), columns=clues(";"))
    assert (check(impossible).verdict, list(solutions(impossible))) == ("impossible", [])
    with pytest.raises(Contradiction):
        solve(impossible)
    assert solve(Puzzle.from_grid("rr.b/..../b..r")) == Grid("rr.b/..../b..r")
    assert len(set(solutions(Puzzle(rows=[[1]] * 5, columns=[[1]] * 5 + [[]])))) == 120
    assert check(Puzzle(rows=[[1]] * 20, columns=[[1]] * 20 + [[]])).verdict == "multiple"


def test_small_puzzles_against_brute_force(level, restless, rng):
    verdicts = Counter()
    for _ in range(500):
        rows, columns, givens = small_puzzle(rng)
        puzzle = Puzzle(rows=rows, columns=columns, givens=givens)
        expected = sorted(reference.solutions(rows, columns, givens))
        assert sorted(map(tuple, solutions(puzzle))) == expected
        report = check(puzzle)
        assert report.verdict == VERDICTS[min(len(expected), 2)]
        assert len({tuple(grid) for grid in report.solutions} & set(expected)) == min(
            len(expected), 2
        )
        verdicts[report.verdict] += 1
    assert min(verdicts[verdict] for verdict in VERDICTS) > 20


def count_by_cases(puzzle):
    """Solutions, by line logic and plain backtracking: no learning."""
    solver = solvers.start(puzzle, solvers.known_cells(puzzle), Deadline(None))
    if not solver.propagate("line"):
        return 0
    if solver.is_complete:
        return 1
    cells = solver.cells()
    cases = [cells.replace(b"\xff", bytes([value]), 1) for value in {0, *clue_colors(puzzle)}]
    return sum(count_by_cases(replaced(puzzle, givens=grid_of(c, puzzle.width))) for c in cases)


@pytest.mark.parametrize(
    ("side", "colors", "fill"),
    [
        pytest.param(12, 1, 0.36, marks=pytest.mark.slow),
        (13, 2, 0.3),
        pytest.param(20, 4, 0.22, marks=pytest.mark.slow),
    ],
)
def test_puzzles_with_conflicts_against_backtracking(side, colors, fill, restless, rng):
    conflicts = 0
    for _ in range(40):
        rows, columns = reference.clues_of(random_picture(rng, side, side, colors, fill))
        if rng.random() < 0.4:
            i = rng.randrange(side - 1)
            columns[i], columns[i + 1] = columns[i + 1], columns[i]
        puzzle = Puzzle(rows=rows, columns=columns)
        found = list(islice(solutions(puzzle), 500))
        report = check(puzzle)
        conflicts += report.stats.conflicts
        assert report.verdict == VERDICTS[min(len(found), 2)]
        assert len(set(found)) == len(found)
        assert len(found) == 500 or len(found) == count_by_cases(puzzle)
    assert conflicts > 5


@pytest.mark.slow
def test_sparse_noise_in_many_colours(restless, rng):
    conflicts = puzzles = 0
    while puzzles < affordable(20) or conflicts <= 5:
        puzzle = Puzzle.from_grid(random_picture(rng, 28, 28, 6, fill=0.2))
        report = check(puzzle)
        conflicts, puzzles = conflicts + report.stats.conflicts, puzzles + 1
        assert len(set(report.solutions)) == 2
        assert all(is_solved(puzzle, grid) for grid in report.solutions)


@pytest.mark.slow
def test_every_4x4_puzzle(restless):
    rows = ["".join(cells) for cells in product(".#", repeat=4)]
    pictures = Counter(map(Puzzle.from_grid, product(rows, repeat=4)))
    assert len(pictures) == 58_196
    assert all(sum(1 for _ in solutions(puzzle)) == n for puzzle, n in pictures.items())
    assert sum(check(puzzle).verdict == "unique" for puzzle in pictures) == 52_362


@pytest.mark.parametrize(("width", "height"), [(40, 12), (70, 8), (8, 140), (600, 4)])
@pytest.mark.parametrize("colors", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_long_lines(width, height, colors, restless, rng):
    puzzle = Puzzle.from_grid(
        random_picture(rng, width, height, colors, fill=0.3 if width < 99 else 0.45)
    )
    report = check(puzzle)
    assert report.stats.guesses > 0
    assert len(set(report.solutions)) == 2
    assert all(
        reference.clues_of(grid) == reference.clues_of(puzzle.goal) for grid in report.solutions
    )


@pytest.mark.parametrize("side", [20, 130, 300])
def test_countless_solutions_take_few_conflicts(side):
    report = check(ones(side))
    assert report.verdict == "multiple"
    assert report.stats.conflicts < 10


@pytest.mark.slow
def test_annealing_settles_hard_noise_in_few_conflicts():
    """Without it, they take over twice as many."""
    reports = [check(generators.noise(seed, 48, 0.44)) for seed in range(1, 14)]
    assert {report.verdict for report in reports} == {"multiple"}
    assert sum(report.stats.conflicts for report in reports) < 20_000


@pytest.mark.slow
def test_probing_mode_settles_line_drawings_in_few_conflicts():
    """Without it, they take over six times as many."""
    seeds = (1, 2, 5, 6, 7, 8, 9, 10, 11, 13)
    reports = [check(generators.strokes(seed, 100, 0.33, 2)) for seed in seeds]
    assert {report.verdict for report in reports} == {"unique", "multiple"}
    assert sum(report.stats.conflicts for report in reports) < 20_000


def test_totals_that_differ_need_no_search():
    report = check(Puzzle(rows=[[1]] * 41, columns=[[1]] * 40))
    assert (report.verdict, report.stats.guesses) == ("impossible", 0)


@pytest.mark.parametrize("method", ["find", "step_past_solution"])
@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_listing_skips_nothing_after_an_error(method, error, monkeypatch):
    expected, make, failing = list(solutions(ones(4))), solvers.Solver, {1, 4, 5, 20, 40}
    calls, seen, errors = count(1), [], 0

    class Failing:
        """Fails just after a call has done its work."""

        def __init__(self, *arguments, **options):
            self.solver = make(*arguments, **options)

        def __getattr__(self, name):
            def call():
                result = getattr(self.solver, name)()
                if name == method and next(calls) in failing:
                    raise error
                return result

            return call

    monkeypatch.setattr(solvers, "Solver", Failing)
    found = solutions(ones(4))
    for _ in range(len(expected) + len(failing)):
        try:
            seen.append(next(found))
        except error:
            errors += 1
    assert (seen, errors, list(found)) == (expected, len(failing), [])


def test_listing_skips_nothing_at_ctrl_c_as_its_lock_is_released():
    @contextmanager
    def interrupted():
        yield
        raise KeyboardInterrupt

    found = solutions(ones(3))
    lock, found._lock = found._lock, interrupted()
    with pytest.raises(KeyboardInterrupt):
        next(found)
    found._lock = lock
    assert list(found) == list(solutions(ones(3)))


def test_listing_goes_on_after_the_memory_limit_is_raised(memory_limit):
    found = solutions(ones(60))
    memory_limit(1000)
    with pytest.raises(LimitExceeded):
        next(found)
    memory_limit(2**30)
    assert next(found) == next(solutions(ones(60)))


def test_listing_stays_out_of_time():
    found = solutions(ones(14), timeout=0.005)
    with pytest.raises(SolveTimeout):
        list(found)
    for _ in range(2):
        with pytest.raises(SolveTimeout):
            next(found)


def test_listing_gives_each_solution_once(restless):
    assert len(set(solutions(ones(8)))) == math.factorial(8)


@pytest.mark.slow
def test_every_level_gives_the_same_results():
    script = (
        "from fastnono import check; from tests.support import random_puzzle as p;"
        "print([check(p(s, n, c, f)) for s in range(4)"
        " for n, c, f in [(25, 1, 0.38), (35, 1, 0.5), (21, 3, 0.4)]])"
    )
    outputs = {
        run_python("-c", script, env={"FASTNONO_CPU": cpu}).stdout for cpu in supported_levels()
    }
    assert len(outputs) == 1
    assert "multiple" in outputs.pop()


def test_results_repeat():
    puzzle = random_puzzle(3, 25, fill=0.38)
    assert check(puzzle) == check(puzzle)


def test_a_timeout_is_its_own_verdict():
    report = check(hard_puzzle(), timeout=0.05)
    assert (report.verdict, report.solutions, report.line_solvable) == ("timeout", (), False)
    with pytest.raises(SolveTimeout):
        solve(hard_puzzle(), timeout=0.01)
    listing = solutions(hard_puzzle(), timeout=0.01)
    for _ in range(2):  # it must not go on to look like the end of the solutions
        with pytest.raises(SolveTimeout):
            next(listing)


def test_a_listing_counts_only_the_time_spent_searching():
    """However slow the machine, the time used is at most what passed within the two calls."""
    listing, began = solutions(ones(7), timeout=1000), time.monotonic()
    next(listing)
    paused = time.monotonic()
    time.sleep(0.1)
    resumed = time.monotonic()
    next(listing)
    within = time.monotonic() - began - (resumed - paused)
    assert 1000 - within - 0.05 <= listing._solver.seconds < 1000


@pytest.mark.slow
def test_learnt_clauses_stay_within_bounds(memory_limit):
    """Keeping them all would pass the limit, and raise LimitExceeded."""
    memory_limit(2**24)
    solver = solvers.start(random_puzzle(2, 70, fill=0.46), None, Deadline(None))
    solver.allow_conflicts(affordable(100_000))
    with pytest.raises(BudgetSpent):
        solver.find()
    assert solver.conflicts == affordable(100_000)


def test_stopping_at_any_conflict_gives_no_wrong_verdict():
    """A stopped search must never look like one that has no solution left."""
    puzzle = random_puzzle(5, 25, fill=0.37)
    conflicts = check(puzzle).stats.conflicts
    assert conflicts > 20

    def find_two(allowed):
        solver = solvers.start(puzzle, None, Deadline(None))
        solver.allow_conflicts(allowed)
        first = solver.find()
        solver.forbid_solution()
        return {first, solver.find()} - {None}

    for allowed in [*range(1, conflicts, 1 + conflicts // 50), conflicts]:
        with pytest.raises(BudgetSpent):
            find_two(allowed)
    assert len(find_two(conflicts + 1)) == 2


@pytest.mark.parametrize(("name", "width", "height", "verdict"), expected_verdicts())
def test_expected_verdicts(name, width, height, verdict):
    if verdict == "refused":
        with pytest.raises(ValueError, match="triang"):
            load(SHARED / name)
        return
    puzzle = load(SHARED / name)
    assert (puzzle.width, puzzle.height, check(puzzle).verdict) == (
        int(width),
        int(height),
        verdict,
    )


@pytest.mark.parametrize("path", shared_files("tournament/question*"))
def test_tournament_puzzles(path):
    puzzles = list(load_all(path))[::10]
    for puzzle, report in zip(puzzles, solve_many(puzzles), strict=True):
        assert is_solved(puzzle, report.solutions[0])
