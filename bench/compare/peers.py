"""The solvers. Each has a method for each kind of job that it can do."""

import shlex
import subprocess
import tempfile
import time
from importlib import import_module, metadata
from itertools import islice
from pathlib import Path
from typing import Any

import numpy

import fastnono
from bench import plain_python
from bench.compare.encoding import Encoding
from bench.compare.jobs import Picture
from bench.workloads import Line, cells_of
from fastnono import Puzzle


class Peer:
    name: str
    package = ""  # on PyPI
    module = ""
    encoding_seconds = 0.0

    def version(self) -> str:
        return metadata.version(self.package) if self.package else ""

    def prepare(self) -> None:
        """Whatever should not be timed."""
        self.api: Any = import_module(self.module) if self.module else None

    def accepts(self, item: Any) -> bool:
        return True


class Fastnono(Peer):
    name = package = "fastnono"

    def version(self) -> str:
        return fastnono.__version__

    def prepare(self) -> None:
        fastnono.check(Puzzle.from_grid(["#.", ".#"]))
        fastnono.placements([1], 2).to_array()

    def enumerate(self, item: tuple[list[int], int]) -> int:
        return sum(int(chunk.sum()) for chunk in fastnono.placements(*item).chunks()) % 2**64

    def count(self, item: Line) -> int:
        return fastnono.count(*item)

    def line(self, item: Line) -> str:
        return fastnono.solve_line(*item)

    def propagate(self, puzzle: Puzzle) -> Any:
        return [fastnono.propagate(puzzle)]

    def solve(self, puzzle: Puzzle) -> Any:
        return list(islice(fastnono.solutions(puzzle), 1))

    def check(self, puzzle: Puzzle) -> Any:
        return fastnono.check(puzzle).solutions


class PlainPython(Peer):
    name = "plain Python"

    def enumerate(self, item: tuple[list[int], int]) -> int:
        return sum(plain_python.masks(*item)) % 2**64

    def count(self, item: Line) -> int:
        return plain_python.count(*item)


class PicrossSolver(Peer):
    name = package = "picross-solver"
    module = "picross_solver.picross_solver"

    def accepts(self, item: Any) -> bool:
        clues = item.rows if isinstance(item, Puzzle) else ()
        return all(isinstance(block, int) for clue in clues for block in clue)

    def line(self, item: Line) -> str:
        cells = numpy.array(cells_of(item[1]))
        self.api._push_solve(item[0], cells)
        return "".join(".#?"[cell] for cell in cells)

    def solve(self, puzzle: Puzzle) -> Any:
        grid = numpy.array(puzzle.givens or numpy.full((puzzle.height, puzzle.width), -1))
        return [grid] if self.api.solve(puzzle.rows, puzzle.columns, grid) else []

    propagate = solve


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

    propagate = solve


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


class Command(Peer):
    """Any program that takes a puzzle file and prints a solution as rows of # and . or 1 and 0."""

    CELLS = str.maketrans("1X0-_", "##...", " \t|")

    def __init__(self, setting: str, format: str) -> None:
        self.name, _, self.template = setting.partition("=")
        self.format = format

    def accepts(self, item: Any) -> bool:
        try:
            return bool(fastnono.dumps(item, self.format))
        except fastnono.FormatError:
            return False

    def solve(self, puzzle: Puzzle) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"puzzle.{self.format}")
            shown = Puzzle(rows=puzzle.rows, columns=puzzle.columns, givens=puzzle.givens)
            fastnono.save(shown, path, format=self.format)
            words = shlex.split(self.template if "{}" in self.template else f"{self.template} {{}}")
            command = [word.replace("{}", str(path)) for word in words]
            printed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        rows = [row.translate(self.CELLS) for row in printed.splitlines()]
        rows = [row for row in rows if len(row) == puzzle.width][-puzzle.height :]
        return [fastnono.Grid(rows)] if rows else []

    propagate = solve


def installed_peers() -> list[Peer]:
    peers = []
    for peer in (Fastnono(), PlainPython(), PicrossSolver(), Cadical(), CpSat()):
        try:
            peer.version()
        except metadata.PackageNotFoundError:
            print(f"{peer.package} is not installed, so {peer.name} is left out")
        else:
            peers.append(peer)
    return peers
