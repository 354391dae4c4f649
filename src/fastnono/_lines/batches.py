"""Solving many lines in one call, and reading them a part at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy
from numpy.typing import NDArray

from fastnono._base import thresholds
from fastnono._base.checks import blaming, check_workers
from fastnono._base.containers import by_position, floats_as_integers, is_array
from fastnono._base.context import CANCELLED
from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._base.limits import MAX_COLOR
from fastnono._base.types import Array, ClueLike, LineLike
from fastnono._base.workers import in_order
from fastnono._native.core import (
    Batch,
    get_memory_limit,
    pack_cells,
    pack_clues,
    solve_batch,
)


def solve_lines(
    clues: Sequence[ClueLike] | Array, lines: Sequence[LineLike] | Array, *, workers: int = 1
) -> tuple[NDArray[numpy.int8], NDArray[numpy.bool_]]:
    """`solve_line` for many lines of one length.

    Parameters
    ----------
    clues : sequence of clues, or 2-D array
        One for each line. In an array, clues are padded with 0.
    lines : sequence of lines, or 2-D array
        One for each clue.
    workers : int
        The most threads to use. The answer does not depend on it.

    Returns
    -------
    solved : ndarray of int8
        A row for each line. One with no placement is as it was.
    ok : ndarray of bool
        Whether each line has a placement.

    Examples
    --------
    >>> solved, ok = solve_lines([[2], [3]], ["???", "?.?"])
    >>> solved.tolist(), ok.tolist()
    ([[-1, 1, -1], [-1, 0, -1]], [True, False])
    """
    clues, lines = paired(clues, lines)
    total = len(lines)
    if isinstance(lines, numpy.ndarray) and lines.ndim == 2:
        length = lines.shape[1]
    else:
        length = len(_check_line(clues, lines, 0)) if total else 0
    if total * length > (limit := get_memory_limit()):
        raise LimitExceeded(
            f"{total} lines of {length} cells are past the memory limit of {limit:,} bytes; "
            "solve fewer at a time",
            limit=limit,
        )
    solved, ok = numpy.empty((total, length), numpy.int8), numpy.empty(total, numpy.bool_)

    def solve_part(part: slice) -> None:
        batch = batch_of(clues, lines, part, length)
        faulty = solve_batch(batch, solved[part], ok[part], CANCELLED.get())
        if faulty >= 0:
            _check_line(clues, lines, part.start + faulty)
            raise InvalidInput(f"line {part.start + faulty} changed while it was being solved")

    in_parts(solve_part, lines, workers)
    return solved, ok


def is_table(values: object) -> bool:
    """Tells whether the values are a 2-D array of integers, which the kernels read directly."""
    return isinstance(values, numpy.ndarray) and values.ndim == 2 and values.dtype.kind in "iub"


def listed(values: Any, part: slice) -> list[Any]:
    """Gives some of the clues or lines as a list."""
    if isinstance(values, list | tuple):
        return list(values[part])
    if is_table(values):
        return list(values[part].tolist())
    return [values[i] for i in range(part.start, part.stop)]


def paired(clues: Any, lines: Any) -> tuple[Any, Any]:
    """Checks that there is a clue for each line, and gives both as sequences or plain arrays."""
    clues, lines = by_position(clues, "clues", masked=0), by_position(lines, "lines", masked=-1)
    for name, values in (("clues", clues), ("lines", lines)):
        if isinstance(values, str | bytes) or not isinstance(values, Sequence | numpy.ndarray):
            raise TypeError(f"{name} must be a sequence or a 2-D array, not {show(values)}")
    if len(clues) != len(lines):
        raise InvalidInput(f"there are {len(clues)} clues for {len(lines)} lines")
    return _without_floats(clues), _without_floats(lines)


def _without_floats(values: Any) -> Any:
    return floats_as_integers(values) if is_array(values) else values


def in_parts(work: Callable[[slice], None], lines: Any, workers: int) -> None:
    """Calls `work` with each part of the lines, on up to so many threads."""
    workers, total = check_workers(workers), len(lines)
    size = _lines_per_part(lines, workers)
    parts = (slice(start, min(start + size, total)) for start in range(0, total, size))
    for _ in in_order(work, parts, workers):
        pass


def _lines_per_part(lines: Any, workers: int) -> int:
    size = thresholds.PART_LINES
    if is_table(lines):
        size = thresholds.PART_CELLS // max(lines.shape[1], thresholds.FEWEST_CELLS)
    if workers > 1:
        size = min(size, len(lines) // (thresholds.PARTS_PER_WORKER * workers))
    return max(1, size)


def _check_line(clues: Any, lines: Any, i: int) -> bytes:
    """Reads line i's cells by the slow way, which can say what is wrong with it or its clue."""
    with blaming(f"line {i}"):
        return pack_cells(lines[i], clues[i])


def batch_of(clues: Any, lines: Any, part: slice, length: int | None = None) -> Batch:
    """Packs one part of the lines for the kernels. With `length`, each must have so many cells."""
    numbers = range(part.start, part.stop)
    try:
        if is_table(lines):
            cells = _narrowed(lines[part])
            starts = numpy.arange(len(numbers) + 1, dtype=numpy.int64) * lines.shape[1]
            return Batch(_packed_clues(clues, part), cells, starts)
        packed = [pack_cells(lines[i], _clue_for_letters(clues, lines, i)) for i in numbers]
        table = _packed_clues(clues, part)
    except (InvalidInput, TypeError):
        for i in numbers:
            _check_line(clues, lines, i)
        raise
    for i, line in zip(numbers, packed, strict=True):
        if length not in (None, len(line)):
            raise InvalidInput(f"line {i} has {len(line)} cells, but line 0 has {length}")
    return Batch(table, b"".join(packed), numpy.cumsum([0, *map(len, packed)], dtype=numpy.int64))


def _clue_for_letters(clues: Any, lines: Any, i: int) -> Any:
    if not isinstance(lines[i], str):
        return None
    return () if is_table(clues) else clues[i]


def _packed_clues(clues: Any, part: slice) -> bytes | Array:
    if not is_table(clues) or clues.dtype.kind == "b":
        return pack_clues([clues[i] for i in range(part.start, part.stop)])
    table = clues[part]
    if table.dtype.kind == "u" and table.itemsize == 8:
        table = numpy.minimum(table, 2**62)
    return numpy.require(table, numpy.int64, ["C", "A"])


def _narrowed(cells: Array) -> Array:
    if (
        cells.dtype != numpy.int8
        and cells.size
        and not -1 <= cells.min() <= cells.max() <= MAX_COLOR
    ):
        raise InvalidInput("a cell is out of range")
    return numpy.ascontiguousarray(cells, numpy.int8)
