"""Builds the compiled modules. Everything else about the package is in pyproject.toml.

Cython translates three files. The C of one, _native/level.pyx, is compiled for each CPU level.
"""

import os
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup

sys.path.insert(0, str(Path(__file__).parent))  # build frontends leave this folder off the path

from building.flags import LEVELS, Kind
from building.translation import INCLUDE_FOLDERS, SOURCE, headers, translate, write_if_changed
from building.zig import ZIG_TARGET, BuildWithZig

KIND = Kind.from_environment()
# Gives a level's module its name. Tools that import every module must not crash on a level that
# the processor lacks.
LEVEL_SOURCE = """#define PyInit_level start_level
#include "level.c"
#include "processor.h"
PyMODINIT_FUNC PyInit_{name}(void) {{
    if (fn_best_level() >= {rank}) return start_level();
    return PyErr_Format(PyExc_ImportError, "this processor lacks {name}");
}}
"""


def extension(name: str, source: Path, flags: list[str], *included: Path) -> Extension:
    return Extension(
        name,
        [source.as_posix()],
        include_dirs=[folder.as_posix() for folder in INCLUDE_FOLDERS],
        depends=[path.as_posix() for path in (*headers(), *included, Path("building/flags.py"))],
        extra_compile_args=flags,
        extra_link_args=KIND.linker_flags(),
    )


def level_extension(name: str, translated: Path) -> Extension:
    source = translated.with_name(f"{name}.c")
    write_if_changed(source, LEVEL_SOURCE.format(name=name, rank=list(LEVELS).index(name)))
    flags = [*KIND.compiler_flags("-O3"), *LEVELS[name]]
    return extension(f"fastnono._native.{name}", source, flags, translated)


def levels_to_build() -> list[str]:
    """A universal macOS build is not for x86 alone, and so has only the portable level."""
    if KIND.only_level:
        return [KIND.only_level]
    target = ZIG_TARGET or os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    is_for_x86_alone = ("x86_64" in target or "amd64" in target) and "arm64" not in target
    return list(LEVELS) if is_for_x86_alone else ["portable"]


def modules() -> list[Extension]:
    """The slowest to compile come first, so that the cores finish together."""
    core, calls, level = "fastnono._native.core", "fastnono._lines.calls", "fastnono._native.level"
    translated = translate(
        {
            core: SOURCE / "_native/core.pyx",
            calls: SOURCE / "_lines/calls.pyx",
            level: SOURCE / "_native/level.pyx",
        }
    )
    levels = levels_to_build()
    built = sum(1 << list(LEVELS).index(name) for name in levels)
    return [
        extension(core, translated[core], [*KIND.compiler_flags("-O3"), f"-DFN_LEVELS={built}"]),
        *(level_extension(name, translated[level]) for name in levels),
        extension(calls, translated[calls], KIND.compiler_flags("-O2")),
    ]


setup(
    ext_modules=modules(),
    cmdclass={"build_ext": BuildWithZig} if ZIG_TARGET else {},
    options={
        "build": {"build_base": f"build/{KIND.name}"},
        "build_ext": {"parallel": os.cpu_count()},
    },
)
