# Short lines of one colour, made ready for short_lanes.pxd.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport LANE_CELLS, QUEUED_LINES, WORD_BINOMIALS
from fastnono._kernel.bits cimport assume, uint128_t
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.line cimport Line, gather_words, slack_of


cdef struct ShortLine:
    int steps           # one for each block and the end marker
    int shifts
    uint64_t* count     # where its count goes
    uint64_t fits[64]   # the transition masks of each step
    uint64_t empty[64]


cdef struct Queue:
    int size
    uint64_t modulus    # 0 for none
    ShortLine* order[QUEUED_LINES]    # by steps, so that the lanes of a vector finish together
    ShortLine lines[QUEUED_LINES]


cdef inline bint is_short(const Line* line) noexcept nogil:
    cdef int slack = slack_of(line)
    return line.values == 2 and line.length <= LANE_CELLS and 0 <= slack < 64 and (
        line.blocks + slack <= WORD_BINOMIALS or most_bits(line.blocks, slack) < 64
    )


cdef inline void read_short(ShortLine* own, const Line* line, uint64_t* count) noexcept nogil:
    cdef uint128_t may[2]
    cdef uint128_t starts[128]  # for each size, where a block and its gap fit
    cdef uint128_t run
    cdef int j, size = 0, largest = 0
    assume(is_short(line))
    gather_words(line, may)
    may[0] |= <uint128_t>1 << line.length  # as the last block's gap
    for j in range(line.blocks):
        largest = max(largest, line.block[j].size)
    run = may[1]
    for size in range(1, largest + 1):
        may[1] >>= 1
        starts[size] = run & may[0] >> size
        run &= may[1]
    starts[0] = <uint128_t>1 << line.length
    own.steps, own.shifts, own.count = line.blocks + 1, slack_of(line) + 1, count
    for j in range(own.steps):
        own.fits[j] = <uint64_t>(starts[line.block[j].size] >> line.block[j].offset)
        own.empty[j] = <uint64_t>(may[0] >> line.block[j].offset)


cdef inline void enqueue(Queue* queue, const Line* line, uint64_t* count) noexcept nogil:
    cdef ShortLine* own = queue.lines + queue.size
    cdef int at = queue.size
    assume(at < QUEUED_LINES)
    read_short(own, line, count)
    while at and queue.order[at - 1].steps > own.steps:
        queue.order[at] = queue.order[at - 1]
        at -= 1
    queue.order[at] = own
    queue.size += 1
