# The *gates* of the recurrence, worked out some words ahead: for one block and a range of shifts,
# whether it fits at each, and whether it can move on from there.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport assume, clear_bit, clear_range, window
from fastnono._kernel.count.sparse cimport Sparse, known_from, size_of, sparse_slack, unlike_from
from fastnono._kernel.line cimport Block, Line, slack_of
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.wide_lanes cimport fitting_lanes, window_lanes
from fastnono._kernel.vectors cimport LANES64, store_lanes


cdef enum:
    GATE_WORDS = 16


cdef struct Gates:
    uint64_t fits[GATE_WORDS + 1]   # the last is only there for `window` to read
    uint64_t empty[GATE_WORDS + 1]
    int clear_until                 # see `fitting_shifts`


cdef inline void find_gates(
    Gates* gates, const Line* line, int j, int shift, int words
) noexcept nogil:
    """Writes at least so many words, none of which may begin past the slack."""
    cdef const Block* block = line.block + j
    cdef Line own = line[0]  # copies, which no store can alias
    cdef Block placed = block[0]
    cdef int w = 0, last = min(words, (slack_of(line) - shift) // 64 - LANES64 + 1)
    assume(words <= GATE_WORDS and shift + 64 * (words - 1) <= slack_of(line))
    if 1 <= block.size <= 64:
        while w < last:
            store_lanes(gates.fits + w, fitting_lanes(&own, &placed, shift, w))
            store_lanes(gates.empty + w, window_lanes(own.may, placed.offset + shift, w))
            w += LANES64
    while w < words:
        gates.fits[w] = fitting_shifts(line, block, shift + 64 * w, &gates.clear_until)
        gates.empty[w] = window(line.may, block.offset + shift + 64 * w)
        w += 1


cdef inline void close_filled(
    uint64_t* gate, int count, const Sparse* line, int i, int64_t start
) noexcept nogil:
    """Clears the bits of the cells from `start` on that cannot be empty. Number i is the first."""
    i = unlike_from(line, i, 0)
    while line.position[i] < start + count:
        clear_bit(gate, line.position[i] - start)
        i = unlike_from(line, i + 1, 0)


cdef inline void find_sparse_gates(
    Gates* gates, const Sparse* line, int j, int64_t shift, int words
) noexcept nogil:
    """Past the slack nothing fits and all can move on, so the totals stay as they are."""
    cdef int64_t start = line.offset[j] + shift, size = size_of(line, j), obstacle = 0
    cdef int64_t inside = max(0, sparse_slack(line) + 1 - shift)
    cdef int count = 64 * words, i = known_from(line, start), cleared = 0
    memset(gates.fits, 255, 8 * GATE_WORDS)
    memset(gates.empty, 255, 8 * GATE_WORDS)
    clear_range(gates.fits, min(inside, count), count)
    if line.position[i] >= start + count + size:
        return
    close_filled(gates.empty, min(inside, count), line, i, start)
    if line.block[j].gap:
        close_filled(gates.fits, count, line, known_from(line, start + size), start + size)
    while cleared < count:
        i = unlike_from(line, i, line.block[j].color)
        obstacle = min(line.position[i] - start + 1, count + size)
        clear_range(gates.fits, max(cleared, obstacle - size), min(obstacle, count))
        cleared = min(obstacle, count)
        i += 1
