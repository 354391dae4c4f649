"""A user's own solvers: a program, or a Python function."""

import os
import re
import runpy
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from fastnono import FormatError, InvalidInput, LimitExceeded, Puzzle, dumps
from fastnono._base.errors import show
from fastnono._bench import isolation
from fastnono._bench.answers import Claim, as_picture
from fastnono._bench.judging import OWN_PROGRAM
from fastnono._bench.peers import Peer
from fastnono._bench.printouts import Printout, claim_in, true_variables
from fastnono._bench.tasks import WANTED, Case, NoAnswer
from fastnono._formats import FORMATS, Format, Holds
from fastnono._formats.cnf import Encoding

FILE = re.compile(r"\{\.?(\w*)\}")
# What shells, interpreters and loaders say when a program, or a part of it, is not there.
NOT_THERE = re.compile(
    r"(?i)no such file|: (?:command )?not found|no module named|cannot find module"
)


def format_of_clues(name: str) -> Format:
    """Returns the format of that name, if it can state a puzzle without its solution."""
    format = FORMATS[name]
    format.check_writable()
    if Holds.CLUES not in format.holds:
        raise InvalidInput(f"the {name} format stores the solution, so no solver can be given it")
    return format


def suffix_for(format: Format) -> str:
    return format.suffixes[0] if format.suffixes else ".txt"


def problem_text(puzzle: Puzzle, format: Format) -> str:
    """Returns a puzzle's file as a program gets it, with nothing but the clues and the givens."""
    bare = Puzzle(rows=puzzle.rows, columns=puzzle.columns, givens=puzzle.givens)
    return dumps(bare, format.name)


def _named(setting: str, shape: str) -> tuple[str, str]:
    name, _, rest = setting.partition("=")
    if not (name.strip() and rest.strip()):
        raise InvalidInput(f"expected {shape}, not {show(setting)}")
    return name.strip(), rest


class Program(Peer):
    """A program that gets a puzzle's file, and prints solutions or a verdict."""

    is_program = has_encoding = True

    def __init__(self, setting: str, format: str) -> None:
        self.name, self.command = _named(setting, "NAME=PROGRAM {}")
        lexer = shlex.shlex(self.command, posix=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        lexer.escape = lexer.escape.replace(os.sep, "")  # on Windows, that is part of a path
        try:
            self.words = list(lexer)
        except ValueError as error:
            raise InvalidInput(f"cannot split the command of {show(self.name)}: {error}") from None
        marks = [mark for word in self.words for mark in FILE.finditer(word)]
        marks = [mark for mark in marks if mark[1] in ("", *FORMATS)]
        if marks:
            self.mark, format = marks[0][0], marks[0][1] or format
        else:
            self.mark = "{}"
            self.words.append(self.mark)
        self.format = format_of_clues(format)

    def takes(self, case: Case) -> bool:
        if case.task not in WANTED:
            return False
        try:
            problem_text(case.items[0], self.format)
        except (FormatError, LimitExceeded):
            return False
        return True

    def load(self, timeout: float, scratch: Path) -> None:
        """Runs the program on a puzzle of two cells a side. Every case includes that much time."""
        self.path = scratch / f"puzzle{suffix_for(self.format)}"
        self.write(problem_text(Puzzle.from_grid("##/#."), self.format))
        try:
            printout = self.run(timeout)
        except subprocess.TimeoutExpired:
            isolation.end_descendants()  # or their time would count against the case
            return
        if printout.status and NOT_THERE.search(printout.errors):
            raise NoAnswer(f"it ended with status {printout.status}{printout.last_words()}")

    def write(self, text: str) -> None:
        self.path.write_text(text, "utf-8")

    def run(self, timeout: float | None = None) -> Printout:
        done = subprocess.run(
            [word.replace(self.mark, str(self.path)) for word in self.words],
            input="",
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )
        # The file's folder may have a verdict's word in its name.
        output, errors = (text.replace(str(self.path), "{}") for text in (done.stdout, done.stderr))
        return Printout(done.returncode, output, errors)

    def encode(self, task: str, item: Any) -> tuple[Any, ...]:
        self.puzzle, self.text = item, problem_text(item, self.format)
        self.encoding = Encoding(item) if self.format.name == "cnf" else None
        self.write(self.text)
        return ()

    def solve(self) -> list[Printout]:
        return [self.run()]

    def check(self) -> list[Printout]:
        """Runs the program. A SAT solver that finds a model is run again, to look for another."""
        first = self.run()
        began = time.perf_counter()
        if not self.encoding or (model := true_variables(first)) is None:
            return [first]
        clause = " ".join(map(str, self.encoding.excluding(model.__contains__)))
        header = f"p cnf {self.encoding.variables} {len(self.encoding.clauses) + 1}"
        self.write(re.sub(r"(?m)^p cnf.*", header, self.text) + f"{clause} 0\n")
        self.seconds_between_runs = time.perf_counter() - began
        return [first, self.run()]

    def decode(self, task: str, returned: Any) -> Claim:
        if len(returned) == 1:
            return self.claim_in(returned[0], WANTED[task])
        first, second = (self.claim_in(printout, 1) for printout in returned)
        return Claim(first.solutions + second.solutions, first.pictures + second.pictures)

    def claim_in(self, printout: Printout, wanted: int) -> Claim:
        if self.encoding and (model := true_variables(printout)) is not None:
            return Claim(1, (as_picture(self.encoding.picture(model.__contains__)),))
        return claim_in(printout, self.puzzle, wanted)


def own_program(task: str) -> Program:
    words = ["check", "--brief"] if task == "check" else ["solve"]
    command = shlex.join([sys.executable, "-m", "fastnono", *words])
    return Program(f"{OWN_PROGRAM}={command} {{json}}", "json")


class Function(Peer):
    """A function that is called for every task, with the arguments of `Peer.encode`."""

    def __init__(self, setting: str) -> None:
        self.name, self.command = _named(setting, "NAME=MODULE:FUNCTION")
        self.home, _, self.attribute = self.command.strip().rpartition(":")
        if not (self.home and self.attribute):
            raise InvalidInput(f"expected NAME=MODULE:FUNCTION, not {show(setting)}")

    def takes(self, case: Case) -> bool:
        return case.task not in WANTED or case.items[0].givens is None

    def load(self, timeout: float, scratch: Path) -> None:
        sys.path.insert(0, str(Path.cwd()))
        if self.home.endswith(".py"):
            sys.path.insert(0, str(Path(self.home).resolve().parent))  # as for a script
            names = runpy.run_path(self.home)
        else:
            names = vars(import_module(self.home))
        if not callable(names.get(self.attribute)):
            raise NoAnswer(f"{self.home} has no function {self.attribute}")
        self.function: Callable[..., Any] = names[self.attribute]

    def function_for(self, task: str) -> Callable[..., Any]:
        return self.function
