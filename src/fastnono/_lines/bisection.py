"""Between an index and the shifts of a piece by counting alone, where no table would fit.

The placements after a given one are, for each block, those that agree up to it and then put it
further right. Each of those numbers is the count of a shorter line.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial

from fastnono._base.layout import Layout
from fastnono._lines.parts import count_part


def rank(layout: Layout, shifts: Sequence[int], size: int) -> int:
    later = start = 0
    for j, shift in enumerate(shifts):
        later += _count_from(layout, j, start, layout.offsets[j] + shift + 1)
        start = layout.offsets[j + 1] + shift
    return size - 1 - later


def unrank(layout: Layout, index: int, size: int) -> Iterator[int]:
    later, start = size - 1 - index, 0
    for j in range(layout.blocks):
        starts = range(start, layout.offsets[j] + layout.high[j] + 1)
        is_past = partial(_leaves_at_most, later, layout, j, start)
        own = starts[bisect_left(starts, True, key=is_past) - 1]
        later -= _count_from(layout, j, start, own + 1)
        yield own - layout.offsets[j]
        start = own + layout.offsets[j + 1] - layout.offsets[j]


def _leaves_at_most(most: int, layout: Layout, j: int, free: int, start: int) -> bool:
    return _count_from(layout, j, free, start) <= most


def _count_from(layout: Layout, j: int, free: int, start: int) -> int:
    """Counts the ways to place the blocks from j on at `start` or later, with the cells from
    `free` up to there empty."""
    passed = slice(bisect_left(layout.positions, free), bisect_left(layout.positions, start))
    if start > layout.length or any(layout.cells[passed]):
        return 0
    return count_part(layout, range(j, layout.blocks), range(start, layout.length))
