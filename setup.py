"""Builds the compiled modules. Everything else about the package is in pyproject.toml.

Cython translates three files. The C of one, _native/level.pyx, is compiled for each CPU level.

The vector code needs gcc or clang, so on Windows it compiles with zig, which is a build requirement
there. .ci/cross uses the same code for other platforms, through two variables: FASTNONO_ZIG_TARGET,
and FASTNONO_TARGET_PYTHON for the folder of that platform's Python.
"""

import multiprocessing
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src/fastnono")
BUILD = Path("build/cython")
# Contraction into fused multiply-adds would make results differ between CPU levels.
FLAGS = ["-g0", "-ffp-contract=off", "-Wno-uninitialized"]
ON_WINDOWS = {"win-amd64": "x86_64-windows-gnu", "win-arm64": "aarch64-windows-gnu"}
ZIG_TARGET = os.environ.get("FASTNONO_ZIG_TARGET") or ON_WINDOWS.get(sysconfig.get_platform())
AVX2 = ["avx2", "bmi", "bmi2", "lzcnt", "popcnt"]
# _kernel/processor.h tests for the same features.
X86_LEVELS = {"avx2": AVX2, "avx512": [*AVX2, "avx512f", "avx512bw", "avx512dq", "avx512vl"]}
# Tools that import every module must not crash on a level that the processor lacks.
LEVEL_SOURCE = """#define PyInit_level start_level
#include "level.c"
#include "processor.h"
PyMODINIT_FUNC PyInit_{name}(void) {{
    if (fn_best_level() >= {rank}) return start_level();
    return PyErr_Format(PyExc_ImportError, "this processor lacks {name}");
}}
"""
SANITIZERS = [
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-wrapv",
    "-DFN_CHECKED",
    "-O1",
    "-g1",
]


def extension(name: str, source: Path, *flags: str) -> Extension:
    sanitizers = SANITIZERS if os.environ.get("FASTNONO_SANITIZE") else []
    return Extension(
        f"fastnono.{name}",
        [source.as_posix()],
        include_dirs=[(SOURCE / "_kernel").as_posix()],
        depends=[path.as_posix() for path in SOURCE.glob("_kernel/*.h")],
        extra_compile_args=[*FLAGS, *flags, *sanitizers],
        extra_link_args=sanitizers,
    )


def level(name: str, features: list[str], translated: Path) -> Extension:
    """A small C file gives the module its name."""
    source = translated.with_name(f"{name}.c")
    text = LEVEL_SOURCE.format(name=name, rank=["portable", *X86_LEVELS].index(name))
    if not source.exists() or source.stat().st_mtime < translated.stat().st_mtime:
        source.write_text(text)
    flags = ["-DFN_X86_LEVELS"] * bool(features) + [f"-m{feature}" for feature in features]
    return extension(f"_native.{name}", source, "-O3", *flags)


def is_for_x86_alone() -> bool:
    """A universal macOS build is not, and so has only the portable level."""
    target = ZIG_TARGET or os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    return ("x86_64" in target or "amd64" in target) and "arm64" not in target


def modules() -> list[Extension]:
    levels = {"portable": [], **(X86_LEVELS if is_for_x86_alone() else {})}
    has_levels = ["-DFN_X86_LEVELS"] * (len(levels) > 1)
    # A hint means that a kernel takes the GIL to check for exceptions, so it fails the build.
    Errors.performance_hint = lambda position, message, _: Errors.error(position, message)
    translated = cythonize(
        [
            extension("_native.core", SOURCE / "_native/core.pyx", "-O3", *has_levels),
            extension("_lines.calls", SOURCE / "_lines/calls.pyx", "-O2"),
            extension("_native.level", SOURCE / "_native/level.pyx"),
        ],
        build_dir=BUILD.as_posix(),
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "autotestdict": False,
            "cdivision": True,
            "emit_code_comments": False,
            "freethreading_compatible": True,
        },
    )
    core, calls, vector_code = translated
    return [core, *(level(*own, Path(vector_code.sources[0])) for own in levels.items()), calls]


def python_flags(target: str) -> list[str]:
    """What a compiler that Python knows nothing of needs, to build a module for it."""
    home = Path(os.environ.get("FASTNONO_TARGET_PYTHON") or sys.base_prefix)
    major, minor = sys.version_info[:2]
    threaded = "t" if sysconfig.get_config_var("Py_GIL_DISABLED") else ""
    if "windows" not in target:
        linking = ["-Wl,-undefined,dynamic_lookup"] * ("macos" in target)
        return [f"-I{home}/include/python{major}.{minor}{threaded}", "-fPIC", *linking]
    library = home / "libs" / f"python{major}{minor}{threaded}.lib"
    return [
        f"-I{home}/include",
        "-DMS_WIN64",
        *["-DPy_GIL_DISABLED=1"] * bool(threaded),
        str(library),
    ]


class BuildWithZig(build_ext):
    def build_extension(self, ext: Extension) -> None:
        output = Path(self.get_ext_fullpath(ext.name))
        scratch = Path(self.build_temp, ext.name, output.name)  # zig leaves other files beside it
        for path in (output, scratch):
            path.parent.mkdir(parents=True, exist_ok=True)
        zig = [sys.executable, "-m", "ziglang", "cc", "-target", str(ZIG_TARGET), "-shared", "-s"]
        flags = [
            "-fwrapv",
            "-DNDEBUG",
            *ext.extra_compile_args,
            *map("-I{}".format, ext.include_dirs),
        ]
        inputs = [*ext.sources, *python_flags(str(ZIG_TARGET))]
        subprocess.run([*zig, *flags, *inputs, "-o", str(scratch)], check=True)
        scratch.replace(output)


setup(
    ext_modules=modules(),
    cmdclass={"build_ext": BuildWithZig} if ZIG_TARGET else {},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
