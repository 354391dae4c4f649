"""Runs that are saved, stopped, resumed and reported on."""

import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from fastnono._bench import charts
from fastnono._bench.reports import as_csv, summary
from fastnono._bench.results import Result
from fastnono._bench.runs import Planned, Run, load_run
from fastnono._cli import main
from tests.support import ROOT

RELEASED = sorted(ROOT.glob("tests/release/v*/comparison.json"))
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")


def made_up_run(done=2):
    """A run of three cases and then another workload, in which the wall time is far too long."""
    plan = [Planned("noise", f"noise/{seed}", "check") for seed in (1, 2, 3)]
    plan.append(Planned("tournament", "tournament/1", "solve"))
    verdicts = ["unique", "multiple", "multiple", "solved"]
    results = [
        Result(solver, workload, case, 1, task, "right", 9, 9, 9, 0, 0, "", 0.25, 0, verdict)
        for (workload, case, task), verdict in zip(plan[:done], verdicts, strict=False)
        for solver in ("fastnono", "mine")
    ]
    return Run({"Python": "3"}, {"timeout": 3, "programs": []}, plan, results)


def table_of(text):
    lines = [line.strip("|").split("|") for line in text.splitlines() if line.startswith("|")]
    headings, _, *rows = ([cell.strip() for cell in line] for line in lines)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def test_an_unfinished_run_says_so_in_its_tables():
    caveat, text = "Unfinished run: 2 of 4 cases were run.", summary([made_up_run()])
    assert text.startswith(caveat)
    assert [(row["solved"], row["score"], row["others"]) for row in table_of(text)] == [
        *[("2/3", "", "1 not run")] * 2,
        ("0/1", "", "1 not run"),
    ]
    assert {row["caveat"] for row in csv.DictReader(as_csv([made_up_run()]).splitlines())} == {
        caveat
    }
    assert "Unfinished" not in summary([made_up_run(4)]) + as_csv([made_up_run(4)])


def test_the_score_is_cpu_time_and_each_verdict_is_shown():
    text = summary([made_up_run(4)])
    assert table_of(text)[0]["score"] == "0.75"
    assert "1 of noise: unique (1)\n" in text
    assert "2 of noise: multiple (2, 3)\n" in text


@pytest.mark.slow
@pytest.mark.parametrize("draw", [charts._cactus, charts._scatter])
def test_an_unfinished_run_says_so_in_its_plots(draw):
    pytest.importorskip("matplotlib")
    figure = charts._figure([made_up_run()], draw)
    assert figure.get_suptitle() == "Unfinished run: 2 of 4 cases were run."
    assert list(figure.axes[0].lines[0].get_ydata()) == [0.25, 0.25]
    if draw is charts._cactus:
        assert figure.axes[0].lines[0].get_label() == "fastnono: 2 of 3\n(1 not run)"
    assert not charts._figure([made_up_run(4)], draw).get_suptitle()


def start(*words):
    command = [sys.executable, "-m", "fastnono", "bench", *words]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, start_new_session=True, **streams)


def wait_until(condition, process):
    while not condition():
        assert process.poll() is None, process.communicate()
        time.sleep(0.01)


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("number", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_is_resumed_with_its_saved_options(bench, capfd, number):
    words = ["one.nin", "none.nin", "--python=mine=mine:pauses", "--timeout=70", "--output=out"]
    Path("pause").touch()
    process = start(*words)
    wait_until(Path("paused").exists, process)
    workers = psutil.Process(process.pid).children()
    os.killpg(process.pid, getattr(signal, number))
    printed, message = process.communicate()
    if number == "SIGINT":
        assert (process.returncode, "Traceback" in message) == (130, False)
        assert "fastnono bench --output out --resume" in message
        assert printed == Path("out/comparison.md").read_text()
        assert printed.startswith("Unfinished run: 1 of 2 cases")
    for worker in psutil.wait_procs(workers, timeout=3)[1]:
        assert worker.status() == psutil.STATUS_ZOMBIE
    Path("pause").unlink()

    assert main(["bench", "--output=out", "--resume", "--timeout=3"]) == 2
    assert "another timeout: 70" in capfd.readouterr().err
    again = words if number == "SIGKILL" else ["--output=out"]
    assert bench(*again, "--resume") == {"fastnono": ["right"], "mine": ["right"]}
    saved = load_run(Path("out/comparison.json"))
    assert (len(saved.results), saved.timeout, saved.caveat()) == (4, 70, "")


@pytest.mark.slow
@posix_only
def test_ctrl_c_while_a_worker_starts_prints_no_traceback(folder):
    process = start("--quick", "--peer=fastnono")
    children = psutil.Process(process.pid).children
    wait_until(lambda: any(child.memory_info().rss > 20e6 for child in children()), process)
    os.killpg(process.pid, signal.SIGINT)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130


@pytest.mark.slow
def test_a_run_is_never_overwritten_nor_resumed_on_other_cases(bench, capfd):
    Path("set").mkdir()
    Path("one.nin").rename("set/one.nin")
    bench("set", "--peer=fastnono", "--output=out")
    saved = Path("out/comparison.json").read_text()
    Path("two.nin").rename("set/two.nin")
    assert main(["bench", "--output=out", "--resume"]) == 2
    assert "other cases" in capfd.readouterr().err
    bench("none.nin", "--peer=fastnono", "--output=out")
    assert Path("out/comparison-1.json").read_text() == saved


@pytest.mark.parametrize(
    "name", ["comparison.json", "comparison.md", "comparison.csv", "cactus.png", "scatter.pdf"]
)
def test_a_users_file_in_the_output_folder_is_spared(folder, capsys, name):
    Path(name).write_text("mine")
    assert main(["bench", "one.nin", "--peer=fastnono", "--output=."]) == 2
    assert "--force" in capsys.readouterr().err
    assert Path(name).read_text() == "mine"


@pytest.mark.slow
def test_a_run_may_be_saved_among_its_puzzles(folder):
    Path("set").mkdir()
    Path("one.nin").rename("set/one.nin")
    words = ["bench", "set", "--peer=fastnono", "--output=set"]
    assert main(words) == main([*words, "--resume"]) == main(words) == 0
    assert len(load_run(Path("set/comparison.json")).results) == 1


def test_notes_under_a_table_are_spared_unless_forced(folder, no_plots):
    made_up_run().save(folder)
    words = ["bench", "--report=.", "--output=."]
    assert main(words) == main(words) == 0
    with Path("comparison.md").open("a") as file:
        file.write("My notes.\n")
    assert main(words) == 2
    assert main([*words, "--force"]) == 0
    assert "My notes" not in Path("comparison.md").read_text()


def test_an_earlier_releases_plots_are_replaced(folder, no_plots):
    Path("comparison.csv").write_text(",".join(Result._fields[:12]) + "\n")
    Path("cactus.png").write_text("unsigned")
    assert main(["bench", "--report", str(RELEASED[0]), "--output=."]) == 0


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.parent.name)
def test_a_released_run_opens_whole(path, capsys):
    saved = json.loads(path.read_text())
    assert main(["bench", "--report", str(path), "--json"]) == 0
    opened = map(json.loads, capsys.readouterr().out.splitlines())
    for before, now in zip(saved["results"], opened, strict=True):
        assert before.items() <= now.items()
    assert saved.get("options", {}).items() <= load_run(path).options.items()
    assert main(["bench", "--report", str(path)]) == 0
    text = capsys.readouterr().out
    assert table_of(text)[0]["score"] == f"{saved['results'][0]['seconds']:.3g}"
    assert "did not record whether a run was finished" in text


def test_a_released_run_keeps_arrays_apart_and_is_not_resumed(folder, capsys):
    saved = json.loads(RELEASED[1].read_text())
    for result in saved["results"]:
        result["task"] = "enumerate"
    Path("comparison.json").write_text(json.dumps(saved))
    tasks = {result.solver: result.task for result in load_run(Path("comparison.json")).results}
    assert (tasks["fastnono"], tasks["plain Python"]) == ("enumerate-arrays", "enumerate")
    assert main(["bench", "--output=.", "--resume"]) == 2
    assert "earlier release" in capsys.readouterr().err


@pytest.mark.slow
def test_several_runs_in_one_report(folder, capsys, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.setenv("MPLBACKEND", "none such")
    Path("new").mkdir()
    made_up_run().save(Path("new"))
    words = ["bench", "--report", *map(str, RELEASED), "new/comparison.json", "--output=all"]
    assert main(words) == main(words) == 0
    printed = capsys.readouterr().out
    assert re.search(r"(?s)run \[new\]: 2 of 4.*fastnono \[v2\].*mine \[v3\]", printed)
    assert {path.suffix for path in Path("all").glob("cactus.*")} == {".png", ".svg", ".pdf"}
    assert "mathdefault" not in Path("all/scatter.svg").read_text()
    assert main(["bench", "--report", "one.nin"]) == 2


@pytest.mark.slow
def test_a_run_with_no_case_leaves_the_earlier_one_as_it_was(bench, capfd):
    bench("one.nin", "--peer=fastnono", "--output=out")
    before = {path: path.read_bytes() for path in Path("out").iterdir()}
    assert main(["bench", "absent.non", "--peer=fastnono", "--output=out"]) == 2
    assert capfd.readouterr().out == ""
    assert {path: path.read_bytes() for path in Path("out").iterdir()} == before


@pytest.mark.slow
def test_a_plot_of_several_runs_leaves_none_out():
    pytest.importorskip("matplotlib")
    runs = [load_run(ROOT / "tests/release" / name / "comparison.json") for name in ("v2", "v3")]
    runs[0].label, runs[1].label = "old", "new"
    [axes] = charts._figure(runs, charts._cactus).axes
    names = [label.partition(":")[0] for label in axes.get_legend_handles_labels()[1]]
    assert names[:3] == ["fastnono [old]", "fastnono (program) [new]", "mine [new]"]
