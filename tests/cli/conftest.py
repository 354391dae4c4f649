import io
import shlex
import sys

import pytest

from fastnono import save
from fastnono._cli import main
from fastnono._model.puzzle import replaced
from tests.cli.running import PUZZLES


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in a folder that has PUZZLES, and returns its status, output and messages."""
    monkeypatch.chdir(tmp_path)
    for name, puzzle in PUZZLES.items():
        save(replaced(puzzle, goal=None), f"{name}.non")

    def run(command, stdin=""):
        if isinstance(stdin, str):
            stdin = stdin.encode()
        if isinstance(stdin, bytes):
            stdin = io.TextIOWrapper(io.BytesIO(stdin))
        monkeypatch.setattr(sys, "stdin", stdin)
        try:
            status = main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
