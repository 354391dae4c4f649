"""library/build's refusals, and the examples of docs/drop-in.md."""

import re
import shutil
import sys

import pytest

from tests.library.builds import output_of, pkg_config, run
from tests.support import ROOT

pytestmark = pytest.mark.slow

# Stands in for all the kernels, which keeps the build short.
CALLS_PYTHON = """
from cpython.exc cimport PyErr_Clear
from fastnono._kernel.grid.interface cimport Solving
from fastnono._kernel.level cimport Level

cdef inline void close(Solving* solving) noexcept nogil:
    with gil:
        PyErr_Clear()

cdef inline void offer_kernels(Level* level) noexcept nogil:
    level.grids.close = close
"""


@pytest.fixture(scope="module")
def spoilt_tree(native, wasm, tmp_path_factory):
    """It has only what an sdist has. The real builds have installed the tools, which it shares."""
    tree = tmp_path_factory.mktemp("spoilt")
    for name in ("building", "library", "src"):
        shutil.copytree(ROOT / name, tree / name, ignore=shutil.ignore_patterns("*.so"))
    shutil.copy(ROOT / "pyproject.toml", tree)
    (tree / "build/library").mkdir(parents=True)
    (tree / "build/library/venv").symlink_to(ROOT / "build/library/venv")
    (tree / "src/fastnono/_kernel/offer.pxd").write_text(CALLS_PYTHON)
    return tree


@pytest.mark.parametrize("options", [[], ["--wasm"]], ids=["native", "wasm"])
def test_a_kernel_that_calls_python_fails_the_link(spoilt_tree, options, tmp_path):
    build = [sys.executable, spoilt_tree / "library/build", "--prefix", tmp_path, *options]
    done = run(*build, env={"CFLAGS": "-O1"})
    assert done.returncode != 0
    assert re.search(r"undefined.*PyErr_Clear", done.stderr), done.stderr
    assert "a kernel calls Python" in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_prefix_that_is_a_file(native, tmp_path):
    (tmp_path / "taken").write_text("kept")
    done = run(sys.executable, ROOT / "library/build", "--prefix", tmp_path / "taken")
    assert (done.returncode, (tmp_path / "taken").read_text()) == (1, "kept")
    assert "cannot make the folder" in done.stderr


def test_pkg_config_with_an_awkward_prefix(native, tmp_path):
    prefix = tmp_path / "Ann's C# tools"
    (prefix / "lib/pkgconfig").mkdir(parents=True)
    script = "import sys, library.compiling as c; print(c.describe_for_pkg_config(sys.argv[1]))"
    text = output_of(ROOT / "build/library/venv/bin/python", "-c", script, prefix, cwd=ROOT)
    (prefix / "lib/pkgconfig/fastnono.pc").write_text(text)
    assert pkg_config(prefix, "--cflags") == [f"-I{prefix}/include"]


def example_under(heading):
    """Returns the section's code, the commands that run it, and what it should print."""
    page = (ROOT / "docs" / "drop-in.md").read_text("utf-8")
    section = page.partition(f"\n### {heading}\n")[2].partition("\n##")[0]
    code, commands = re.findall(r"(?ms)^```\w+\n(.*?)^```", section)
    build, *rest = commands.splitlines()
    assert build.startswith("library/build")
    return code, "\n".join(rest), re.findall(r"// prints (.*)", code)


def test_the_c_example(native, tmp_path):
    code, commands, expected = example_under("The C library")
    (tmp_path / "main.c").write_text(code)
    (tmp_path / "out").symlink_to(native)
    assert output_of("sh", "-ec", commands, cwd=tmp_path).splitlines() == expected != []


def test_the_javascript_example(wasm, tmp_path):
    code, commands, expected = example_under("JavaScript")
    (tmp_path / "main.mjs").write_text(code)
    (tmp_path / "out").symlink_to(wasm)
    printed = output_of("sh", "-ec", commands, cwd=tmp_path, env={"FORCE_COLOR": "0"})
    assert printed.splitlines() == expected != []
