"""The work that is timed. Every solver goes through it, and fastnono has no path of its own."""

from collections.abc import Callable, Iterable, Sequence, Sized
from itertools import chain, islice, starmap
from typing import Any

import numpy

from fastnono._bench.tasks import ARRAYS, INTEGERS, WANTED, OtherForm

BATCH = 4096  # integers that are summed at once


def call_all(task: str, function: Callable[..., Any], calls: Sequence[Sequence[Any]]) -> list[Any]:
    """Calls a solver's function with each set of arguments, and uses up whatever is lazy."""
    returned = starmap(function, calls)
    if task in (INTEGERS, ARRAYS):
        return [_count_and_sum(masks, task) for masks in returned]
    if task == "check":
        return [[] if found is None else list(islice(found, WANTED[task])) for found in returned]
    return list(returned)


def _count_and_sum(masks: Iterable[Any], task: str) -> tuple[int, int]:
    """Counts masks, and sums them modulo 2^64. They must come in the task's form."""
    stream = iter([masks] if isinstance(masks, numpy.ndarray) else masks)
    first = next(stream, None)
    if first is None:
        return 0, 0
    if task != (ARRAYS if isinstance(first, Sized) else INTEGERS):
        raise OtherForm
    stream = chain([first], stream)
    count, total = 0, 0
    if task == ARRAYS:
        for array in map(numpy.asarray, stream):
            count += array.size
            total += int(array.sum(dtype=numpy.uint64))
    else:
        integers = stream if isinstance(first, int) else map(int, stream)  # NumPy's would overflow
        while batch := list(islice(integers, BATCH)):
            count += len(batch)
            total += sum(batch)
    return count, total % 2**64
