"""Puzzles for the commands, and ways to run a command in a process of its own."""

import io
import os
import subprocess
import sys

import pytest

from fastnono import Puzzle
from tests.support import hard_puzzle

PUZZLES = {
    "easy": Puzzle.from_grid("##/#."),
    "stuck": Puzzle.from_grid("..#../#...#/.###."),
    "two": Puzzle.from_grid("#../.#."),
    "none": Puzzle(rows=[[2], []], columns=[[], []]),
    "hard": hard_puzzle(),
}


def start(*words, **options):
    return subprocess.Popen([sys.executable, "-m", "fastnono", *words], **options)


def on_a_terminal(*words, **settings):
    reader, writer = pytest.importorskip("pty", reason="there are no pseudo-terminals").openpty()
    settings = {
        **os.environ,
        "NO_COLOR": "",
        "TERM": "xterm",
        "TQDM_NCOLS": "80",
        "TQDM_NROWS": "24",
        **settings,
    }
    with start(*words, stdout=writer, stderr=writer, env=settings), io.FileIO(reader) as screen:
        os.close(writer)
        shown = b""
        try:
            while data := screen.read(4096):
                shown += data
        except OSError:  # Linux's way to say that the other end has closed
            pass
    return shown.decode()
