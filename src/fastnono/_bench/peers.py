"""The built-in solvers. Each has a method for each kind of case that it can do."""

import time
from importlib import import_module, metadata
from itertools import islice
from typing import Any

import numpy

import fastnono
from fastnono import Puzzle
from fastnono._bench import baselines
from fastnono._bench.generators import Line
from fastnono._bench.judging import Picture
from fastnono._bench.workloads import MODULUS
from fastnono._formats.cnf import Encoding


class Peer:
    name: str
    package = ""  # on PyPI
    module = ""
    command = ""  # of a user's own solver
    is_program = False  # whose time includes starting it
    encoding_seconds = 0.0

    def version(self) -> str:
        return metadata.version(self.package) if self.package else ""

    def prepare(self) -> None:
        """The start-up, which is timed apart."""
        self.api: Any = import_module(self.module) if self.module else None

    def start_up(self, timeout: float) -> float:
        began = time.perf_counter()
        self.prepare()
        return time.perf_counter() - began

    def accepts(self, item: Any) -> bool:
        return True


class Fastnono(Peer):
    name = package = "fastnono"

    def version(self) -> str:
        return fastnono.__version__

    def prepare(self) -> None:
        fastnono.check(Puzzle.from_grid(["#.", ".#"]))
        fastnono.placements([1], 2).to_array()
        fastnono.count([1] * 999, "??." * 3000)
        fastnono.solve_line([1], 1)

    def enumerate(self, item: tuple[list[int], int]) -> int:
        return sum(int(chunk.sum()) for chunk in fastnono.placements(*item).chunks()) % 2**64

    def count(self, item: Line) -> int:
        return fastnono.count(*item)

    def remainder(self, item: Line) -> int:
        return fastnono.count(*item, mod=MODULUS)

    def line(self, item: Line) -> str:
        return fastnono.solve_line(*item)

    def solve(self, puzzle: Puzzle) -> Any:
        return list(islice(fastnono.solutions(puzzle), 1))

    def check(self, puzzle: Puzzle) -> Any:
        return fastnono.check(puzzle).solutions


class PlainPython(Peer):
    name = "plain Python"

    def enumerate(self, item: tuple[list[int], int]) -> int:
        return sum(baselines.masks(*item)) % 2**64

    def count(self, item: Line) -> Any:
        return baselines.count(*item)


class Gmpy2(Peer):
    name = package = module = "gmpy2"

    def count(self, item: Line) -> Any:
        return baselines.count(*item, self.api.mpz)


class Numba(Peer):
    name, package, module = "Numba", "numba", "numba"

    def prepare(self) -> None:
        super().prepare()
        self.compiled = self.api.njit(baselines.count_modulo)
        self.remainder(([1], "?"))

    def remainder(self, item: Line) -> Any:
        clue, line = (
            numpy.array(item[0], numpy.int64),
            numpy.frombuffer(f"{item[1]}.".encode(), "u1"),
        )
        ways = numpy.zeros(len(line) - clue.sum() - len(clue) + 1, numpy.int64)
        return self.compiled(clue, line, ways, numpy.zeros(len(line) + 1, numpy.int32), MODULUS)


class PicrossSolver(Peer):
    name = package = "picross-solver"
    module = "picross_solver.picross_solver"

    def accepts(self, item: Any) -> bool:
        clues = item.rows if isinstance(item, Puzzle) else ()
        return all(isinstance(block, int) for clue in clues for block in clue)

    def line(self, item: Line) -> str:
        cells = numpy.array(["?.#".index(cell) - 1 for cell in item[1]])
        self.api._push_solve(item[0], cells)
        return "".join(".#?"[cell] for cell in cells)

    def solve(self, puzzle: Puzzle) -> Any:
        grid = numpy.array(puzzle.givens or numpy.full((puzzle.height, puzzle.width), -1))
        if not self.api.solve(puzzle.rows, puzzle.columns, grid):
            raise NotImplementedError("it gave up")
        return [grid]


class Encoded(Peer):
    def find(self, encoding: Encoding, wanted: int) -> list[Picture]:
        raise NotImplementedError

    def solve(self, puzzle: Puzzle, wanted: int = 1) -> list[Picture]:
        self.began = time.perf_counter()
        return self.find(Encoding(puzzle), wanted)

    def encoded(self) -> None:
        self.encoding_seconds += time.perf_counter() - self.began

    def check(self, puzzle: Puzzle) -> list[Picture]:
        return self.solve(puzzle, 2)


class Cadical(Encoded):
    name, package, module = "CaDiCaL", "python-sat", "pysat.solvers"

    def find(self, encoding: Encoding, wanted: int) -> list[Picture]:
        found: list[Picture] = []
        with self.api.Cadical195(bootstrap_with=encoding.clauses) as solver:
            self.encoded()
            while len(found) < wanted and solver.solve():
                is_true = set(solver.get_model()).__contains__
                found.append(encoding.picture(is_true))
                solver.add_clause(encoding.excluding(is_true))
        return found


class Kissat(Cadical):
    name = "Kissat"

    def find(self, encoding: Encoding, wanted: int) -> list[Picture]:
        """It takes no clause after solving, so a second solution needs a second solver."""
        found: list[Picture] = []
        while len(found) < wanted:
            with self.api.Kissat404(bootstrap_with=encoding.clauses) as solver:
                self.encoded()
                if not solver.solve():
                    break
                is_true = set(solver.get_model()).__contains__
            found.append(encoding.picture(is_true))
            encoding.clauses.append(encoding.excluding(is_true))
            self.began = time.perf_counter()
        return found


class CpSat(Encoded):
    name, package, module = "CP-SAT", "ortools", "ortools.sat.python.cp_model"

    def find(self, encoding: Encoding, wanted: int) -> list[Picture]:
        model, solver = self.api.CpModel(), self.api.CpSolver()
        variables = [model.new_bool_var("") for _ in range(encoding.variables + 1)]
        literals = [*variables, *(~variable for variable in reversed(variables[1:]))]
        for clause in encoding.clauses:
            model.add_bool_or([literals[literal] for literal in clause])
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 0
        self.encoded()

        def is_true(variable: int) -> bool:
            return bool(solver.boolean_value(variables[variable]))

        found: list[Picture] = []
        while len(found) < wanted and solver.solve(model) in (self.api.OPTIMAL, self.api.FEASIBLE):
            found.append(encoding.picture(is_true))
            model.add_bool_or([literals[literal] for literal in encoding.excluding(is_true)])
        return found


PEERS = [PlainPython, Gmpy2, Numba, PicrossSolver, Cadical, Kissat, CpSat]
