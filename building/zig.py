"""Compiling the modules with zig.

The vector code needs gcc or clang, so on Windows it compiles with zig, which is a build requirement
there. .ci/cross uses the same code for other platforms, through two variables: FASTNONO_ZIG_TARGET,
and FASTNONO_TARGET_PYTHON for the folder of that platform's Python.
"""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension
from setuptools.command.build_ext import build_ext

ON_WINDOWS = {"win-amd64": "x86_64-windows-gnu", "win-arm64": "aarch64-windows-gnu"}
ZIG_TARGET = os.environ.get("FASTNONO_ZIG_TARGET") or ON_WINDOWS.get(sysconfig.get_platform(), "")


def python_flags() -> list[str]:
    """What a compiler that Python knows nothing of needs, to build a module for it."""
    home = Path(os.environ.get("FASTNONO_TARGET_PYTHON") or sys.base_prefix)
    major, minor = sys.version_info[:2]
    threaded = "t" if sysconfig.get_config_var("Py_GIL_DISABLED") else ""
    if "windows" in ZIG_TARGET:
        flags = [f"-I{home}/include", "-DMS_WIN64"]
        if threaded:
            flags.append("-DPy_GIL_DISABLED=1")
        return [*flags, str(home / "libs" / f"python{major}{minor}{threaded}.lib")]
    flags = [f"-I{home}/include/python{major}.{minor}{threaded}", "-fPIC"]
    if "macos" in ZIG_TARGET:
        flags.append("-Wl,-undefined,dynamic_lookup")
    return flags


class BuildWithZig(build_ext):
    def build_extension(self, ext: Extension) -> None:
        output = Path(self.get_ext_fullpath(ext.name))
        scratch = Path(self.build_temp, ext.name, output.name)  # zig leaves other files beside it
        for path in (output, scratch):
            path.parent.mkdir(parents=True, exist_ok=True)
        zig = [sys.executable, "-m", "ziglang", "cc", "-target", ZIG_TARGET, "-shared", "-s"]
        includes = [f"-I{folder}" for folder in ext.include_dirs]
        flags = ["-fwrapv", "-DNDEBUG", *ext.extra_compile_args, *includes]
        inputs = [*ext.sources, *python_flags()]
        subprocess.run([*zig, *flags, *inputs, "-o", str(scratch)], check=True)
        scratch.replace(output)
