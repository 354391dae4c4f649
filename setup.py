"""Builds the compiled modules. Everything else about the package is in pyproject.toml.

Cython translates three files. The C of one, _native/level.pyx, is compiled for each CPU level.
"""

import multiprocessing
import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup

SOURCE = Path("src/fastnono")
BUILD = Path("build/cython")
# Contraction into fused multiply-adds would make results differ between CPU levels.
FLAGS = ["-g0", "-ffp-contract=off", "-Wno-uninitialized"]
AVX2 = ["avx2", "bmi", "bmi2", "lzcnt", "popcnt"]
# _kernel/processor.h tests for the same features.
X86_LEVELS = {"avx2": AVX2, "avx512": [*AVX2, "avx512f", "avx512bw", "avx512dq", "avx512vl"]}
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
    """A C file of two lines gives the module its name."""
    source = translated.with_name(f"{name}.c")
    text = f'#define PyInit_level PyInit_{name}\n#include "{translated.name}"\n'
    if not source.exists() or source.stat().st_mtime < translated.stat().st_mtime:
        source.write_text(text)
    return extension(f"_native.{name}", source, "-O3", *(f"-m{feature}" for feature in features))


def is_for_x86_alone() -> bool:
    """A universal macOS build is not, and so has only the portable level."""
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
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


setup(ext_modules=modules(), options={"build_ext": {"parallel": os.cpu_count()}})
