"""PyPI's nonogram, in which 1 is filled, -1 empty and 0 unknown."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy

from fastnono import Contradiction, Puzzle, placements, propagate
from fastnono._base.types import Array
from fastnono._model.grid import grid_of

MODULE = "nonogram.src.core.solveurs.dynamic_programming"
SWAPPED = numpy.array([-1, 1, 0], numpy.int8)  # indexed by a cell in either convention


def _swapped(cells: Any) -> Array:
    swapped: Array = SWAPPED[numpy.asarray(cells, numpy.intp)]
    return swapped


def replacements(module: ModuleType) -> dict[str, Callable[..., Any]]:
    """The parameters keep the package's names, for callers that use keywords."""

    def has_placement(s: Any, li: Any) -> bool:
        return bool(placements(s, _swapped(li)))

    def propagation(contraintes_lignes: Any, contraintes_colonnes: Any, grid: Array) -> None:
        if not grid.size:
            return
        puzzle = Puzzle(rows=contraintes_lignes, columns=contraintes_colonnes)
        try:
            solved = propagate(puzzle, grid_of(_swapped(grid).tobytes(), grid.shape[1]))
        except Contradiction:
            raise module.GrilleImpossible from None
        grid[...] = _swapped(solved)

    return {"T": has_placement, "propagation": propagation}


def trial(module: ModuleType) -> bool:
    grid = numpy.zeros((1, 2), int)
    module.propagation([[1]], [[1], []], grid)
    answers = [bool(module.T([2], numpy.array(line))) for line in ([0, 0, -1], [0, -1, 0])]
    known = issubclass(module.GrilleImpossible, BaseException)
    return known and (grid.tolist(), answers) == ([[1, -1]], [True, False])
