# The bands of bands.pxd, for a sparse line.

from libc.stdint cimport int64_t

from fastnono._kernel.job cimport (
    DONE, IMPOSSIBLE, Bookmark, Job, Status, bookmark, release_since, spend
)
from fastnono._kernel.sparse cimport (
    Sparse, known_from, link_cells, open_sparse, size_of, sparse_slack, unlike_from
)


cdef inline Status place_sparsely(Job* job, const Sparse* line, int64_t* shift) noexcept nogil:
    """`place_leftmost`, into shifts that start at 0."""
    cdef int64_t slack = sparse_slack(line), start, stop
    cdef int j = 0, i
    shift[line.blocks] = slack
    while j <= line.blocks:
        start = line.offset[j] + max(shift[j], shift[j - 1])
        i = unlike_from(line, known_from(line, start), line.block[j].color)
        while j < line.blocks and line.position[i] < start + size_of(line, j):
            start = line.position[i] + 1
            i = unlike_from(line, i + 1, line.block[j].color)
        shift[j] = start - line.offset[j]
        if shift[j] > slack:
            return IMPOSSIBLE

        stop = line.offset[j - 1] + shift[j - 1] + size_of(line, j - 1) if j else 0
        i = known_from(line, start) - 1
        if i >= 0 and line.cell[i] == 0:
            i = line.alike_from[i] - 1
        if i < 0 or line.position[i] < stop:
            j += 1
        elif j == 0:
            return IMPOSSIBLE
        else:
            j -= 1
            shift[j] += line.position[i] + 1 - stop
        if spend(job, 50):
            return job.stopped
    return DONE


cdef inline Status find_sparse_bands(Job* job, Sparse* line) noexcept nogil:
    cdef int64_t slack = sparse_slack(line)
    cdef Bookmark mark = bookmark(job)
    cdef Sparse image
    cdef int j, i
    cdef Status status = IMPOSSIBLE if slack < 0 else place_sparsely(job, line, line.low)
    if status or open_sparse(job, &image, line.blocks, line.known, line.length):
        return status if status else job.stopped
    for j in range(line.blocks):
        i = line.blocks - 1 - j
        image.block[j].color = line.block[i].color
        image.block[j].gap = line.block[i - 1].gap if i else 0
        image.offset[j + 1] = image.offset[j] + size_of(line, i) + image.block[j].gap
    for i in range(line.known):
        image.position[i] = line.length - 1 - line.position[line.known - 1 - i]
        image.cell[i] = line.cell[line.known - 1 - i]
    link_cells(&image)
    place_sparsely(job, &image, image.low)
    for j in range(line.blocks + 1):
        line.high[j] = slack - image.low[line.blocks - 1 - j]
    return release_since(job, mark)
