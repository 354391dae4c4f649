"""Holds the package's imports to the contracts in pyproject.toml, and forbids any circle of them.

import-linter reads only Python, so each Cython file is shown to it as a module of just its imports,
with those of the files that it includes. An import inside a function counts like any other.
"""

import os
import re
import shutil
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory

import grimp

IMPORT = re.compile(r"(?m)^ *((?:from [\w.]+ )?)c?import (\([^)]*\)|.*)")
INCLUDE = re.compile(r'(?m)^include "(.*)"$')


def imports_of(path: Path) -> list[str]:
    text = path.read_text()
    lines = [f"{source}import {names}\n" for source, names in IMPORT.findall(text)]
    return lines + [
        line for name in INCLUDE.findall(text) for line in imports_of(path.parent / name)
    ]


def is_allowed_upward(importer: str, imported: str) -> bool:
    """These are the two `ignored_imports` of pyproject.toml, which gives the reasons."""
    is_jupyter_hook = importer.startswith("fastnono._model.") and imported == "fastnono._drawing"
    return is_jupyter_hook or (importer, imported) == ("fastnono._native.core", "fastnono.capi")


def find_circle(folder: str) -> list[str]:
    sys.path.insert(0, folder)
    graph = grimp.build_graph("fastnono", exclude_type_checking_imports=True, cache_dir=None)
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for module in graph.modules:
        imported = graph.find_modules_directly_imported_by(module)
        sorter.add(module, *(other for other in imported if not is_allowed_upward(module, other)))
    try:
        sorter.prepare()
    except CycleError as error:
        return error.args[1]
    return []


def hidden_dependencies() -> list[str]:
    """Cython does not rebuild for a change to the module in `from package cimport module`."""
    return [
        f"{path}: write `cimport {package}.NAME as NAME`, or a change to it is never compiled"
        for path in sorted(Path("src").rglob("*.p[xy][dix]"))
        for package in re.findall(r"(?m)^from (fastnono[\w.]*) cimport", path.read_text())
        if Path("src", *package.split(".")).is_dir()
    ]


def main() -> int:
    if faults := hidden_dependencies():
        print(*faults, sep="\n")
        return 1
    with TemporaryDirectory() as folder:
        shutil.copytree("src", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.so"))
        for path in sorted(Path(folder).rglob("*.p[xy][dx]")):
            with path.with_suffix(".py").open("a") as module:
                module.writelines(imports_of(path))
        if circle := find_circle(folder):
            print("These modules import each other in a circle:", " <- ".join(circle))
            return 1
        environment = {**os.environ, "PYTHONPATH": folder}
        return subprocess.run(["lint-imports", "--no-cache"], env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
