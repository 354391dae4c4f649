"""Builds the Cython modules. Everything else about the package is in pyproject.toml."""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Extension, setup

SOURCE = Path("src/fastnono")
# Contraction into fused multiply-adds would make the search differ between CPU levels.
FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-Wno-maybe-uninitialized"]
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mlzcnt", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl"]
X86_ENGINES = {"engine_avx2": AVX2, "engine_avx512": AVX512}
SANITIZERS = [
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-wrapv",
    "-O1",
    "-g1",
]


def extension(path: Path) -> Extension:
    sanitizers = SANITIZERS if os.environ.get("FASTNONO_SANITIZE") else []
    return Extension(
        ".".join(path.relative_to("src").with_suffix("").parts),
        [str(path)],
        include_dirs=[str(SOURCE / "_kernel"), str(SOURCE / "include")],
        depends=[str(header) for header in SOURCE.rglob("*.h")],
        extra_compile_args=FLAGS + X86_ENGINES.get(path.stem, []) + sanitizers,
        extra_link_args=sanitizers,
    )


on_x86 = sysconfig.get_platform().endswith("x86_64")
sources = [path for path in SOURCE.rglob("*.pyx") if on_x86 or path.stem not in X86_ENGINES]
sources.sort(key=lambda path: (not path.stem.startswith("engine"), path))  # the slowest first

# A hint means that a kernel takes the GIL to check for exceptions, so it fails the build.
Errors.performance_hint = lambda position, message, _: Errors.error(position, message)

setup(
    ext_modules=cythonize(
        [extension(path) for path in sources],
        build_dir="build/cython",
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
