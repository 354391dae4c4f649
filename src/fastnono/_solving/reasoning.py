"""Questions about all of a puzzle's solutions, answered without listing them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import compress, count
from typing import TYPE_CHECKING, TypeVar

from fastnono._model.grid import UNKNOWN_BYTE

if TYPE_CHECKING:
    from fastnono._native.engine import Solver

Item = TypeVar("Item")


IS_UNKNOWN = bytes(byte == UNKNOWN_BYTE for byte in range(256))


def _blank_where(cells: bytes, solution: bytes, *, equal: bool) -> bytes:
    pairs = zip(cells, solution, strict=True)
    return bytes(UNKNOWN_BYTE if (cell == other) == equal else cell for cell, other in pairs)


def common_cells(solver: Solver) -> bytes:
    """What all the solutions agree on. Each one asked for must differ in a cell not yet seen to."""
    common = solution = solver.find()
    if common is None:
        raise solver.contradiction()
    while solution is not None:
        common = _blank_where(common, solution, equal=False)
        solver.require_difference(common)
        solution = solver.find()
    return common


def wrong_marks(solver: Solver, marks: bytes) -> bytes:
    """The marks that no solution has. Each one asked for must clear a mark still in doubt."""
    while (solution := solver.find()) is not None:
        marks = _blank_where(marks, solution, equal=True)
        solver.require_match(marks)
    return marks


def known_indices(cells: bytes) -> list[int]:
    return [i for i, cell in enumerate(cells) if cell != UNKNOWN_BYTE]


def unknown_indices(cells: bytes) -> list[int]:
    return list(compress(count(), cells.translate(IS_UNKNOWN)))


def differing_indices(cells: bytes, others: bytes) -> list[int]:
    return [i for i, (a, b) in enumerate(zip(cells, others, strict=True)) if a != b]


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
