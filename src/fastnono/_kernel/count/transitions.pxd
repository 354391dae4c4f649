# The recurrence's *transition masks*, worked out some words ahead: for one block and a range of
# shifts, whether it fits at each, and whether it can move on from there.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport clear_bit, clear_range
from fastnono._kernel.sparse cimport Sparse, known_from, size_of, sparse_slack, unlike_from


cdef enum:
    MASK_WORDS = 32
    MASK_SHIFTS = 64 * MASK_WORDS


cdef struct Transitions:
    uint64_t fits[MASK_WORDS + 1]   # the last is only there for `window` to read
    uint64_t empty[MASK_WORDS + 1]
    int clear_until                 # see `fitting_shifts`


cdef inline void pass_through(Transitions* masks) noexcept nogil:
    """Writes the masks of a step that leaves the layer as it is, to fill up a group of blocks."""
    memset(masks.fits, 255, 8 * MASK_WORDS)
    memset(masks.empty, 0, 8 * MASK_WORDS)


cdef inline void close_filled(
    uint64_t* mask, int count, const Sparse* line, int i, int64_t start
) noexcept nogil:
    """Clears the bits of the cells from `start` on that cannot be empty. Number i is the first."""
    i = unlike_from(line, i, 0)
    while line.position[i] < start + count:
        clear_bit(mask, line.position[i] - start)
        i = unlike_from(line, i + 1, 0)


cdef inline void find_sparse_transitions(
    Transitions* masks, const Sparse* line, int j, int64_t shift, int words
) noexcept nogil:
    """Writes block j's masks. Past the slack nothing fits and all can move on, so the totals stay
    as they are."""
    cdef int64_t start = line.offset[j] + shift, size = size_of(line, j), obstacle = 0
    cdef int64_t inside = max(0, sparse_slack(line) + 1 - shift)
    cdef int count = 64 * words, i = known_from(line, start), cleared = 0
    memset(masks.fits, 255, 8 * MASK_WORDS)
    memset(masks.empty, 255, 8 * MASK_WORDS)
    clear_range(masks.fits, min(inside, count), count)
    if line.position[i] >= start + count + size:
        return
    close_filled(masks.empty, min(inside, count), line, i, start)
    if line.block[j].gap:
        close_filled(masks.fits, count, line, known_from(line, start + size), start + size)
    while cleared < count:
        i = unlike_from(line, i, line.block[j].color)
        obstacle = min(line.position[i] - start + 1, count + size)
        clear_range(masks.fits, max(cleared, obstacle - size), min(obstacle, count))
        cleared = min(obstacle, count)
        i += 1
