"""The textbook ways, as baselines: in plain Python, in NumPy, and as Numba can compile them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy

FILLED_BYTE, EMPTY_BYTE = b"#."


def vectors(blocks: Sequence[int], cells: int, first: int = 0) -> Iterator[list[tuple[int, int]]]:
    """Yields each placement as (start, length) pairs, by recursion."""
    if not blocks:
        yield []
        return
    for start in range(first, cells - sum(blocks) - len(blocks) + 2):
        for rest in vectors(blocks[1:], cells, start + blocks[0] + 1):
            yield [(start, blocks[0]), *rest]


def masks(blocks: Sequence[int], cells: int, first: int = 0, earlier: int = 0) -> Iterator[int]:
    """Yields each placement as a mask, by recursion."""
    if not blocks:
        yield earlier
        return
    for start in range(first, cells - sum(blocks) - len(blocks) + 2):
        block = (1 << blocks[0]) - 1 << start
        yield from masks(blocks[1:], cells, start + blocks[0] + 1, earlier | block)


def mask_arrays(blocks: Sequence[int], cells: int) -> Iterator[Any]:
    """Yields the masks of at least one block in up to 64 cells, an array for each first start.

    It works from the last block to the first. The placements of the later blocks are in order, so
    those that leave room for a block are the tail of their array.
    """
    shifts = range(cells - sum(blocks) - len(blocks) + 2)

    def parts_from(number: int) -> Iterator[Any]:
        if number == len(blocks) - 1:
            later, tail_starts = numpy.zeros(1, numpy.uint64), [0] * len(shifts)
        else:
            parts = list(parts_from(number + 1))
            later, tail_starts = numpy.concatenate(parts), [0, *accumulate(map(len, parts))]
        leftmost = (2 ** blocks[number] - 1) << (sum(blocks[:number]) + number)
        for shift in shifts:
            yield later[tail_starts[shift] :] | numpy.uint64(leftmost << shift)

    return parts_from(0) if shifts else iter(())


def count(clue: Sequence[int], line: str, number: Callable[[int], Any] = int) -> Any:
    """Counts by the recurrence over blocks and spare cells, in any kind of number."""
    line, zero = line + ".", number(0)
    slack, offset = len(line) - sum(clue) - len(clue), 0
    last_start = line.find("#") if "#" in line else slack  # of the first block
    ways = [number(1) if spare <= last_start else zero for spare in range(slack + 1)]
    for size in clue:
        total = zero
        for spare, before in enumerate(ways):
            start = offset + spare
            if line[start + size] == "#":
                total = zero
            elif before and line.find(".", start, start + size) < 0:
                total += before
            ways[spare] = total
        offset += size + 1
    return ways[-1] if ways else 0


def count_modulo(clue: Any, line: Any, ways: Any, run: Any, modulus: int) -> Any:
    """Counts by that recurrence modulo a number, on arrays, for Numba.

    `line` is ASCII and ends in "."; `ways` has a zero for each spare cell and one more, and `run` a
    zero for each cell and one more.
    """
    for i in range(len(line) - 1, -1, -1):
        run[i] = 0 if line[i] == EMPTY_BYTE else run[i + 1] + 1
    for spare in range(len(ways)):
        ways[spare] = 1
        if spare < len(line) and line[spare] == FILLED_BYTE:
            break
    offset = 0
    for size in clue:
        total = 0
        for spare in range(len(ways)):
            # These products stand for branches, which the processor would often mispredict.
            block_fits = run[offset + spare] >= size
            may_end_here = line[offset + spare + size] != FILLED_BYTE
            total += ways[spare] * block_fits
            total -= modulus * (total >= modulus)
            total *= may_end_here
            ways[spare] = total
        offset += size + 1
    return ways[-1]
