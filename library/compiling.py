"""Compiles the C interface without Python. library/build runs this, from the project's folder."""

import os
import platform
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from building.flags import LEVELS, Kind
from building.translation import INCLUDE_FOLDERS, SOURCE, translate

Command = list[str | Path]

HERE = Path("library")
HEADER = SOURCE / "include/fastnono.h"
PYTHON_HEADERS = Path(sysconfig.get_path("include"))

# docs/drop-in.md states both. The rest of the memory is for the input and the allocator's waste.
WASM_MEMORY_LIMIT = 2**28
WASM_MOST_MEMORY = 2**30
WASM_STACK = 2**20

PKG_CONFIG = """prefix={prefix}

Name: fastnono
Description: A fast, exact nonogram engine
Version: {version}
Cflags: -I${{prefix}}/include
Libs: -L${{prefix}}/lib -lfastnono
Libs.private: -lm -pthread
"""
LINK_FAILURE = """the link failed, so nothing was installed.
If it lacks a name that starts with Py or _Py, a kernel calls Python, or CFLAGS has -O0."""


def run(command: Command, failure: str = "a step failed, so nothing was installed") -> None:
    try:
        status = subprocess.run(command).returncode
    except FileNotFoundError:
        sys.exit(f"library/build needs the program {command[0]}, which is not installed")
    if status:
        sys.exit(f"library/build: {failure}")


def words_of(variable: str, default: str = "") -> list[str]:
    return shlex.split(os.environ.get(variable) or default)


def common_flags(python_headers: Path, memory_limit: int) -> list[str]:
    folders = [HERE, HEADER.parent, *INCLUDE_FOLDERS, python_headers]
    return [
        *Kind().compiler_flags("-O3"),
        *("-fwrapv", "-DNDEBUG"),  # setup.py has these from Python
        *("-fvisibility=hidden", "-include", "no_python.h"),
        f"-DFN_DEFAULT_MEMORY_LIMIT={memory_limit}",
        *(f"-I{folder}" for folder in folders),
    ]


def compile_objects(compiler: Command, levels: list[str], scratch: Path) -> list[Path]:
    """Compiles the kernels once for each CPU level, and the eight functions once."""
    translated = translate({"level": HERE / "level.pyx", "functions": HERE / "functions.pyx"})
    sources: dict[Path, Command] = {}
    for name in reversed(levels):  # the slowest to compile come first
        own_names = [f"-Dfn_offer=fn_offer_{name}", f"-D__pyx_module_is_main_level=fn_main_{name}"]
        sources[scratch / f"{name}.o"] = [*LEVELS[name], *own_names, translated["level"]]
    sources[scratch / "exports.o"] = [
        f"-DFN_EACH_LEVEL(step)={' '.join(f'step({name})' for name in levels)}",
        f"-I{translated['functions'].parent}",
        HERE / "exports.c",
    ]
    commands = [[*compiler, *own, "-c", "-o", target] for target, own in sources.items()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(run, commands))
    return list(sources)


def describe_for_pkg_config(prefix: Path) -> str:
    version = runpy.run_path(str(SOURCE / "__init__.py"))["__version__"]
    escaped = re.sub(r"""[ #'"\\]""", r"\\\g<0>", str(prefix))
    return PKG_CONFIG.format(prefix=escaped, version=version)


def build_native(scratch: Path, prefix: Path) -> dict[str, Path]:
    """Returns each file to install, by its place under the prefix."""
    memory_limit = runpy.run_path(str(SOURCE / "_base/limits.py"))["DEFAULT_MEMORY_LIMIT"]
    levels = list(LEVELS) if platform.machine() in ("x86_64", "amd64") else ["portable"]
    cc: Command = [*words_of("CC", "cc")]
    own_flags = [*words_of("CFLAGS"), "-fPIC", "-pthread", "-fno-lto"]
    compiler = [*cc, *common_flags(PYTHON_HEADERS, memory_limit), *own_flags]
    objects = compile_objects(compiler, levels, scratch)

    # In one object, all names but the eight can be local. None can then clash with a user's.
    whole = scratch / "fastnono.o"
    shared, static = scratch / "libfastnono.so", scratch / "libfastnono.a"
    run([*cc, "-r", "-nostdlib", *objects, "-o", whole])
    run(["objcopy", "--localize-hidden", whole])
    as_shared = ["-shared", "-Wl,--no-undefined", f"-Wl,-soname,{shared.name}"]
    run(
        [*cc, *own_flags, *words_of("LDFLAGS"), *as_shared, whole, "-lm", "-o", shared],
        LINK_FAILURE,
    )
    run(["ar", "rcs", static, whole])

    header, description = scratch / HEADER.name, scratch / "fastnono.pc"
    header.write_bytes(b"#define FASTNONO_LINKED 1\n" + HEADER.read_bytes())
    description.write_text(describe_for_pkg_config(prefix))
    return {
        "include/fastnono.h": header,
        "lib/libfastnono.so": shared,
        "lib/libfastnono.a": static,
        "lib/pkgconfig/fastnono.pc": description,
    }


def build_wasm(scratch: Path) -> dict[str, Path]:
    """Returns each file to install, by its place under the prefix."""
    python_headers = shutil.copytree(PYTHON_HEADERS, scratch / "python")
    shutil.copyfile(HERE / "wasm_pyconfig.h", python_headers / "pyconfig.h")
    zig: Command = [sys.executable, "-m", "ziglang", "cc", "-target", "wasm32-wasi", "-msimd128"]
    # Kernels are specialised by inlining them with constants, which clang does less than gcc.
    inlining = ["-mllvm", "-inlinehint-threshold=1000"]
    compiler = [*zig, *common_flags(python_headers, WASM_MEMORY_LIMIT), *inlining]
    objects = compile_objects(compiler, ["portable"], scratch)

    module = scratch / "fastnono.wasm"
    options = [
        *("-O3", "-s", "-mexec-model=reactor", "-rdynamic"),
        *(f"-Wl,-z,stack-size={WASM_STACK}", f"-Wl,--max-memory={WASM_MOST_MEMORY}"),
    ]
    run([*zig, *options, *objects, "-o", module], LINK_FAILURE)
    return {path.name: path for path in (module, HERE / "fastnono.mjs", HERE / "fastnono.d.mts")}


def install(source: Path, target: Path) -> None:
    """Makes a new file, since a running program may have the old one mapped."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        shutil.copyfile(source, target)
    except OSError as error:
        sys.exit(f"library/build cannot write {target}: {error.strerror}")
    print(target)


def main(kind: str, prefix: Path) -> None:
    if not (PYTHON_HEADERS / "Python.h").exists():
        sys.exit(f"library/build needs Python's headers (python3-dev) in {PYTHON_HEADERS}")
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        files = build_wasm(scratch) if kind == "wasm" else build_native(scratch, prefix)
        for name, source in files.items():
            install(source, prefix / name)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
