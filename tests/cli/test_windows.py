"""What differs on Windows. Most of it can be tried anywhere."""

import errno
import io
import os
import stat
import sys

import pytest

from fastnono import Puzzle, load, save
from fastnono._cli import console, main

TITLED = Puzzle.from_grid("##/#.", metadata={"title": "\u0141\u00f3d\u017a \u0416"})
only_there = pytest.mark.skipif(sys.platform != "win32", reason="this is how Windows locks files")


@pytest.fixture(autouse=True)
def as_on_windows(monkeypatch, tmp_path):
    monkeypatch.setattr(console, "ON_WINDOWS", True)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.chdir(tmp_path)
    save(TITLED, "a [1].non")


def test_patterns_are_expanded(capsys):
    save(TITLED, "b.non")
    assert main(["solve", "*.non"]) == main(["check", "a [1]*"]) == 0
    printed = capsys.readouterr().out
    assert (printed.count("a [1].non"), printed.count("b.non")) == (2, 1)
    assert main(["check", "*.xml"]) == 2


def test_a_pipe_gets_utf_8(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe := io.BytesIO(), "cp1252"))
    assert main(["render", "a [1].non"]) == 0
    assert TITLED.metadata["title"] in pipe.getvalue().decode()


def test_a_bad_name_is_no_closed_pipe():
    assert console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a|b.non"))


def test_the_null_device():
    assert main(["convert", "a [1].non", os.devnull, "--to", "non"]) == 0
    assert len(os.listdir()) == 1  # noqa: PTH208


@only_there
def test_a_file_in_use_is_left_whole(tmp_path):
    path = tmp_path / "a [1].non"
    with path.open(), pytest.raises(PermissionError, match="a .1..non"):
        save(Puzzle.from_grid("#"), path)
    path.chmod(stat.S_IREAD)
    with path.open(), pytest.raises(PermissionError):
        save(Puzzle.from_grid("#"), path)
    assert (load(path), list(tmp_path.iterdir())) == (TITLED, [path])
