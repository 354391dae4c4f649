"""fastnono bench, with solvers that misbehave in each way."""

import csv
import json
import sys

import pytest

from fastnono import Puzzle, save
from fastnono._bench.workloads import WORKLOADS
from fastnono._cli import main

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
    outcomes = bench("--quick", "--repeats=2", "--output=out", *peers)
    assert outcomes["fastnono"] == ["right"] * len(WORKLOADS)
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
