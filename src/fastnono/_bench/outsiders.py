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
from fastnono._bench.generators import Line
from fastnono._bench.judging import Finding
from fastnono._bench.peers import Peer
from fastnono._bench.runs import OWN_PROGRAM
from fastnono._bench.workloads import MODULUS
from fastnono._formats import FORMATS

FILE = re.compile(r"\{\.?(\w*)\}")
# A program's verdicts, pbnsolve's among them, by the number of solutions that each claims.
VERDICTS = [
    (2, re.compile(r"(?i)\b(?:multiple|ambiguous|no[nt][ -]?unique|alternate solution)")),
    (0, re.compile(r"(?i)no (?:solution|placement)|impossible|unsat|unsolvable|contradic?tion")),
    (1, re.compile(r"(?i)\bunique")),
]
GAVE_UP = re.compile(r"(?i)\b(?:stalled|partial solution|time ?out|timed out)")
STOPPED = re.compile(r"(?i)stopped with solution|\bsolvable")  # without looking for a second
CELLS = str.maketrans("1X*\u2588\u25a00-_", "#####...", " \t|,")


def _named(setting: str, shape: str) -> tuple[str, str]:
    name, _, rest = setting.partition("=")
    if not (name.strip() and rest.strip()):
        raise InvalidInput(f"expected {shape}, not {show(setting)}")
    return name.strip(), rest


class Program(Peer):
    """Gets a puzzle file in the place of {}, or of {FORMAT}, and prints solutions or a verdict."""

    is_program = True

    def __init__(self, setting: str, format: str) -> None:
        self.name, template = _named(setting, "NAME=PROGRAM {}")
        self.command = template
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
                timeout=timeout,
            )

    def solve(self, puzzle: Puzzle) -> Any:
        return _answer_in(self._printed(puzzle), puzzle, 1)

    def check(self, puzzle: Puzzle) -> Any:
        return _answer_in(self._printed(puzzle), puzzle, 2)


def _answer_in(done: subprocess.CompletedProcess[str], puzzle: Puzzle, wanted: int) -> Any:
    """Its last pictures, unless its words claim more than those show."""
    rows = [row.translate(CELLS) for row in done.stdout.splitlines()]
    cells = "[.#?a-zA-Z]" if any(isinstance(b, tuple) for c in puzzle.rows for b in c) else "[.#?]"
    words = done.stdout + done.stderr if done.returncode >= 0 else ""
    claimed = next((number for number, verdict in VERDICTS if verdict.search(words)), None)
    rows = [row for row in rows if re.fullmatch(f"{cells}{{{puzzle.width}}}", row)]
    rows = [row for row in rows if not any(verdict.search(row) for _, verdict in VERDICTS)]
    stops = range(len(rows), puzzle.height - 1, -puzzle.height)[:wanted]
    pictures = list(dict.fromkeys(Grid(rows[stop - puzzle.height : stop]) for stop in stops))
    if claimed is None and len(pictures) < wanted:
        if GAVE_UP.search(words) or (wanted == 2 and STOPPED.search(words)):
            raise NotImplementedError("it stopped before a verdict")
        claimed = 1 if STOPPED.search(words) else None
    if claimed is not None and (not pictures or min(claimed, wanted) > len(pictures)):
        return Finding(min(claimed, wanted))
    if not pictures:
        raise RuntimeError(f"it printed no solution, and ended with status {done.returncode}")
    return pictures


def own_program(task: str) -> Program:
    words = ["check", "--brief"] if task == "check" else ["solve"]
    command = shlex.join([sys.executable, "-m", "fastnono", *words])
    return Program(f"{OWN_PROGRAM}={command} {{json}}", "json")


def _bare(puzzle: Puzzle) -> Puzzle:
    return Puzzle(rows=puzzle.rows, columns=puzzle.columns, givens=puzzle.givens)


class Function(Peer):
    """Gets the rows and the columns as lists, and returns a picture or None; for check, a list of
    up to two pictures. In a workload of lines it gets a clue and a line."""

    def __init__(self, setting: str) -> None:
        self.name, where = _named(setting, "NAME=MODULE:FUNCTION")
        self.command = where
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
        return not isinstance(item, Puzzle) or item.givens is None

    def solve(self, puzzle: Puzzle) -> Any:
        picture = self.function(list(map(list, puzzle.rows)), list(map(list, puzzle.columns)))
        return [] if picture is None else map(Grid, [picture])  # converted outside the time

    def check(self, puzzle: Puzzle) -> Any:
        pictures = self.function(list(map(list, puzzle.rows)), list(map(list, puzzle.columns)))
        return [] if pictures is None else map(Grid, list(pictures))

    def count(self, item: Line) -> Any:
        return self.function(list(item[0]), item[1])

    line = count

    def remainder(self, item: Line) -> Any:
        return self.count(item) % MODULUS

    def enumerate(self, item: tuple[list[int], int]) -> int:
        return sum(map(int, self.function(*item))) % 2**64
