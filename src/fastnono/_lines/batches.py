"""Counting and solving many lines in one call."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy
from numpy.typing import DTypeLike, NDArray

from fastnono._base import thresholds
from fastnono._base.arrays import plain, whole
from fastnono._base.checks import blaming, check_workers
from fastnono._base.containers import by_position
from fastnono._base.context import CANCELLED
from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._base.limits import MAX_COLOR
from fastnono._base.types import Array, ClueLike, LineLike
from fastnono._base.workers import in_order
from fastnono._lines.calls import count, log_count
from fastnono._native.core import (
    Batch,
    Counter,
    get_memory_limit,
    pack_cells,
    pack_clues,
    solve_batch,
)


def count_many(
    clues: Sequence[ClueLike] | Array,
    lines: Sequence[LineLike] | Array,
    *,
    mod: int | None = None,
    dtype: DTypeLike = numpy.uint64,
    workers: int = 1,
) -> Array:
    """`count` for each clue and its line.

    Parameters
    ----------
    clues : sequence of clues, or 2-D array
        One for each line. In an array, clues are padded with 0.
    lines : sequence of lines, or 2-D array
        One for each clue.
    mod : int, optional
        From 1 to 2**64. Gives the remainder of the count, which is far quicker on a long line.
    dtype : NumPy integer type, or object
        That of the result.
    workers : int
        The most threads to use. The answer does not depend on it.

    Returns
    -------
    ndarray
        A count for each line.

    Raises
    ------
    LimitExceeded
        If a count does not fit `dtype`.

    Examples
    --------
    >>> count_many([[2, 1], [3]], ["?????", "?#??"]).tolist()
    [3, 2]
    """
    dtype = numpy.dtype(dtype)
    if dtype.kind not in "iuO":
        raise InvalidInput(f"dtype must be an integer type or object, not {dtype}")
    count([], 0, mod=mod)  # checks mod, even if there are no lines
    clues, lines = _paired(clues, lines)
    counts = numpy.zeros(len(lines), dtype)
    largest = None if dtype.kind == "O" else int(numpy.iinfo(dtype.str).max)

    def too_large(i: int) -> LimitExceeded:
        return LimitExceeded(
            f"the count of line {i} does not fit {dtype}; use dtype=object or mod=", limit=largest
        )

    def count_alone(i: int) -> int:
        """A count that cannot fit is not worked out."""
        clue, line, threads = clues[i], lines[i], workers if len(counts) == 1 else 1
        with blaming(f"line {i}"):
            if largest is None or mod is not None:
                return count(clue, line, mod=mod, workers=threads)
            if (log := log_count(clue, line, workers=threads)) > math.log(2**65):
                return 2**64
            remainder = count(clue, line, mod=2**64, workers=threads)
            return remainder if log < math.log(remainder + 2**63) else 2**64

    def count_part(part: slice) -> None:
        words = numpy.zeros(part.stop - part.start, numpy.uint64)
        counter = Counter(words, mod, CANCELLED.get())
        if _is_table(lines):
            counter.count_batch(_batch(clues, lines, part))
        else:
            counter.count_lists(_listed(clues, part), _listed(lines, part))
        others = counter.larger | {i: count_alone(part.start + i) for i in counter.left}
        if largest is not None:
            past = [i for i, total in others.items() if total > largest]
            if past or words.max() > largest:
                raise too_large(part.start + min([*past, *numpy.flatnonzero(words > largest)]))
        counts[part] = words
        for i, total in others.items():
            counts[part.start + i] = total

    _in_parts(count_part, lines, workers)
    return counts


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
    clues, lines = _paired(clues, lines)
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
        batch = _batch(clues, lines, part, length)
        faulty = solve_batch(batch, solved[part], ok[part], CANCELLED.get())
        if faulty >= 0:
            _check_line(clues, lines, part.start + faulty)
            raise InvalidInput(f"line {part.start + faulty} changed while it was being solved")

    _in_parts(solve_part, lines, workers)
    return solved, ok


def _is_table(values: object) -> bool:
    return isinstance(values, numpy.ndarray) and values.ndim == 2 and values.dtype.kind in "iub"


def _listed(values: Any, part: slice) -> list[Any]:
    if isinstance(values, list | tuple):
        return list(values[part])
    return (
        values[part].tolist() if _is_table(values) else [values[i] for i in range(part.stop)[part]]
    )


def _paired(clues: Any, lines: Any) -> tuple[Any, Any]:
    clues, lines = by_position(clues, "clues"), by_position(lines, "lines")
    for name, values in (("clues", clues), ("lines", lines)):
        if isinstance(values, str | bytes) or not isinstance(values, Sequence | numpy.ndarray):
            raise TypeError(f"{name} must be a sequence or a 2-D array, not {show(values)}")
    if len(clues) != len(lines):
        raise InvalidInput(f"there are {len(clues)} clues for {len(lines)} lines")
    return _unwrapped(clues, 0), _unwrapped(lines, -1)


def _unwrapped(values: Any, masked: int) -> Any:
    return whole(plain(values, masked)) if isinstance(values, numpy.ndarray) else values


def _in_parts(work: Callable[[slice], None], lines: Any, workers: int) -> None:
    workers, total = check_workers(workers), len(lines)
    size = thresholds.PART_CELLS // max(lines.shape[1], 32) if _is_table(lines) else 1024
    size = max(1, min(size, total // (8 * workers)) if workers > 1 else size)
    parts = (slice(start, min(start + size, total)) for start in range(0, total, size))
    for _ in in_order(work, parts, workers):
        pass


def _check_line(clues: Any, lines: Any, i: int) -> bytes:
    """Line i's cells, by the slow way that can say what is wrong."""
    with blaming(f"line {i}"):
        return pack_cells(lines[i], clues[i])


def _batch(clues: Any, lines: Any, part: slice, length: int | None = None) -> Batch:
    numbers = range(part.start, part.stop)
    try:
        if _is_table(lines):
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
    return () if _is_table(clues) else clues[i]


def _packed_clues(clues: Any, part: slice) -> bytes | Array:
    if not _is_table(clues) or clues.dtype.kind == "b":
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
