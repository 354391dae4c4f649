"""Counting many lines in one call."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy
from numpy.typing import DTypeLike

from fastnono._base.checks import blaming
from fastnono._base.context import CANCELLED
from fastnono._base.effort import share_of_progress
from fastnono._base.errors import InvalidInput, LimitExceeded
from fastnono._base.types import Array, ClueLike, LineLike
from fastnono._lines.batches import batch_of, in_parts, is_table, listed, paired
from fastnono._lines.calls import count, log_count
from fastnono._native.core import Counter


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
    with share_of_progress(0):
        count([], 0, mod=mod)  # checks mod, even if there are no lines
    clues, lines = paired(clues, lines)
    counts = numpy.zeros(len(lines), dtype)
    largest = None if dtype.kind == "O" else int(numpy.iinfo(dtype.str).max)

    def too_large(i: int) -> LimitExceeded:
        return LimitExceeded(
            f"the count of line {i} does not fit {dtype}; use dtype=object or mod=", limit=largest
        )

    def count_alone(i: int) -> int:
        """Counts a line that the kernel's batch has left. A count that cannot fit is only shown to
        be past 2**64, by its logarithm."""
        clue, line, threads = clues[i], lines[i], workers if len(counts) == 1 else 1
        with blaming(f"line {i}"):
            if largest is None or mod is not None:
                return count(clue, line, mod=mod, workers=threads)
            with share_of_progress(1 / 2):
                log = log_count(clue, line, workers=threads)
            if log > math.log(2**65):
                return 2**64
            with share_of_progress(1 / 2):
                remainder = count(clue, line, mod=2**64, workers=threads)
            return remainder if log < math.log(remainder + 2**63) else 2**64

    def count_part(part: slice) -> None:
        words = numpy.zeros(part.stop - part.start, numpy.uint64)
        counter = Counter(words, mod, CANCELLED.get())
        if is_table(lines):
            counter.count_batch(batch_of(clues, lines, part))
        else:
            counter.count_lists(listed(clues, part), listed(lines, part))
        others = dict(counter.larger)
        for i in counter.left:
            with share_of_progress(1 / len(counter.left)):
                others[i] = count_alone(part.start + i)
        if largest is not None:
            past = [i for i, total in others.items() if total > largest]
            if past or words.max() > largest:
                raise too_large(part.start + min([*past, *numpy.flatnonzero(words > largest)]))
        counts[part] = words
        for i, total in others.items():
            counts[part.start + i] = total

    def count_and_report(part: slice) -> None:
        with share_of_progress((part.stop - part.start) / len(counts)):
            count_part(part)

    in_parts(count_and_report, lines, workers)
    return counts
