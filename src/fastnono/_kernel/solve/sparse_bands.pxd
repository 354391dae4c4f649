# The bands of bands.pxd, for a sparse line.

from libc.stdint cimport int64_t

from fastnono._kernel.job cimport Bookmark, bookmark, release_since
from fastnono._kernel.sparse cimport (
    Sparse, known_from, link_cells, open_sparse, size_of, sparse_slack, unlike_from
)

ctypedef Sparse Row
ctypedef int64_t Shift

cdef enum:
    KNOWN_PER_MOVE = 16     # cells that can be passed in the time of a binary search for one


cdef inline int64_t next_fit(
    const Sparse* line, int j, int64_t shift, int64_t greatest
) noexcept nogil:
    """The first shift from this one on at which block j covers no known cell of another value. If
    that is past the greatest, so is the result, but it may fall short of the fit."""
    cdef int64_t start = line.offset[j] + shift, size = size_of(line, j)
    cdef int color = line.block[j].color, i = unlike_from(line, known_from(line, start), color)
    while line.position[i] < start + size and start <= line.offset[j] + greatest:
        start = line.position[i] + 1
        i = unlike_from(line, i + 1, color)
    return start - line.offset[j]


cdef inline int64_t shortfall(const Sparse* line, const int64_t* shift, int j) noexcept nogil:
    """How far block j - 1 must move to cover the last filled cell before block j; at most 0 if it
    need not."""
    cdef int64_t stop = line.offset[j - 1] + shift[j - 1] + size_of(line, j - 1) if j else 0
    cdef int i = known_from(line, line.offset[j] + shift[j]) - 1
    if i >= 0 and line.cell[i] == 0:
        i = line.alike_from[i] - 1
    return line.position[i] + 1 - stop if i >= 0 else 0


cdef inline int moves_to_place(const Sparse* line, const int64_t* shift, int j) noexcept nogil:
    """Placing a block may have passed each known cell between it and the block before."""
    cdef int passed = known_from(line, line.offset[j] + shift[j]) - known_from(
        line, line.offset[j] + shift[j - 1]
    )
    return 1 + max(passed, 0) // KNOWN_PER_MOVE


include "placing.pxi"


cdef inline Status place_sparsely(Job* job, Sparse* line) noexcept nogil:
    """Writes the leftmost placement to `line.low`, which must be all 0."""
    line.low[line.blocks] = sparse_slack(line)
    if sparse_slack(line) < 0:
        return IMPOSSIBLE
    return raise_to_placement(job, line, line.low, 0, line.blocks)


cdef inline Status find_sparse_bands(Job* job, Sparse* line) noexcept nogil:
    cdef int64_t slack = sparse_slack(line)
    cdef Bookmark mark = bookmark(job)
    cdef Sparse image
    cdef int j, i
    cdef Status status = place_sparsely(job, line) or open_sparse(
        job, &image, line.blocks, line.known, line.length
    )
    if status:
        return status
    for j in range(line.blocks):
        i = line.blocks - 1 - j
        image.block[j].color = line.block[i].color
        image.block[j].gap = line.block[i - 1].gap if i else 0
        image.offset[j + 1] = image.offset[j] + size_of(line, i) + image.block[j].gap
    for i in range(line.known):
        image.position[i] = line.length - 1 - line.position[line.known - 1 - i]
        image.cell[i] = line.cell[line.known - 1 - i]
    link_cells(&image)
    place_sparsely(job, &image)
    for j in range(line.blocks + 1):
        line.high[j] = slack - image.low[line.blocks - 1 - j]
    return release_since(job, mark)
