"""Runs the cases of bench/cases*.py in a process of their own, on this build or on the release."""

import os
import pickle
import shutil
import subprocess
import sys
import time
import venv
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

RELEASE = "8f22ba2"
ROOT = Path(__file__).parent.parent


def all_cases() -> dict[str, Any]:
    modules = [import_module(f"bench.{path.stem}") for path in sorted(ROOT.glob("bench/cases*.py"))]
    return {name: case for module in modules for name, case in module.CASES.items()}


def has_release() -> bool:
    command = ["git", "cat-file", "-e", RELEASE]
    return bool(shutil.which("git")) and not subprocess.run(command, cwd=ROOT).returncode


def release_python() -> Path:
    """Builds the release from git into its own environment, unless that was done before."""
    home = ROOT / "bench" / "results" / RELEASE
    python = home / "bin" / "python"
    if not (home / "bin" / "fastnono").exists():
        venv.create(home, clear=True, with_pip=True)
        with TemporaryDirectory() as folder:
            archive = f"{folder}/fastnono.tar"
            subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=True)
            subprocess.run([python, "-I", "-m", "pip", "install", "-q", archive], check=True)
    return python


class Runner:
    def __init__(self, python: Path | None = None) -> None:
        """Without `python`, it runs the fastnono of this process."""
        # Without cached bytecode, compiling the source would be most of a command's time.
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
        if python:
            environment["PYTHONPATH"] = ""
        command = [python or sys.executable, "-m", "bench.release"]
        pipes: Any = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, cwd=ROOT, env=environment, **pipes)

    def run(self, name: str) -> tuple[float, Any]:
        """The seconds that a case takes, and its result."""
        pickle.dump(name, self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def close(self) -> None:
        self.process.communicate()


def serve() -> None:
    cases, prepared = all_cases(), None
    while sys.stdin.buffer.peek():
        name = pickle.load(sys.stdin.buffer)
        if name != prepared:
            prepared, work = name, cases[name].prepare()
        began = time.perf_counter()
        result = work()
        pickle.dump((time.perf_counter() - began, result), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
