# How much weight lies over each cell, when blocks are laid at many starts with a weight for each.
# Nothing is ever subtracted, so small weights keep their digits.

from fastnono._base.thresholds cimport SMALL_BLOCK
from fastnono._kernel.job cimport Job, Status, allocate, spend_on_round
from fastnono._kernel.probes cimport took


cdef struct Coverage:
    int cells
    double* tree    # a segment tree: node i is over nodes 2i and 2i + 1, and the cells come last
    double* cell    # which are whole only after `settle_coverage`


cdef inline Status open_coverage(Job* job, Coverage* coverage, int cells) noexcept nogil:
    coverage.cells, coverage.tree = cells, <double*>allocate(job, cells, 16)
    coverage.cell = coverage.tree + cells
    return job.stopped


cdef inline void cover_range(Coverage* coverage, int start, int stop, double weight) noexcept nogil:
    start, stop = start + coverage.cells, stop + coverage.cells
    while start < stop:
        if start & 1:
            coverage.tree[start] += weight
        if stop & 1:
            coverage.tree[stop - 1] += weight
        start, stop = (start + 1) >> 1, stop >> 1


cdef inline void add_weights(double* sums, const double* weight, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        sums[i] += weight[i]


cdef inline void cover_starts(
    Coverage* coverage, int size, int start, const double* weight, int count
) noexcept nogil:
    """Lays a block at each of `count` starts. A long one is taken up to its own size at a time:

    starts          a b c
    size 5          a a+b a+b+c a+b+c a+b+c b+c c       rising sums, a range, falling sums
    """
    cdef double* cell = coverage.cell + start
    cdef int first = 0, stop, i
    cdef double total
    if size <= SMALL_BLOCK:
        for i in range(size):
            add_weights(cell + i, weight, count)
        return
    took("coverage: a long block")
    while first < count:
        stop, total = min(first + size, count), 0
        for i in range(first, stop):
            total += weight[i]
            cell[i] += total
        cover_range(coverage, start + stop, start + first + size, total)
        total = 0
        for i in range(stop - 1, first, -1):
            total += weight[i]
            cell[i + size - 1] += total
        first = stop


cdef inline Status settle_coverage(Job* job, Coverage* coverage) noexcept nogil:
    cdef int i
    for i in range(2, 2 * coverage.cells):
        coverage.tree[i] += coverage.tree[i >> 1]
        if spend_on_round(job, i, 4):
            break
    return job.stopped
