"""fastnono bench, with solvers that misbehave in each way."""

import csv
import json
import re
import subprocess
import sys

import pytest

from fastnono import Grid, Puzzle, check, dumps, is_solved, save
from fastnono._bench.judging import Finding, judge
from fastnono._bench.outsiders import _answer_in
from fastnono._bench.workloads import WORKLOADS
from fastnono._cli import main
from tests.support import ROOT, hide, random_picture

pytestmark = pytest.mark.slow

SOLVERS = """
import os, fastnono
def right(rows, columns):
    print("chatter")
    try:
        return list(fastnono.solve(fastnono.Puzzle(rows=rows, columns=columns)))
    except fastnono.Contradiction:
        return None
def blank(rows, columns): return [[0] * len(columns)] * len(rows)
def denies(rows, columns): return None
def stops(rows, columns): return [[None] * len(columns)] * len(rows)
def raises(rows, columns): raise MemoryError
def both(rows, columns):
    return list(fastnono.check(fastnono.Puzzle(rows=rows, columns=columns)).solutions)
def first(rows, columns): return both(rows, columns)[:1]
def counts(clue, line): return fastnono.count(clue, line)
def miscounts(clue, line): return counts(clue, line) + 1
def declines(clue, line): raise NotImplementedError
seen = []
def once(rows, columns):
    seen.append(bytearray(b"x") * 100_000_000)
    return right(rows, columns) if len(seen) == 1 else None
def interrupts(rows, columns):
    if rows[0] != [2] and os.path.exists("stop"):
        os.kill(os.getppid(), 9)
    open("calls", "a").write("x")
    return right(rows, columns)
def crashes(rows, columns): return os._exit(3) if rows[0] == [2] else right(rows, columns)
"""
HANGING = """
import subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
open("child", "w").write(str(child.pid))
def solve(rows, columns): time.sleep(999)
"""


@pytest.fixture
def bench(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(SOLVERS)
    save(Puzzle.from_grid("##/#."), "a.nin")
    save(Puzzle(rows=[[1], []], columns=[[], []]), "b.nin")

    def run(*words):
        assert main(["bench", *words, "--json"]) == 0
        outcomes = {}
        for result in map(json.loads, capfd.readouterr().out.splitlines()):
            outcomes.setdefault(result["solver"], []).append(result["outcome"])
        return outcomes

    return run


def is_running(pid):
    psutil = pytest.importorskip("psutil")
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_python_functions(bench):
    expected = {
        "right": ["right", "right"],
        "blank": ["wrong", "wrong"],
        "denies": ["wrong", "right"],
        "stops": ["unsupported"] * 2,
        "raises": ["error"] * 2,
        "crashes": ["error", "right"],
        "absent": ["error"] * 2,
    }
    options = [f"--python={name}=mine:{name}" for name in expected]
    assert bench("a.nin", "b.nin", *options) == expected | {"fastnono": ["right"] * 2}


def test_a_solver_that_hangs_is_ended_with_its_children(bench, tmp_path):
    """The child starts on import, which has no time limit, so no race decides the outcome."""
    (tmp_path / "hanging.py").write_text(HANGING)
    outcomes = bench("a.nin", "b.nin", "--timeout", "0.2", "--python", "hangs=hanging:solve")
    assert outcomes["hangs"] == ["timeout"] * 2
    assert not is_running(int((tmp_path / "child").read_text()))


def test_programs(bench):
    commands = [
        f"other={sys.executable} -m fastnono solve {{xml}}",
        f"silent={sys.executable} -c pass",
        f"fixed={sys.executable} -c 'print(1, 1); print(1, 0)' {{}}",
    ]
    assert bench("a.nin", "b.nin", *(f"--command={command}" for command in commands)) == {
        "fastnono": ["right"] * 2,
        "fastnono (program)": ["right"] * 2,
        "other": ["right"] * 2,
        "silent": ["error"] * 2,
        "fixed": ["right", "wrong"],
    }


def test_every_workload_and_its_files(bench, tmp_path):
    peers = ["--peer=plain-python", "--peer=gmpy2"]
    outcomes = bench("--quick", "--output=out", *peers)
    ours = dict(zip(WORKLOADS, outcomes["fastnono"], strict=True))
    assert set(ours.values()) == {"right", "unchecked"}
    assert (ours["short-counts"], ours["long-remainders"]) == ("right", "unchecked")
    assert set(outcomes["gmpy2"]) == set(outcomes["plain Python"]) == {"right", "unsupported"}
    document = json.loads((tmp_path / "out/comparison.json").read_text())
    rows = list(csv.DictReader((tmp_path / "out/comparison.csv").read_text().splitlines()))
    assert [row["case"] for row in rows] == [result["case"] for result in document["results"]]
    assert rows[0]["processor"] == document["setting"]["processor"]


def test_listing_and_mistakes(capsys):
    assert main(["bench", "--list"]) == 0
    assert "cadical" in capsys.readouterr().out
    for option in ("--peer=nobody", "--command=nameless", "--python=a=b"):
        assert main(["bench", option]) == 2


@pytest.mark.parametrize(("kind", "good", "bad"), [("remainder", 1, 2), ("line", "#?", "#.")])
def test_a_claim_needs_a_majority_and_fastnono_wins_no_tie(kind, good, bad):
    def outcomes(*answers):
        return list(
            judge(kind, [], dict(zip(["fastnono", "a", "b"], answers, strict=False))).values()
        )

    assert outcomes(good) == ["unchecked"]
    assert outcomes(good, bad) == ["unchecked"] * 2
    assert outcomes(bad, good, good) == ["wrong", "right", "right"]
    assert outcomes(good, bad, good) == ["right", "wrong", "right"]


def test_uniqueness_is_refereed_where_line_logic_can(rng):
    outcomes = set()
    for _ in range(200):
        puzzle = Puzzle.from_grid(random_picture(rng, 7, 6, rng.choice([1, 2]), 0.4))
        report, claim = check(puzzle), Finding(1, 1)
        verdicts = judge("check", [puzzle], {"fastnono": claim, "fastnono (program)": claim})
        assert verdicts["fastnono"] == ("right" if report.line_solvable else "unchecked")
        outcomes.add(verdicts["fastnono"])
    assert len(outcomes) == 2


def test_functions_on_uniqueness_and_on_lines(bench):
    save(Puzzle.from_grid("#./.#"), "c.nin")
    assert bench("c.nin", "--task=check", "--python=both=mine:both", "--python=one=mine:first") == {
        "fastnono": ["right"],
        "both": ["right"],
        "one": ["wrong"],
    }
    expected = {"counts": ["right"], "miscounts": ["wrong"], "declines": ["unsupported"]}
    options = [f"--python={name}=mine:{name}" for name in expected]
    found = bench("--quick", "--workload=long-remainders", *options)
    assert found == expected | {"fastnono": ["right"]}


@pytest.mark.parametrize(
    ("printed", "answer"),
    [
        ("UNIQUE LINE SOLUTION:\nX.\n.X\n", [Grid("#./.#")]),
        (
            "FOUND MULTIPLE SOLUTIONS:\nX.\n.X\nALTERNATE SOLUTION\n.X\nX.\n",
            [Grid(".#/#."), Grid("#./.#")],
        ),
        ("NO SOLUTION.\n", Finding(0)),
        ("multiple\n", Finding(2)),
        ("unique line\n", Finding(1)),
    ],
)
def test_pbnsolves_verdicts(printed, answer):
    done = subprocess.CompletedProcess([], 0, printed, "")
    assert _answer_in(done, Puzzle.from_grid("#./.#"), 2) == answer


def test_each_repeat_starts_fresh_and_is_measured(bench, tmp_path):
    assert bench("a.nin", "--repeats=3", "--python=once=mine:once", "--output=out")["once"] == [
        "right"
    ]
    saved = json.loads((tmp_path / "out/comparison.json").read_text())
    ours, theirs = saved["results"]
    assert theirs["peak_bytes"] > 100e6 > ours["peak_bytes"]
    assert theirs["cpu_seconds"] > 0
    assert (saved["options"]["repeats"], saved["options"]["commands"]["once"]) == (3, "mine:once")


def test_a_run_survives_a_crash_and_is_never_overwritten(bench, tmp_path):
    words = ["a.nin", "b.nin", "--python=mine=mine:interrupts", "--output=out"]
    (tmp_path / "stop").touch()
    assert subprocess.run([sys.executable, "-m", "fastnono", "bench", *words]).returncode
    (tmp_path / "stop").unlink()
    assert main(["bench", *words, "--resume", "--timeout=3"]) == 2
    assert bench(*words, "--resume") == {"fastnono": ["right"], "mine": ["right"]}
    saved = (tmp_path / "out/comparison.json").read_text()
    assert len(json.loads(saved)["results"]) == 4
    bench("a.nin", "--peer=gmpy2", "--output=out")
    assert (tmp_path / "out/comparison-1.json").read_text() == saved


def test_reports_on_saved_runs(bench, tmp_path, capfd, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.setenv("MPLBACKEND", "none such")
    bench("a.nin", "--peer=gmpy2", "--output=new")
    old = ROOT / "tests/release/v2/comparison.json"
    assert main(["bench", "--report", str(old), "new/comparison.json", "--output=both"]) == 0
    assert re.search(r"(?s)uniqueness.*fastnono \[v2\].*first solution", capfd.readouterr().out)
    assert {path.suffix for path in (tmp_path / "both").glob("cactus.*")} == {
        ".png",
        ".svg",
        ".pdf",
    }
    assert "mathdefault" not in (tmp_path / "both/scatter.svg").read_text()
    assert main(["bench", "--report", "a.nin"]) == 2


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
