"""What a release saved still opens, and what it offered is still offered."""

import json
import pickle
import re
import shutil
from pathlib import Path

import pytest

import fastnono
from fastnono import Grid, Puzzle
from tests.release import samples
from tests.support import ROOT, needs_compiler, run_python

RELEASE = Path(__file__).with_name("v1")


def recorded(name):
    return json.loads((RELEASE / f"{name}.record").read_text())


def whole(value):
    """More than equality compares."""
    if isinstance(value, Exception):
        return type(value), value.args, str(value), vars(value)
    if isinstance(value, Puzzle):
        return samples.contents(value)
    return (value, value._repr_svg_()) if isinstance(value, Grid) else (type(value), value)


@pytest.mark.parametrize("protocol", [2, 5])
def test_pickles_open_whole(protocol):
    path = RELEASE / f"values-{protocol}.pickle"
    opened, expected = pickle.loads(path.read_bytes()), samples.values()
    assert set(opened.pop("functions")) <= set(expected.pop("functions"))
    assert {name: whole(value) for name, value in opened.items()} == {
        name: whole(value) for name, value in expected.items()
    }
    script = "import pickle, sys; print(len(pickle.load(open(sys.argv[1], 'rb'))))"
    assert run_python("-c", script, path).stdout == f"{len(opened) + 1}\n"


@pytest.mark.parametrize(("name", "expected"), recorded("opened").items())
def test_saved_files_open_whole(name, expected):
    format, number = Path(name).stem.split("-")
    for named in (None, format):
        puzzle = fastnono.load(RELEASE / name, format=named)
        assert puzzle == samples.FILES[format][int(number)]
        assert samples.contents(puzzle) == expected


def test_names_and_signatures_are_still_offered():
    offered = samples.python_interface()
    for name, released in recorded("python").items():
        assert name in offered
        if released is None:
            continue
        positional = [parameter for parameter in released if parameter[1] != "KEYWORD_ONLY"]
        assert offered[name][: len(positional)] == positional, name
        assert [parameter for parameter in released if parameter not in offered[name]] == [], name
        assert all(new[2] is not None for new in offered[name] if new not in released), name


def test_flags_are_still_offered():
    offered = samples.command_line()
    for command, flags in recorded("commands").items():
        for flag, choices in flags.items():
            assert set(choices) <= set(offered[command][flag]), (command, flag)


def test_c_functions_are_still_offered():
    assert recorded("c").items() <= samples.c_functions().items()


@pytest.mark.slow
@needs_compiler
def test_a_module_built_with_the_released_header(tmp_path):
    pytest.importorskip("setuptools")
    for path in (RELEASE / "fastnono.h", ROOT / "examples" / "compiled" / "from_c.c"):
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
    del values["functions"]
    for value in values.values():  # Dask teaches pickle to keep tracebacks
        if isinstance(value, Exception):
            value.__traceback__ = None
    assert re.findall(rb"fastnono\.[\w.]*\s\w*", pickle.dumps(values, 2)) == []
