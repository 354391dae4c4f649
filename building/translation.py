"""Turns the Cython into C, and the table of thresholds into a header for both."""

import multiprocessing
import os
import runpy
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension

from building.flags import DIRECTIVES

SOURCE = Path("src/fastnono")
BUILD = Path("build/cython")
GENERATED = BUILD / "include"
INCLUDE_FOLDERS = [SOURCE / "_kernel", GENERATED]


def translate(sources: dict[str, Path]) -> dict[str, Path]:
    """Gives each module's C file for its Cython file. Only what has changed is translated again."""
    _write_thresholds()
    # A hint means that a kernel takes the GIL to check for exceptions, so it fails the build.
    Errors.performance_hint = lambda position, message, _: Errors.error(position, message)
    can_fork = multiprocessing.get_start_method() == "fork"  # other processes would lack that rule
    translated = cythonize(
        [Extension(name, [path.as_posix()]) for name, path in sources.items()],
        build_dir=BUILD.as_posix(),
        nthreads=os.cpu_count() if can_fork else 0,
        include_path=["src", GENERATED.as_posix()],
        compiler_directives=DIRECTIVES,
    )
    return {module.name: Path(module.sources[0]) for module in translated}


def headers() -> list[Path]:
    return [path for folder in INCLUDE_FOLDERS for path in sorted(folder.glob("*.h"))]


def write_if_changed(path: Path, text: str) -> None:
    """A file that keeps its date causes no rebuild."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def _write_thresholds() -> None:
    table = runpy.run_path(str(SOURCE / "_base/thresholds.py"))
    declarations, constants, variables = [], [], []
    for name, value in table.items():
        if not name.isupper():
            continue
        constants.append(f"#define fn_{name} {value}")
        if isinstance(value, table["Shape"]):
            declarations.append(f'    enum: {name} "fn_{name}"')
            variables.append(f"#define fn_{name} {value.tiny}")
        else:
            c_type = "double" if isinstance(value, float) else "int"
            declarations.append(f'    {c_type} {name} "fn_{name}"')
            variables.append(f"{c_type} fn_{name} = {value};")
    pxd = ['cdef extern from "thresholds.h" nogil:', *declarations, ""]
    header = ["#pragma once", "#ifdef FN_SHRUNK", *variables, "#else", *constants, "#endif", ""]
    write_if_changed(GENERATED / "fastnono/_base/thresholds.pxd", "\n".join(pxd))
    write_if_changed(GENERATED / "thresholds.h", "\n".join(header))
