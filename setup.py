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
# On Windows, gcc aligns the stack too little for AVX.
WINDOWS_FLAGS = ["-DMS_WIN64", "-Wa,-muse-unaligned-vector-move"]
WINDOWS_LIBRARIES = ["-static", "-lwinpthread", "-lpython{}{}".format(*sys.version_info)]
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


def extension(path: Path, target: str) -> Extension:
    is_windows = "mingw" in target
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
            *(WINDOWS_FLAGS if is_windows else ()),
            *(f"-m{name}" for name in X86_LEVELS.get(path.stem, [])),
            *sanitizers,
        ],
        extra_link_args=WINDOWS_LIBRARIES if is_windows else sanitizers,
    )


def targeted() -> str:
    """Asks the compiler, which may be building for another machine."""
    if architectures := os.environ.get("ARCHFLAGS"):  # macOS
        return "arm64" if "arm64" in architectures else "x86_64"
    if "universal" in sysconfig.get_platform():
        return "universal"
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    return subprocess.check_output([*compiler, "-dumpmachine"], text=True)


if sys.platform == "win32":
    sys.exit(
        "fastnono cannot be built with MSVC. For Windows, run `.ci/windows` on Linux or under WSL, "
        "and install the wheel that it leaves in dist/. See docs/platforms.md."
    )

target = targeted()
on_x86 = target.startswith("x86_64")
sources = [path for path in SOURCE.rglob("*.pyx") if on_x86 or path.stem not in X86_LEVELS]
sources.sort(key=lambda path: (path.parent.name != "engine", path))  # the slowest first

# A hint means that a kernel takes the GIL to check for exceptions, so it fails the build.
Errors.performance_hint = lambda position, message, _: Errors.error(position, message)

setup(
    ext_modules=cythonize(
        [extension(path, target) for path in sources],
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
