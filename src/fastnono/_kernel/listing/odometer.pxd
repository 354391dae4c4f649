# Stepping through placements in order, like an odometer over the blocks' shifts. It needs no table:
# the last block that can move does so, and those after it take their leftmost placement again.
#
# An array of shifts here has a 0 at index -1.

from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport has_bit, next_clear, next_set
from fastnono._kernel.line cimport Block, Line, mask_of
from fastnono._kernel.solve.bands cimport next_fit, place_block
from fastnono._kernel.solve.pieces cimport Piece


cdef inline int last_reachable(const Line* line, int j, int shift, int greatest) noexcept nogil:
    """How far block j can slide from `shift` before it uncovers a cell that cannot be empty."""
    cdef int offset = line.block[j].offset
    return next_clear(line.may, offset + shift, offset + greatest) - offset


cdef inline int last_fit(const Line* line, int j, int shift) noexcept nogil:
    """Finds the last shift up to this one at which block j and its gap fit. There must be one."""
    cdef const Block* block = line.block + j
    cdef int start = block.offset + shift, obstacle
    while True:
        while block.gap and not has_bit(line.may, start + block.size):
            start -= 1
        obstacle = next_clear(mask_of(line, block.color), start, start + block.size)
        if obstacle == start + block.size:
            return start - block.offset
        start = obstacle - block.size


cdef inline void place_rightmost(
    const Piece* whole, const int* shift, int first, int* rightmost
) noexcept nogil:
    """Writes the greatest shifts of the blocks from `first` on, while the others stay as they are
    in the placement `shift`.

    Shifts only fall: a block moves left until it fits and leaves no filled cell bare before it, and
    if it then meets the block before, that must move too.
    """
    cdef int before, j
    for j in range(first, whole.stop):
        rightmost[j] = whole.high[j]
    j = first
    while j < whole.stop:
        before = rightmost[j - 1] if j > first else shift[j - 1]
        rightmost[j] = last_fit(whole.line, j, last_reachable(whole.line, j, before, rightmost[j]))
        if rightmost[j] < before:
            rightmost[j - 1] = rightmost[j]
            j -= 1
        else:
            j += 1


cdef inline bint move_on(const Piece* whole, int* shift, int j) noexcept nogil:
    """Moves block j, which is short of its greatest shift, to the next placement with the blocks
    before it as they are. If there is none, only they are left in place."""
    cdef const Line* line = whole.line
    cdef int moved = next_fit(line, j, shift[j] + 1, whole.high[j]), before = shift[j - 1], i
    if last_reachable(line, j, shift[j], moved) < moved:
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
    for j in range(blocks - 1, whole.first - 1, -1):
        if shift[j] < whole.high[j] and move_on(whole, shift, j):
            return j
    return -1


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
