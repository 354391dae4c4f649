import json
import shutil
from pathlib import Path

import pytest

from fastnono import Puzzle, save
from fastnono._cli import bench_files, main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Works in a folder with mine.py, and puzzles that have one solution, none and two."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).with_name("solvers.py"), "mine.py")
    save(Puzzle.from_grid("##/#."), "one.nin")
    save(Puzzle(rows=[[1], []], columns=[[], []]), "none.nin")
    save(Puzzle.from_grid("#./.#"), "two.nin")
    return tmp_path


@pytest.fixture
def no_plots(monkeypatch):
    monkeypatch.setattr(bench_files, "draw_charts", lambda folder, runs: None)


@pytest.fixture
def bench(folder, capfd, no_plots):
    """Runs the command, and returns each solver's values of one field."""

    def run(*words, field="outcome"):
        capfd.readouterr()
        assert main(["bench", *words, "--json"]) == 0
        found = {}
        for result in map(json.loads, capfd.readouterr().out.splitlines()):
            found.setdefault(result["solver"], []).append(result[field] if field else result)
        return found

    return run
