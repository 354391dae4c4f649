"""Builds the Cython modules. Everything else about the package is in pyproject.toml."""

import multiprocessing
import os
import runpy
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup

SOURCE = Path("src/fastnono")
LIMITS = SOURCE / "_base/limits.py"
KERNEL_LIMITS = ["MAX_LENGTH", "MAX_SPARSE_LENGTH", "MAX_SIDE", "MAX_COLOR"]
# Contraction into fused multiply-adds would make the search differ between CPU levels.
FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-Wno-maybe-uninitialized"]
AVX2 = ["avx2", "bmi", "bmi2", "lzcnt", "popcnt"]
AVX512 = [*AVX2, "avx512f", "avx512bw", "avx512dq", "avx512vl"]
# A module of this name is built for these features, and _native/levels.pyx tests for the same.
X86_LEVELS = {"avx2": AVX2, "avx512": AVX512}
SANITIZERS = [
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-wrapv",
    "-DFN_CHECKED",
    "-O1",
    "-g1",
]


def feature_tests() -> list[tuple[str, str]]:
    """Older compilers cannot be asked about lzcnt by name."""
    tests = {name: f"fn_has({name})" for name in AVX512} | {"lzcnt": "fn_has_lzcnt()"}
    return [
        (f"FN_RUNS_{level.upper()}", f"({'&&'.join(tests[name] for name in features)})")
        for level, features in X86_LEVELS.items()
    ]


def extension(path: Path) -> Extension:
    limits = runpy.run_path(str(LIMITS))
    sanitizers = SANITIZERS if os.environ.get("FASTNONO_SANITIZE") else []
    return Extension(
        ".".join(path.relative_to("src").with_suffix("").parts),
        [str(path)],
        include_dirs=[str(SOURCE / "_kernel")],
        depends=[str(path) for path in (LIMITS, *SOURCE.glob("_kernel/*.h"))],
        define_macros=[
            *((f"FN_{name}", str(limits[name])) for name in KERNEL_LIMITS),
            *(feature_tests() if path.stem == "levels" else ()),
        ],
        extra_compile_args=[
            *FLAGS,
            *(f"-m{name}" for name in X86_LEVELS.get(path.stem, [])),
            *sanitizers,
        ],
        extra_link_args=sanitizers,
    )


def targets_x86() -> bool:
    """Asks the compiler, which may be building for another machine."""
    if architectures := os.environ.get("ARCHFLAGS"):  # macOS
        return "arm64" not in architectures
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    target = subprocess.run([*compiler, "-dumpmachine"], capture_output=True, check=True).stdout
    return target.startswith(b"x86_64") and "universal" not in sysconfig.get_platform()


if sys.platform == "win32":
    sys.exit("fastnono needs gcc or clang, and cannot be built with MSVC. Install it under WSL.")

on_x86 = targets_x86()
sources = [path for path in SOURCE.rglob("*.pyx") if on_x86 or path.stem not in X86_LEVELS]
sources.sort(key=lambda path: (path.parent.name != "engine", path))  # the slowest first

# A hint means that a kernel takes the GIL to check for exceptions, so it fails the build.
Errors.performance_hint = lambda position, message, _: Errors.error(position, message)

setup(
    ext_modules=cythonize(
        [extension(path) for path in sources],
        build_dir="build/cython",
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "autotestdict": False,
            "cdivision": True,
            "freethreading_compatible": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
