# A *sparse* line: one of any length, held as a list of its known cells in place of masks.

from libc.stdint cimport int8_t, int64_t

from fastnono._kernel.job cimport Job, Status, allocate
from fastnono._kernel.limits cimport MAX_SPARSE_LENGTH
from fastnono._kernel.line cimport UNKNOWN, Block


cdef struct Sparse:
    int blocks
    Block* block        # of which only the colours and gaps hold, since the rest is capped
    int64_t* offset     # for each block and the end marker
    int64_t* low        # the bands, from index -1 to `blocks`
    int64_t* high
    int64_t length
    int known
    int64_t* position   # rising, and followed by one past any line
    int8_t* cell
    int* alike_from     # for each known cell, the range of those around it that have its value
    int* alike_until


cdef inline Status open_sparse(
    Job* job, Sparse* line, int blocks, int known, int64_t length
) noexcept nogil:
    """The caller fills in `block`, `offset`, `position` and `cell`, and calls `link_cells`."""
    cdef int64_t* shifts = <int64_t*>allocate(job, 2 * (blocks + 2), 8)
    line.blocks, line.known, line.length = blocks, known, length
    line.block = <Block*>allocate(job, blocks + 1, sizeof(Block))
    line.offset = <int64_t*>allocate(job, blocks + 1, 8)
    line.position = <int64_t*>allocate(job, known + 1, 8)
    line.cell = <int8_t*>allocate(job, known + 1, 1)
    line.alike_from = <int*>allocate(job, known + 1, sizeof(int))
    line.alike_until = <int*>allocate(job, known + 1, sizeof(int))
    if not job.stopped:
        line.low, line.high = shifts + 1, shifts + blocks + 3
    return job.stopped


cdef inline void link_cells(Sparse* line) noexcept nogil:
    cdef int i
    line.position[line.known], line.cell[line.known] = 4 * MAX_SPARSE_LENGTH, UNKNOWN
    for i in range(1, line.known):
        line.alike_from[i] = line.alike_from[i - 1] if line.cell[i] == line.cell[i - 1] else i
    for i in range(line.known - 1, -1, -1):
        line.alike_until[i] = line.alike_until[i + 1] if line.cell[i] == line.cell[i + 1] else i + 1


cdef inline int64_t sparse_slack(const Sparse* line) noexcept nogil:
    return line.length - line.offset[line.blocks]


cdef inline int64_t size_of(const Sparse* line, int j) noexcept nogil:
    return line.offset[j + 1] - line.offset[j] - line.block[j].gap if j < line.blocks else 0


cdef inline int known_from(const Sparse* line, int64_t position) noexcept nogil:
    """Returns the number of the first known cell at or after a position."""
    cdef int first = 0, count = line.known + 1, half
    while count > 1:
        half = count >> 1
        first += half if line.position[first + half - 1] < position else 0
        count -= half
    return first


cdef inline int unlike_from(const Sparse* line, int i, int value) noexcept nogil:
    """Returns the first known cell from number i on that does not have the value."""
    return line.alike_until[i] if line.cell[i] == value else i
