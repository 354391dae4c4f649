"""Standard streams that are full or closed, and numbers as people type them."""

import subprocess
import sys

import pytest

from fastnono import Puzzle, save
from fastnono._cli import main
from tests.cli.running import on_a_terminal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a shell")


def shell(words):
    command = f'"{sys.executable}" -m fastnono {words}'
    return subprocess.run(command, shell=True, capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize(
    "words",
    ["count x 5 2>/dev/full", "count --bad 2>/dev/full", "--help >/dev/full", "count x 5 2>&-"],
)
def test_the_status_tells_when_nothing_can_be_said(words):
    done = shell(words)
    assert (done.returncode, done.stdout) == (2, "")


def test_generate_writes_as_it_goes():
    assert shell("generate 5x5 --count 100000000 | head -1").stdout.count("\n") == 1


def test_numbers_with_exponents(capsys):
    assert main(["count", "1", "5", "--repeat", "1e2", "--mod", "10^9+7"]) == 0
    assert main(["count", "1", "5", "--repeat", "100", "--mod", "1000000007"]) == 0
    first, second = capsys.readouterr().out.split()
    assert first == second


@pytest.mark.slow
def test_a_drawing_on_a_terminal_has_no_control_of_the_title(cli):
    save(Puzzle.from_grid("#", metadata={"title": "a\x9b2Jb"}), "a.json")
    assert "<title>a\ufffd2Jb" in on_a_terminal("render", "a.json", "--to", "svg")
