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
    """What all the solutions agree on. Each one asked for must differ in a cell not yet seen to."""
    common = solution = solver.find()
    if common is None:
        raise solver.contradiction()
    while solution is not None:
        common = blank_where(common, solution, equal=False)
        solver.require_difference(common)
        solution = solver.find()
    return common


def wrong_marks(solver: Solver, marks: bytes) -> bytes:
    """The marks that no solution has. Each one asked for must clear a mark still in doubt."""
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
    """Some of the items that suffice, as all do, and of which none can go.

    More items must never be worse. Runs of them are dropped at once while that works.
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
