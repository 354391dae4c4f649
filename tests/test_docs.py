"""The examples in the docstrings, the manual and examples/ all run."""

import doctest
import inspect
import re
import shlex
import shutil
from operator import attrgetter

import pytest

import fastnono
from fastnono import capi, compat
from fastnono._cli import main
from tests.support import ROOT, needs_the_source, run_python

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
PUBLIC = {name: getattr(module, name) for module in (fastnono, compat) for name in module.__all__}
DOCUMENTED = [fastnono, capi.address, *filter(callable, PUBLIC.values())]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def failures(text, name, names):
    for package in re.findall(r">>> (?:import|from) (numba|picross_solver|distributed)", text):
        pytest.importorskip(package)
    test = doctest.DocTestParser().get_doctest(text, names, name, name, 0)
    return doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test).failed


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


@pytest.mark.parametrize("value", DOCUMENTED, ids=lambda value: value.__name__)
def test_docstrings(value):
    assert not failures(value.__doc__, value.__name__, {**PUBLIC, "address": capi.address})


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda p: p.name
)
def test_python_in_the_manual(page):
    assert not failures("\n".join(blocks(page, "pycon")), page.name, {})


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda p: p.name
)
def test_commands_in_the_manual(page, capsys):
    for example in re.split(r"(?m)^\$ fastnono ", "".join(blocks(page, "console")))[1:]:
        command, _, expected = example.partition("\n")
        main(shlex.split(command, comments=True))
        printed, message = capsys.readouterr()
        assert printed + message == expected


@needs_the_source
def test_links_in_the_manual():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"]\(([^):#]+)[#)]", page.read_text("utf-8"))
    ]
    assert links
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_the_api_page_names_everything():
    text = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in PUBLIC if not re.search(rf"`(compat\.)?{name}\b", text)] == []


def test_the_api_page_sums_up_each_name_as_its_docstring_does():
    items = re.findall(r"(?m)^- `([\w.]+)`(.*)$", (ROOT / "docs" / "api.md").read_text("utf-8"))
    assert items
    for name, rest in items:
        summary = inspect.getdoc(attrgetter(name)(fastnono)).split("\n\n")[0]
        assert rest == f": {' '.join(summary.split())}"


@pytest.mark.slow
def test_the_census():
    printed = run_python("examples/census.py", 4).stdout
    assert printed == "58196 distinct, 52362 unique, 51234 line-solvable\n"


def test_from_a_picture_to_a_book(tmp_path):
    pytest.importorskip("reportlab")
    done = run_python("examples/picture_to_puzzle.py", tmp_path / "book.pdf")
    assert done.stdout.count(": unique") == 3
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")
