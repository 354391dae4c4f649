"""Questions about all of a puzzle's solutions, answered without listing them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from fastnono._base.control import Deadline
from fastnono._base.types import Position
from fastnono._native.core import blank_where, indices_where

if TYPE_CHECKING:
    from fastnono._native.core import Solver

Item = TypeVar("Item")


def common_cells(solver: Solver) -> bytes:
    """Finds the cells on which all solutions agree.

    Each further solution must differ in a cell on which those before it agreed.
    """
    common = solution = solver.find()
    if common is None:
        raise solver.contradiction()
    while solution is not None:
        common = blank_where(common, solution, equal=False)
        solver.require_difference(common)
        solution = solver.find()
    return common


def wrong_marks(solver: Solver, marks: bytes) -> bytes:
    """Finds the marks that no solution has.

    Each further solution must have a mark that those before it lacked.
    """
    while (solution := solver.find()) is not None:
        marks = blank_where(marks, solution, equal=True)
        solver.require_match(marks)
    return marks


def known_indices(cells: bytes, deadline: Deadline) -> Sequence[int]:
    return indices_where(cells, None, deadline, equal=False)


def unknown_indices(cells: bytes, deadline: Deadline) -> Sequence[int]:
    return indices_where(cells, None, deadline, equal=True)


def differing_indices(cells: bytes, others: bytes, deadline: Deadline) -> Sequence[int]:
    return indices_where(cells, others, deadline, equal=False)


def positions(indices: Sequence[int], width: int, deadline: Deadline) -> frozenset[Position]:
    return frozenset(divmod(i, width) for i in deadline.each(indices))


def irreducible(items: Sequence[Item], suffice: Callable[[list[Item]], bool]) -> list[Item]:
    """Picks some items that suffice, and of which none can go.

    All the items must suffice, and more must never be worse. Runs of them are dropped at once
    while that works.
    """
    kept: list[Item] = []
    done, run = 0, 1
    while done < len(items):
        if suffice([*kept, *items[done + run :]]):
            done, run = done + run, 2 * run
        elif run > 1:
            run //= 2
        else:
            kept.append(items[done])
            done += 1
    return kept
