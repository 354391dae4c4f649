# Counting many short lines of one colour, with a whole line in each vector lane.

from fastnono._kernel.bits cimport assume, uint128_t
from fastnono._kernel.count.tally cimport most_bits
from fastnono._kernel.count.tiles cimport words
from fastnono._kernel.line cimport Line, slack_of
from fastnono._kernel.solve.deduce cimport gather_words
from fastnono._kernel.vectors cimport LANES64, Lanes64, spread64
from libc.stdint cimport UINT64_MAX, uint64_t


cdef enum:
    QUEUED = 64


cdef struct ShortLine:
    int steps           # one for each block and the end marker
    int shifts
    uint64_t* count     # where its count goes
    uint64_t fits[64]   # the gates of each step
    uint64_t empty[64]


cdef struct Queue:
    int size
    uint64_t modulus    # 0 for none
    ShortLine* order[QUEUED]    # by steps, so that the lanes of a vector finish together
    ShortLine lines[QUEUED]


cdef inline bint is_short(const Line* line) noexcept nogil:
    """comb(67, 33) is the last central binomial that fits a word."""
    cdef int slack = slack_of(line)
    return line.values == 2 and line.length <= 126 and 0 <= slack < 64 and (
        line.blocks + slack <= 67 or most_bits(line.blocks, slack) < 64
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
    assume(at < QUEUED)
    read_short(own, line, count)
    while at and queue.order[at - 1].steps > own.steps:
        queue.order[at] = queue.order[at - 1]
        at -= 1
    queue.order[at] = own
    queue.size += 1


cdef inline void count_together(ShortLine** lines, int lanes, uint64_t modulus) noexcept nogil:
    cdef Lanes64 row[64]
    cdef Lanes64 totals[64]
    cdef Lanes64 fits[64]
    cdef Lanes64 empty[64]
    cdef int steps = lines[lanes - 1].steps, shifts = 0, lane, i
    cdef uint64_t count
    for i in range((steps + 3) & ~3):  # a missing step passes the row through
        totals[i] = empty[i] = spread64(0)
        fits[i] = spread64(UINT64_MAX)
    for lane in range(lanes):
        shifts = max(shifts, lines[lane].shifts)
        for i in range(lines[lane].steps):
            (<uint64_t*>(fits + i))[lane] = lines[lane].fits[i]
            (<uint64_t*>(empty + i))[lane] = lines[lane].empty[i]
    for i in range(shifts):
        row[i] = spread64(i == 0)
    words.cross(row, totals, fits, empty, steps, shifts, 0)
    for lane in range(lanes):
        count = (<uint64_t*>(row + lines[lane].shifts - 1))[lane]
        lines[lane].count[0] = count % modulus if modulus else count


cdef inline void count_short(ShortLine** lines, int count, uint64_t modulus) noexcept nogil:
    """Writes the counts of lines that are ordered by their steps."""
    while count > 0:
        count_together(lines, min(<int>LANES64, count), modulus)
        lines, count = lines + LANES64, count - LANES64
