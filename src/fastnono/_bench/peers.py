"""The built-in solvers. Each has a method for each task that it can do.

Such a method takes and returns what a user's function does, unless its solver has an encoding.
"""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

import numpy

from fastnono import (
    Grid,
    Puzzle,
    __version__,
    check,
    count,
    placements,
    solutions,
    solve_line,
)
from fastnono._bench import baselines
from fastnono._bench.answers import answer_of
from fastnono._bench.judging import OWN
from fastnono._bench.tasks import MODULUS, WANTED, Case, GaveUp
from fastnono._formats.cnf import Encoding

Clue = list[int]
Clues = list[list[Any]]
Rows = list[list[int]]


class Peer:
    """A solver. Only calls of `function_for(task)` are on the clock."""

    name: str
    package = ""  # on PyPI
    module = ""
    command = ""  # of a user's own solver
    is_program = False  # whose time includes starting it
    has_encoding = False  # whose time is reported apart
    seconds_between_runs = 0.0  # that went on encoding, where a program is run twice

    def version(self) -> str:
        return metadata.version(self.package) if self.package else ""

    def takes(self, case: Case) -> bool:
        return hasattr(self, case.task.replace("-", "_"))

    def load(self, timeout: float, scratch: Path) -> None:
        """Imports the solver. This is its start-up, which is timed apart."""
        self.api: Any = import_module(self.module) if self.module else None

    def function_for(self, task: str) -> Callable[..., Any]:
        function: Callable[..., Any] = getattr(self, task.replace("-", "_"))
        return function

    def encode(self, task: str, item: Any) -> tuple[Any, ...]:
        """Returns the arguments of the solver's function for one item of a case."""
        if task not in WANTED:
            clue, line = item
            return list(clue), line
        clues = list(map(list, item.rows)), list(map(list, item.columns))
        return clues if item.givens is None else (*clues, item.givens)

    def decode(self, task: str, returned: Any) -> Any:
        """Returns what the solver's function returned for one item, as the judge takes it."""
        return answer_of(task, returned)


class Fastnono(Peer):
    """Gets no warm-up and no ready-made `Puzzle`, since a user's function gets neither."""

    name = package = OWN

    def version(self) -> str:
        return __version__

    def enumerate(self, clue: Clue, length: int) -> Iterable[int]:
        return placements(clue, length)

    def enumerate_arrays(self, clue: Clue, length: int) -> Iterator[Any]:
        return placements(clue, length).chunks()

    def count(self, clue: Clue, line: str) -> int:
        return count(clue, line)

    def remainder(self, clue: Clue, line: str) -> int:
        return count(clue, line, mod=MODULUS)

    def line(self, clue: Clue, line: str) -> str:
        return solve_line(clue, line)

    def solve(self, rows: Clues, columns: Clues, givens: Grid | None = None) -> Grid | None:
        return next(solutions(Puzzle(rows=rows, columns=columns, givens=givens)), None)

    def check(self, rows: Clues, columns: Clues, givens: Grid | None = None) -> Iterable[Grid]:
        return check(Puzzle(rows=rows, columns=columns, givens=givens)).solutions


class PlainPython(Peer):
    name = "plain Python"

    def enumerate(self, clue: Clue, length: int) -> Iterator[int]:
        return baselines.masks(clue, length)

    def count(self, clue: Clue, line: str) -> Any:
        return baselines.count(clue, line)


class NumPy(Peer):
    name, package = "NumPy", "numpy"

    def enumerate_arrays(self, clue: Clue, length: int) -> Iterator[Any]:
        return baselines.mask_arrays(clue, length)


class Gmpy2(Peer):
    name = package = module = "gmpy2"

    def count(self, clue: Clue, line: str) -> Any:
        return baselines.count(clue, line, self.api.mpz)


class Numba(Peer):
    name, package, module = "Numba", "numba", "numba"

    def load(self, timeout: float, scratch: Path) -> None:
        super().load(timeout, scratch)
        self.compiled = self.api.njit(baselines.count_modulo)
        self.remainder([1], "?")

    def remainder(self, clue: Clue, line: str) -> Any:
        blocks, cells = numpy.array(clue, numpy.int64), numpy.frombuffer(f"{line}.".encode(), "u1")
        ways = numpy.zeros(len(cells) - blocks.sum() - len(blocks) + 1, numpy.int64)
        return self.compiled(blocks, cells, ways, numpy.zeros(len(cells) + 1, numpy.int32), MODULUS)


class PicrossSolver(Peer):
    name = package = "picross-solver"
    module = "picross_solver.picross_solver"
    has_encoding = True

    def takes(self, case: Case) -> bool:
        if case.task == "solve":
            return all(isinstance(block, int) for clue in case.items[0].rows for block in clue)
        return super().takes(case)

    def encode(self, task: str, item: Any) -> tuple[Any, ...]:
        if task == "line":
            return item[0], numpy.array(["?.#".index(cell) - 1 for cell in item[1]])
        grid = numpy.array(item.givens or numpy.full((item.height, item.width), -1))
        return item.rows, item.columns, grid

    def line(self, clue: Clue, cells: Any) -> Any:
        self.api._push_solve(clue, cells)
        return cells

    def solve(self, rows: Clues, columns: Clues, grid: Any) -> Any:
        if not self.api.solve(rows, columns, grid):
            raise GaveUp("it gave up")
        return grid


class SatPeer(Peer):
    """A solver that is given the puzzle's clauses before the clock starts."""

    has_encoding = True

    def given(self, encoding: Encoding, wanted: int) -> Any:
        """Returns the solver, with the clauses in it."""
        raise NotImplementedError

    def check(self, encoding: Encoding, solver: Any) -> Iterator[Rows]:
        """Yields solutions, and looks for each only when it is asked to."""
        raise NotImplementedError

    def encode(self, task: str, item: Any) -> tuple[Any, ...]:
        encoding = Encoding(item)
        return encoding, self.given(encoding, WANTED[task])

    def solve(self, encoding: Encoding, solver: Any) -> Rows | None:
        return next(self.check(encoding, solver), None)


def _truth_in(model: list[int]) -> Callable[[int], bool]:
    return lambda variable: model[variable - 1] > 0


class Cadical(SatPeer):
    name, package, module = "CaDiCaL", "python-sat", "pysat.solvers"

    def given(self, encoding: Encoding, wanted: int) -> Any:
        return self.api.Cadical195(bootstrap_with=encoding.clauses)

    def check(self, encoding: Encoding, solver: Any) -> Iterator[Rows]:
        while solver.solve():
            is_true = _truth_in(solver.get_model())
            yield encoding.picture(is_true)
            solver.add_clause(encoding.excluding(is_true))


class Kissat(SatPeer):
    """Takes no clause after solving, so a second solution needs a second solver."""

    name, package, module = "Kissat", "python-sat", "pysat.solvers"

    def given(self, encoding: Encoding, wanted: int) -> Any:
        return [self.api.Kissat404(bootstrap_with=encoding.clauses) for _ in range(wanted)]

    def check(self, encoding: Encoding, solver: Any) -> Iterator[Rows]:
        exclusions: list[list[int]] = []
        for fresh in solver:
            fresh.append_formula(exclusions)
            if not fresh.solve():
                return
            is_true = _truth_in(fresh.get_model())
            yield encoding.picture(is_true)
            exclusions.append(encoding.excluding(is_true))


class CpSat(SatPeer):
    name, package, module = "CP-SAT", "ortools", "ortools.sat.python.cp_model"

    def given(self, encoding: Encoding, wanted: int) -> Any:
        self.model, solver = self.api.CpModel(), self.api.CpSolver()
        variables = [self.model.new_bool_var("") for _ in range(encoding.variables + 1)]
        # A negative literal indexes this list from its end.
        self.literals = [*variables, *(~variable for variable in reversed(variables[1:]))]
        for clause in encoding.clauses:
            self.add(clause)
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 0
        return solver

    def add(self, clause: list[int]) -> None:
        self.model.add_bool_or([self.literals[literal] for literal in clause])

    def check(self, encoding: Encoding, solver: Any) -> Iterator[Rows]:
        def is_true(variable: int) -> bool:
            return bool(solver.boolean_value(self.literals[variable]))

        while solver.solve(self.model) in (self.api.OPTIMAL, self.api.FEASIBLE):
            yield encoding.picture(is_true)
            self.add(encoding.excluding(is_true))


PEERS = [PlainPython, NumPy, Gmpy2, Numba, PicrossSolver, Cadical, Kissat, CpSat]
