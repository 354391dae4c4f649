"""A user's own solvers: a program, or a Python function."""

import os
import re
import runpy
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import fastnono
from fastnono import FormatError, Grid, InvalidInput, Puzzle
from fastnono._base.errors import show
from fastnono._bench.peers import Peer
from fastnono._formats import FORMATS

FILE = re.compile(r"\{\.?(\w*)\}")
NO_SOLUTION = re.compile(r"(?i)no (?:solution|placement)|impossible|unsat|unsolvable|contradiction")
CELLS = str.maketrans("1X*\u2588\u25a00-_", "#####...", " \t|,")


def _named(setting: str, shape: str) -> tuple[str, str]:
    name, _, rest = setting.partition("=")
    if not (name.strip() and rest.strip()):
        raise InvalidInput(f"expected {shape}, not {show(setting)}")
    return name.strip(), rest


class Program(Peer):
    """Gets a puzzle file in the place of {}, or of {FORMAT}, and prints a solution's rows."""

    def __init__(self, setting: str, format: str) -> None:
        self.name, template = _named(setting, "NAME=PROGRAM {}")
        lexer = shlex.shlex(template, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        lexer.escape = lexer.escape.replace(os.sep, "")  # on Windows, that is part of a path
        try:
            self.words = list(lexer)
        except ValueError as error:
            raise InvalidInput(f"cannot split the command of {show(self.name)}: {error}") from None
        marks = [mark for word in self.words for mark in FILE.finditer(word)]
        marks = [mark for mark in marks if mark[1] in ("", *FORMATS)]
        self.mark, format = (marks[0][0], marks[0][1] or format) if marks else ("{}", format)
        self.words += ["{}"] * (not marks)
        self.format = FORMATS[format]
        self.format.check_writable()

    def start_up(self, timeout: float) -> float:
        """The time that it takes on a puzzle of two cells a side, which every case includes."""
        began = time.perf_counter()
        with suppress(subprocess.TimeoutExpired):
            self._printed(Puzzle.from_grid("##/#."), timeout)
        return time.perf_counter() - began

    def accepts(self, item: Any) -> bool:
        try:
            return bool(fastnono.dumps(_bare(item), self.format.name))
        except FormatError:
            return False

    def _printed(
        self, puzzle: Puzzle, timeout: float | None = None
    ) -> subprocess.CompletedProcess[str]:
        began = time.perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"puzzle{next(iter(self.format.suffixes), '.txt')}")
            path.write_text(fastnono.dumps(_bare(puzzle), self.format.name), "utf-8")
            command = [word.replace(self.mark, str(path)) for word in self.words]
            self.encoding_seconds += time.perf_counter() - began
            return subprocess.run(
                command,
                input="",
                capture_output=True,
                text=True,
                errors="replace",
                timeout=timeout and min(timeout, 1e6),
            )

    def solve(self, puzzle: Puzzle) -> Any:
        done = self._printed(puzzle)
        rows = [row.translate(CELLS) for row in done.stdout.splitlines()]
        cells = (
            "[.#?a-zA-Z]" if any(isinstance(b, tuple) for c in puzzle.rows for b in c) else "[.#?]"
        )
        rows = [row for row in rows if re.fullmatch(f"{cells}{{{puzzle.width}}}", row)]
        if len(rows) >= puzzle.height:
            return [Grid(rows[-puzzle.height :])]
        if done.returncode >= 0 and NO_SOLUTION.search(done.stdout + done.stderr):
            return []
        raise RuntimeError(f"it printed no solution, and ended with status {done.returncode}")


def own_program() -> Program:
    command = shlex.join([sys.executable, "-m", "fastnono", "solve"])
    return Program(f"fastnono (program)={command} {{json}}", "json")


def _bare(puzzle: Puzzle) -> Puzzle:
    return Puzzle(rows=puzzle.rows, columns=puzzle.columns, givens=puzzle.givens)


class Function(Peer):
    """Gets the rows and the columns as lists, and returns a picture or None."""

    def __init__(self, setting: str) -> None:
        self.name, where = _named(setting, "NAME=MODULE:FUNCTION")
        self.home, _, self.attribute = where.strip().rpartition(":")
        if not (self.home and self.attribute):
            raise InvalidInput(f"expected NAME=MODULE:FUNCTION, not {show(setting)}")

    def prepare(self) -> None:
        sys.path.insert(0, str(Path.cwd()))
        is_file = self.home.endswith(".py")
        names = runpy.run_path(self.home) if is_file else vars(import_module(self.home))
        if self.attribute not in names:
            raise AttributeError(f"{self.home} has no function {self.attribute}")
        self.function = names[self.attribute]

    def accepts(self, item: Any) -> bool:
        return item.givens is None

    def solve(self, puzzle: Puzzle) -> Any:
        picture = self.function(list(map(list, puzzle.rows)), list(map(list, puzzle.columns)))
        return [] if picture is None else map(Grid, [picture])  # converted outside the time
