"""Whole runs of fastnono bench, with solvers that misbehave in each way."""

import csv
import json
import shlex
import shutil
import sys
from pathlib import Path

import psutil
import pytest

from fastnono import Puzzle, save
from fastnono._bench import isolation
from fastnono._bench.peers import Cadical
from fastnono._bench.workloads import WORKLOADS
from fastnono._cli import main

pytestmark = pytest.mark.slow

PYTHON = shlex.quote(sys.executable)


def functions(*names):
    return [f"--python={name}=mine:{name}" for name in names]


def is_running(pid):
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
    }
    found = bench("one.nin", "none.nin", *functions(*expected))
    assert found == expected | {"fastnono": ["right"] * 2}


def test_functions_on_uniqueness_and_on_lines(bench):
    found = bench("two.nin", "--task=check", *functions("both", "first"))
    assert found == {"fastnono": ["right"], "both": ["right"], "first": ["wrong"]}
    expected = {"counts": ["right"], "miscounts": ["wrong"], "declines": ["unsupported"]}
    found = bench("--quick", "--workload=long-remainders", *functions(*expected))
    assert found == expected | {"fastnono": ["right"]}


def test_arrays_stand_against_arrays_and_integers_against_integers(bench):
    options = functions("integers", "arrays", "only_the_sum")
    found = bench("--quick", "--workload=enumeration", *options, field=None)
    assert {name: [(r["task"], r["outcome"]) for r in own] for name, own in found.items()} == {
        "fastnono": [("enumerate", "right"), ("enumerate-arrays", "right")],
        "integers": [("enumerate", "right")],
        "arrays": [("enumerate-arrays", "right")],
        "only_the_sum": [("enumerate", "wrong")],
    }


def test_programs(bench):
    commands = [
        f"other={PYTHON} -m fastnono solve {{xml}}",
        f"silent={PYTHON} -c pass",
        f"fixed={PYTHON} -c 'print(1, 1); print(1, 0)' {{}}",
        f"""word={PYTHON} -c 'print("unique")'""",
    ]
    assert bench("one.nin", "none.nin", *(f"--command={command}" for command in commands)) == {
        "fastnono": ["right"] * 2,
        "fastnono (program)": ["right"] * 2,
        "other": ["right"] * 2,
        "silent": ["error"] * 2,
        "fixed": ["right", "wrong"],
        "word": ["error"] * 2,
    }


def test_saying_multiple_earns_nothing_on_unique_puzzles(bench):
    command = f"""--command=echo={PYTHON} -c 'import sys; print("multiple", sys.argv[1])'"""
    words = ["--quick", "--workload=unique", "--workload=dom", "none.nin", "two.nin"]
    found = bench(*words, "--task=check", command, field=None)
    assert [(one["verdict"], one["outcome"]) for one in found["echo"]] == [
        ("impossible", "wrong"),
        ("multiple", "right"),
        *[("unique", "wrong")] * 2,
    ]
    assert {one["outcome"] for one in found["fastnono (program)"]} == {"right"}


@pytest.mark.skipif(not shutil.which("cadical"), reason="it needs Debian's cadical")
@pytest.mark.parametrize("task", ["solve", "check"])
def test_a_sat_solver_as_a_program(bench, task):
    save(Puzzle.from_grid("#a./.a#/b..", givens="#??/???/???"), "colour.json")
    files = ["one.nin", "none.nin", "two.nin", "colour.json"]
    found = bench(*files, f"--task={task}", "--command=cadical=cadical {cnf}")
    assert found["cadical"] == ["right"] * 4


@pytest.mark.parametrize("peer", ["cadical", "kissat", "cp-sat"])
def test_the_sat_peers(bench, peer):
    pytest.importorskip("ortools" if peer == "cp-sat" else "pysat")
    found = bench("one.nin", "none.nin", "two.nin", "--task=check", f"--peer={peer}")
    assert list(found.values()) == [["right"] * 3] * 2


def test_picross_solver(bench):
    pytest.importorskip("picross_solver")
    found = bench("one.nin", "--quick", "--workload=line-solving", "--peer=picross-solver")
    assert list(found.values()) == [["right"] * 2] * 2


def test_the_limit_is_on_cpu_time(bench):
    program = f"--command=program={PYTHON} -c 'while True: pass'"
    options = functions("waits", "spins", "delegates")
    found = bench("one.nin", "--timeout=0.4", program, *options, field=None)
    [waited] = found["waits"]
    assert waited["outcome"] == "right"
    assert waited["seconds"] > 0.4 > waited["cpu_seconds"]
    for [result] in (found[name] for name in ("spins", "delegates", "program")):
        assert (result["outcome"], result["note"]) == ("timeout", "")
        assert result["cpu_seconds"] > 0.39


def test_a_solver_that_hangs_is_ended_by_the_clock_with_its_children(bench):
    [result] = bench("one.nin", "--timeout=0.2", *functions("hangs"), field=None)["hangs"]
    assert result["outcome"] == "timeout"
    assert "3 s on the clock" in result["note"]
    assert not is_running(int(Path("child").read_text()))


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--python=x=absent.py:solve", "absent.py"),
        ("--python=x=absent:solve", "No module named"),
        ("--python=x=mine:absent", "no function absent"),
        ("--python=x=mine:seen", "no function seen"),
        ("--python=x=broken:solve", "SyntaxError"),
        ("--command=x=./absent {}", "absent"),
        (f"--command=x={PYTHON} absent.py {{}}", "absent.py"),
    ],
)
def test_a_solver_that_cannot_be_loaded_stops_the_run(folder, capfd, option, cause):
    Path("broken.py").write_text("def")
    assert main(["bench", option, "--output=out"]) == 2
    printed, message = capfd.readouterr()
    assert "cannot load the solver 'x'" in message
    assert cause in message
    assert (printed, Path("out").exists()) == ("", False)


def test_a_peer_that_cannot_be_loaded_stops_the_run(folder, monkeypatch, capsys):
    monkeypatch.setattr(Cadical, "package", "not-installed")
    assert main(["bench", "one.nin", "--peer=cadical"]) == 2
    assert "pip install not-installed" in capsys.readouterr().err


def test_mistaken_options():
    for option in ("--peer=nobody", "--command=nameless", "--python=a=b", "--command=a=b {pbm}"):
        assert main(["bench", option]) == 2


def test_every_workload_and_its_files(bench):
    found = bench("--quick", "--output=out", "--peer=plain-python", "--peer=numpy", "--peer=gmpy2")
    document = json.loads(Path("out/comparison.json").read_text())
    ours = {r["workload"]: r["outcome"] for r in document["results"] if r["solver"] == "fastnono"}
    assert list(ours) == list(WORKLOADS)
    assert set(ours.values()) == {"right", "unchecked"}
    assert (ours["short-counts"], ours["long-remainders"]) == ("right", "unchecked")
    for peer in ("gmpy2", "plain Python", "NumPy"):
        assert set(found[peer]) == {"right", "unsupported"}
    assert all(r["peak_bytes"] for r in document["results"] if r["solver"] == "fastnono")
    rows = list(csv.DictReader(Path("out/comparison.csv").read_text().splitlines()))
    assert [row["case"] for row in rows] == [result["case"] for result in document["results"]]
    assert rows[0]["processor"] == document["setting"]["processor"]


def test_each_repeat_starts_fresh_and_is_measured(bench):
    assert bench("one.nin", "--repeats=3", *functions("once"), "--output=out")["once"] == ["right"]
    saved = json.loads(Path("out/comparison.json").read_text())
    ours, theirs = saved["results"]
    assert theirs["peak_bytes"] > 100e6 > ours["peak_bytes"]
    assert theirs["cpu_seconds"] > 0
    assert (saved["options"]["repeats"], saved["options"]["commands"]["once"]) == (3, "mine:once")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")
def test_an_orphan_is_timed_and_ended_with_its_solver(bench):
    [result] = bench("one.nin", *functions("disowns"), field=None)["disowns"]
    assert (result["outcome"], result["cpu_seconds"] > 0.25) == ("right", True)
    assert not is_running(int(Path("child").read_text()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")
def test_what_a_slow_trial_run_leaves_behind_is_not_timed(bench):
    Path("wrapper").write_text(
        f"if [ ! -e tried ]; then touch tried; {PYTHON} -c 'while True: pass'; fi\n"
        "sleep 1; echo '##'; echo '#.'\n"
    )
    Path("first").write_text("[ -e loaded ] && exec sh wrapper; touch loaded\n")
    found = bench("one.nin", "--timeout=0.3", "--command=slow=sh first", field=None)
    assert (found["slow"][0]["outcome"], found["slow"][0]["cpu_seconds"] < 0.1) == ("right", True)


def test_a_solver_that_takes_too_much_memory_loses_its_case(bench, monkeypatch):
    monkeypatch.setattr(isolation, "memory_cap", lambda: 150e6)
    found = bench("one.nin", *functions("hoards"), field="note")
    assert found == {"fastnono": [""], "hoards": ["it took more than half of the machine's memory"]}
