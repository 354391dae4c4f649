"""What a release saved still opens, and what it offered is still offered."""

import json
import pickle
import re
import shutil
from pathlib import Path

import pytest

import fastnono
from fastnono import Encoding, Grade, Grid, Placements, Puzzle
from tests.release import pages, samples
from tests.release.pickles import stored_values
from tests.support import ROOT, needs_compiler, run_python

RELEASES = sorted(Path(__file__).parent.glob("v*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


def recorded(release, name):
    return json.loads((release / f"{name}.record").read_text())


def whole(value):
    """Everything that a value holds, which is more than equality compares."""
    if isinstance(value, Exception):
        return type(value), value.args, str(value), vars(value)
    if isinstance(value, Puzzle):
        return samples.contents(value)
    if isinstance(value, Grade):
        return value, value.sweeps, value.stars
    if isinstance(value, Encoding | Placements):
        return type(value), value.__reduce__()
    return (value, value._repr_svg_()) if isinstance(value, Grid) else (type(value), value)


@pytest.mark.parametrize("protocol", [2, 5])
def test_pickles_open_whole(release, protocol):
    path = release / f"values-{protocol}.pickle"
    opened, expected = stored_values(path), samples.values()
    assert {"Puzzle", "Grade", "Hint", "BlockRange", "a file past a limit"} <= set(opened)
    for name, value in opened.items():
        assert whole(value) == whole(expected[name]), name


@pytest.mark.slow
@pytest.mark.parametrize("protocol", [2, 5])
def test_pickles_open_before_fastnono_is_imported(release, protocol):
    path = release / f"values-{protocol}.pickle"
    script = (
        "import sys; from tests.release.pickles import stored_values;"
        "assert 'fastnono' not in sys.modules; print(*stored_values(sys.argv[1]))"
    )
    assert run_python("-c", script, path).stdout == " ".join(stored_values(path)) + "\n"


def test_saved_files_open_whole(release):
    for name, expected in recorded(release, "opened").items():
        format, number = Path(name).stem.split("-")
        written = samples.FILES[format][int(number)]
        for named in (None, format):
            puzzle = fastnono.load(release / name, format=named)
            assert puzzle == written, name
            assert samples.contents(puzzle) == expected, name
            assert puzzle.metadata.get("title") in (None, written.metadata.get("title")), name


def test_names_and_signatures_are_still_offered(release):
    offered = samples.python_interface()
    for name, released in recorded(release, "python").items():
        assert name in offered
        if released is None:
            continue
        positional = [parameter for parameter in released if parameter[1] != "KEYWORD_ONLY"]
        assert offered[name][: len(positional)] == positional, name
        assert [parameter for parameter in released if parameter not in offered[name]] == [], name
        assert all(new[2] is not None for new in offered[name] if new not in released), name


def test_flags_are_still_offered(release):
    offered = samples.command_line()
    for command, flags in recorded(release, "commands").items():
        for flag, choices in flags.items():
            assert set(choices) <= set(offered[command][flag]), (command, flag)


def test_c_functions_are_still_offered(release):
    assert recorded(release, "c").items() <= samples.c_functions().items()


@pytest.mark.slow
@needs_compiler
def test_a_module_built_with_the_released_header(release, tmp_path):
    pytest.importorskip("setuptools")
    for path in (release / "fastnono.h", ROOT / "examples" / "compiled" / "from_c.c"):
        shutil.copy(path, tmp_path)
    build = (
        "from setuptools import Extension, setup;"
        "setup(ext_modules=[Extension('from_c', ['from_c.c'], ['.'])])"
    )
    built = run_python("-c", build, "build_ext", "--inplace", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    script = "import from_c; print(from_c.count_pairs(5))"
    assert run_python("-c", script, cwd=tmp_path).stdout == "3\n"


def test_new_pickles_name_only_the_package():
    values = samples.values()
    for value in values.values():  # Dask teaches pickle to keep tracebacks
        if isinstance(value, Exception):
            value.__traceback__ = None
    assert re.findall(rb"fastnono\.[\w.]*\s\w*", pickle.dumps(values, 2)) == []


@pytest.mark.slow
@pytest.mark.skipif(not pages.has_chromium(), reason="it needs Chromium and its driver")
def test_a_new_page_finds_the_progress_that_a_released_page_stored(tmp_path):
    """The page looks as it does after the same moves, and not as it does before them."""
    pytest.importorskip("selenium")
    saved = [recorded(one, "progress") for one in RELEASES if (one / "progress.record").exists()]
    assert saved
    with pages.chromium() as browser:
        for name, storage in (entry for progress in saved for entry in progress.items()):
            pages.open_new_page(browser, tmp_path / name)
            untouched = browser.get_screenshot_as_png()
            pages.play(browser, name)
            browser.refresh()
            played = browser.get_screenshot_as_png()
            pages.reload_with(browser, storage)
            assert untouched != played, name
            assert browser.get_screenshot_as_png() == played, name
