"""The site's reference for the command line, and its puzzle to play."""

import re
import runpy
from types import SimpleNamespace

import pytest

from fastnono import Puzzle, check
from fastnono._cli import COMMANDS, parser_of
from tests.support import ROOT

PAGE = (ROOT / "docs" / "command-line.md").read_text("utf-8")


@pytest.fixture(scope="module")
def hooks():
    pytest.importorskip("mkdocs")
    return SimpleNamespace(**runpy.run_path(str(ROOT / "docs" / "hooks.py")))


def test_the_page_lists_the_commands():
    assert dict(re.findall(r"(?m)^- `(\w+)`: (.*)$", PAGE)) == COMMANDS


def test_the_site_explains_every_option(hooks):
    page = SimpleNamespace(file=SimpleNamespace(src_uri="command-line.md"))
    _, *sections = hooks.on_page_markdown(PAGE, page).split("\n### ")
    for command, section in zip(COMMANDS, sections, strict=True):
        explained = " ".join(re.findall(r"(?m)^`(.*)`\n:   \S", section)).replace(",", " ").split()
        flags = {flag for action in parser_of(command)._actions for flag in action.option_strings}
        assert flags - set(explained) == {"-h", "--help"}


def test_a_flag_is_kept_whole(hooks):
    marked = hooks.on_page_content("<code>a --b-c</code><pre><code>--d</code></pre>")
    assert marked == '<code>a <span class="word">--b-c</span></code><pre><code>--d</code></pre>'


def test_the_puzzle_to_play_is_fair(hooks):
    assert check(Puzzle.from_grid(hooks.TEAPOT)).line_solvable
