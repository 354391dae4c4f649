"""PyPI's picross-solver, whose cells are the same numbers as ours."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy

from fastnono import Contradiction, solve_line
from fastnono._base.types import Array

MODULE = "picross_solver.picross_solver"


def push_solve(rule: Any, arr: Array) -> list[int]:
    """Solves a line in place, and returns the changed indices or [-1]."""
    try:
        solved = solve_line(rule, arr)
    except Contradiction:
        return [-1]
    changed: list[int] = (solved != arr).nonzero()[0].tolist()
    if changed:
        arr[:] = solved
    return changed


def replacements(_: ModuleType) -> dict[str, Callable[..., Any]]:
    return {"_push_solve": push_solve}


def trial(module: ModuleType) -> bool:
    line = numpy.array([-1, -1, -1, 0])
    changed = module._push_solve([2], line)
    refused = module._push_solve([4], line.copy())
    return (list(changed), list(refused), line.tolist()) == ([1], [-1], [-1, 1, -1, 0])
