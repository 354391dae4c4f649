# The one reader of clues. Whatever holds a clue copies its numbers into blocks with `put_block`;
# `finish_clue` then applies the rules.

from libc.stdint cimport int64_t

from fastnono._kernel.job cimport Job, allocate
from fastnono._kernel.limits cimport MAX_LENGTH, TOO_LONG
from fastnono._kernel.line cimport Block, Line, arrange


cdef enum:
    NO_FAULT = -1


cdef inline bint open_clue(Job* job, Line* line, int64_t blocks) noexcept nogil:
    """Makes room for the blocks. False if they are too many, or if the job has stopped."""
    if blocks > MAX_LENGTH:
        return False
    line.blocks, line.block = blocks, <Block*>allocate(job, blocks + 1, sizeof(Block))
    return line.block != NULL


cdef inline void put_block(Line* line, int j, int64_t size, int color) noexcept nogil:
    line.block[j].size = max(-1, min(size, <int64_t>TOO_LONG))
    line.block[j].color = color


cdef inline int finish_clue(Line* line) noexcept nogil:
    """Drops the zeros at either end, and arranges the rest. Returns the first faulty block."""
    cdef int first = 0, stop = line.blocks, j
    while stop and line.block[stop - 1].size == 0:
        stop -= 1
    while first < stop and line.block[first].size == 0:
        first += 1
    for j in range(first, stop):
        if line.block[j].size < 1 or line.block[j].color < 1:
            return j
    line.block += first
    line.blocks = stop - first
    line.values = arrange(line.block, line.blocks)
    return NO_FAULT
