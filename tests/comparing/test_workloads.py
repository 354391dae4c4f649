"""The workloads are what they say, and can be published."""

import json
import re
from pathlib import Path

import pytest

from examples import solver as example
from fastnono import Puzzle, check, dumps, is_solved, load, placements, propagate, solutions
from fastnono._bench import baselines
from fastnono._bench.answers import as_picture
from fastnono._bench.harness import call_all
from fastnono._bench.peers import Cadical
from fastnono._bench.workloads import cases_of
from fastnono._cli import main
from tests.support import ROOT, hide, random_picture


@pytest.mark.parametrize("quick", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_unique_puzzles_are_unique_by_another_solver_and_beyond_line_logic(quick, tmp_path):
    pytest.importorskip("pysat")
    cases, peer = cases_of("unique", quick=quick), Cadical()
    peer.load(1, tmp_path)
    assert len({case.items[0] for case in cases}) == (1 if quick else 10)
    for case in cases:
        [puzzle] = case.items
        [found] = call_all("check", peer.check, [peer.encode("check", puzzle)])
        assert list(map(as_picture, found)) == [as_picture(puzzle.goal)]
        assert case.is_unique
        assert not propagate(puzzle).is_complete


def test_the_unique_workload_is_the_same_on_every_run():
    [case] = cases_of("unique", quick=True)
    assert case.items[0].rows[:3] == ((2, 1, 1, 1), (1, 2, 1, 1), (2, 2, 2))


def test_numpys_masks_are_the_placements(rng):
    for _ in range(40):
        clue, length = [rng.randint(1, 3) for _ in range(rng.randint(1, 4))], rng.randint(1, 14)
        masks = [int(mask) for array in baselines.mask_arrays(clue, length) for mask in array]
        assert masks == list(placements(clue, length))


def test_export_writes_what_a_program_gets(folder, capsys):
    words = ["bench", "--quick", "--workload=unique", "--workload=colour", "--export=out"]
    for _ in range(2):
        assert main([*words, "--workload=line-solving", "--command-format=xml"]) == 0
    assert capsys.readouterr().out == ""
    assert sorted(path.name for path in Path("out").iterdir()) == ["colour-1.xml", "unique-1.xml"]
    for name in ("unique", "colour"):
        [case], exported = cases_of(name, quick=True), load(f"out/{name}-1.xml")
        assert (exported.rows, exported.columns) == (case.items[0].rows, case.items[0].columns)
        assert exported.goal is None

    assert main([*words, "--command-format=nin"]) == 2
    assert "colour is left out" in capsys.readouterr().err
    assert [path.name for path in Path("out").glob("*.nin")] == ["unique-1.nin"]
    assert main([*words, "--command-format=pbm"]) == 2
    assert main(["bench", "--quick", "--workload=line-solving", "--export=out"]) == 2


def test_export_spares_another_file(folder):
    words = ["bench", "--quick", "--workload=unique", "--export=."]
    Path("unique-1.non").write_text("mine")
    assert main(words) == 2
    assert Path("unique-1.non").read_text() == "mine"
    assert main([*words, "--force"]) == 0
    assert check(load("unique-1.non")).verdict == "unique"


@pytest.mark.slow
def test_export_beside_a_run(bench):
    found = bench(
        "--quick", "--workload=unique", "--export=out", "--peer=fastnono", field="verdict"
    )
    assert found == {"fastnono": ["unique"]}
    assert Path("out/unique-1.non").exists()


def test_listing(capsys):
    assert main(["bench", "--list"]) == 0
    assert "cadical" in capsys.readouterr().out
    assert main(["bench", "--list", "--json"]) == 0
    assert "unique" in [json.loads(one)["workload"] for one in capsys.readouterr().out.splitlines()]


def test_the_example_solver_finds_every_solution(rng):
    for _ in range(60):
        puzzle = Puzzle.from_grid(random_picture(rng, rng.randint(1, 6), rng.randint(1, 6), 1, 0.4))
        if rng.random() < 0.3:
            puzzle = Puzzle(rows=puzzle.rows, columns=rng.sample(puzzle.columns, puzzle.width))
        found = example.solutions(puzzle.rows, puzzle.columns)
        assert sorted(map(as_picture, found)) == sorted(map(as_picture, solutions(puzzle)))


@pytest.mark.slow
def test_the_manuals_example_solver_runs(bench, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs/comparing.md").read_text()
    command = re.search(r"fastnono bench (.*examples/solver.py\S*)", text)[1]
    assert set(bench(*command.split(), "--quick")["mine"]) == {"right"}


def test_the_exported_clauses_give_the_picture_back(rng):
    solvers = pytest.importorskip("pysat.solvers")
    for _ in range(30):
        picture = random_picture(rng, 6, 5, rng.choice([1, 3]))
        puzzle = Puzzle.from_grid(picture, givens=[hide(rng, row, 0.2) for row in picture])
        text = dumps(puzzle, "cnf")
        clauses = [list(map(int, line.split()[:-1])) for line in re.findall(r"(?m)^[-\d].*", text)]
        assert f" {len(clauses)}\n" in re.search(r"p cnf.*\n", text)[0]
        with solvers.Cadical153(bootstrap_with=clauses) as solver:
            assert solver.solve()
            true = set(solver.get_model())
        cells = [[0] * 6 for _ in range(5)]
        for numbers in re.findall(r"variable (\d+) row (\d+) column (\d+) color (\d+)", text):
            variable, row, column, color = map(int, numbers)
            cells[row][column] += color * (variable in true)
        assert is_solved(puzzle, cells)
