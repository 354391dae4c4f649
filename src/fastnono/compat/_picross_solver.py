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
    clue = rule.tolist() if isinstance(rule, numpy.ndarray) else list(rule)
    while clue and not clue[-1]:  # clues in one array are padded
        clue.pop()
    try:
        solved = solve_line(clue, arr if arr.dtype.kind == "i" else arr.astype(int))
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
