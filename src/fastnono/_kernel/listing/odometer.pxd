# Stepping through placements in order, like an odometer over the blocks' shifts. It needs no table:
# the last block that can move does so, and those after it take their leftmost placement again.
#
# An array of shifts here has a 0 at index -1.

from libc.stdint cimport int8_t, uint64_t
from libc.string cimport memcpy, memset

from fastnono._kernel.bits cimport clear_range, next_clear, next_set, set_range
from fastnono._kernel.job cimport Job, allocate
from fastnono._kernel.line cimport Line, mask_of, slack_of
from fastnono._kernel.solve.bands cimport next_fit, place_block
from fastnono._kernel.solve.pieces cimport Piece


cdef inline int* first_placement(Job* job, const Piece* whole) noexcept nogil:
    """NULL if the job stops."""
    cdef int* shift = <int*>allocate(job, whole.stop + 1, sizeof(int))
    return <int*>memcpy(shift + 1, whole.low, whole.stop * sizeof(int)) if shift else NULL


cdef inline int last_reachable(const Line* line, int j, int shift) noexcept nogil:
    """How far block j can slide from `shift` before it uncovers a cell that cannot be empty."""
    cdef int offset = line.block[j].offset
    return next_clear(line.may, offset + shift, offset + slack_of(line)) - offset


cdef inline bint move_on(const Piece* whole, int* shift, int j) noexcept nogil:
    """Moves block j, which is short of its greatest shift, to the next placement with the blocks
    before it as they are. If there is none, only they are left in place."""
    cdef const Line* line = whole.line
    cdef int moved = next_fit(line, j, shift[j] + 1, whole.high[j]), before = shift[j - 1], i
    cdef int offset = line.block[j].offset
    if next_clear(line.may, offset + shift[j], offset + moved) < offset + moved:
        return False
    shift[j] = moved
    for i in range(j + 1, whole.stop):
        shift[i] = whole.low[i]
    i = j + 1
    while j <= i < whole.stop:
        i = place_block(line, shift, i, whole.high[i])
    shift[j - 1] = before
    return i == whole.stop


cdef inline int advance(const Piece* whole, int* shift, int blocks) noexcept nogil:
    """Steps to the next placement in which one of the first `blocks` blocks has moved.

    Returns the first block that moved, or -1, with nothing changed, after the last.
    """
    cdef int j
    for j in range(blocks - 1, -1, -1):
        if shift[j] < whole.high[j] and move_on(whole, shift, j):
            return j
    return -1


cdef inline void draw_mask(
    const Line* line, const int* shift, int first, int blocks, uint64_t* mask
) noexcept nogil:
    """Redraws the blocks from `first` on, in a mask that holds the earlier ones."""
    cdef int j, start = line.block[first].offset + shift[first - 1] if first else 0
    clear_range(mask, start, line.length)
    for j in range(first, blocks):
        start = line.block[j].offset + shift[j]
        set_range(mask, start, start + line.block[j].size)


cdef inline void draw_cells(
    const Line* line, const int* shift, int first, int8_t* cells
) noexcept nogil:
    """`draw_mask` for cells."""
    cdef int j, start = line.block[first].offset + shift[first - 1] if first else 0
    memset(cells + start, 0, line.length - start)
    for j in range(first, line.blocks):
        memset(cells + line.block[j].offset + shift[j], line.block[j].color, line.block[j].size)


cdef inline bint read_shifts(const Line* line, const uint64_t* mask, int* shift) noexcept nogil:
    """Whether `mask` is a placement; if so, writes its shifts."""
    cdef int j, start, stop = 0, gap = 0
    for j in range(line.blocks + 1):
        start = next_set(mask, stop, line.length)
        if start < stop + gap or next_clear(line.may, stop, start) < start:
            return False
        if j == line.blocks:
            break
        stop, gap = start + line.block[j].size, line.block[j].gap
        if (
            stop > line.length
            or next_clear(mask, start, stop) < stop
            or next_clear(mask_of(line, line.block[j].color), start, stop) < stop
        ):
            return False
        shift[j] = start - line.block[j].offset
    return start == line.length
