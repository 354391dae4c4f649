"""Builds the library for the tests and the benchmarks, and runs programs against it."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

HERE = Path(__file__).parent
SETTINGS = ("FASTNONO_CPU", "FASTNONO_MEMORY_LIMIT")
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def lack(reason):
    """Skips the test, unless the run is one that must have everything."""
    if os.environ.get("FASTNONO_REQUIRE_LIBRARY"):
        pytest.fail(reason)
    pytest.skip(reason)


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            lack(f"{program} is not installed")


def run(*command, env=None, **options):
    """Runs a program with none of fastnono's settings but those in `env`."""
    inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    options = {"env": inherited | (env or {}), "timeout": 1200, **options}
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)


def output_of(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done.stdout


def built(tmp_path_factory, name, *options):
    """Returns the prefix of a build, which is made once for all of the run's processes."""
    if not (ROOT / "library").is_dir():
        lack("the folder library/ is absent")
    if sys.platform != "linux":
        lack("the library is tested only on Linux")
    import fcntl  # which Windows lacks

    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent
    with (folder / "library.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / f"{name}.done").exists():
            build = ROOT / "library" / "build"
            output_of(sys.executable, build, "--prefix", name, *options, cwd=folder)
            (folder / f"{name}.done").touch()
    return folder / name


def native_prefix(tmp_path_factory):
    need("cc", "ar", "objcopy", "pkg-config")
    return built(tmp_path_factory, "native")


def wasm_prefix(tmp_path_factory):
    need("node")
    return built(tmp_path_factory, "wasm", "--wasm")


def pkg_config(prefix, *options):
    env = {"PKG_CONFIG_PATH": str(prefix / "lib" / "pkgconfig")}
    return shlex.split(output_of("pkg-config", *options, "fastnono", env=env))


def compile_answers(prefix, program, static=False):
    """Compiles answers.c as a user would, by pkg-config."""
    if static:
        flags = ["-static", *pkg_config(prefix, "--static", "--cflags", "--libs")]
    else:
        flags = [*pkg_config(prefix, "--cflags", "--libs"), f"-Wl,-rpath,{prefix / 'lib'}"]
    output_of("cc", "-O2", *STRICT, "-pthread", HERE / "answers.c", *flags, "-o", program)
    return program
