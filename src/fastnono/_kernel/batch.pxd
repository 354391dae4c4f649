# Many lines and their clues as flat memory.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

from fastnono._kernel.clue cimport NO_FAULT, finish_clue, open_clue, put_block
from fastnono._kernel.job cimport DONE, Job
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.line cimport UNKNOWN, Block, Line, open_line, take_clue


cdef struct Batched:
    int lines
    const int8_t* cells
    const int64_t* start    # for each line and one more, its first cell
    const int64_t* table    # `columns` sizes a line, padded with 0 and not yet checked; or NULL,
    Py_ssize_t columns
    const Block** clue      # and then each line's packed clue


cdef struct Sizes:
    # Part of a row of the table.
    const int64_t* size
    Py_ssize_t count


# See solve/batch_lanes.pxd.
ctypedef uint64_t (*SolveShortLines)(
    const Batched*, int first, int count, int length, int8_t* solved, uint8_t* ok
) noexcept nogil


cdef inline bint is_padding(const int64_t* size, Py_ssize_t count) noexcept nogil:
    """Whether all these sizes are 0. It has no early exit, so the compiler can vectorise it."""
    cdef int64_t united = 0
    cdef Py_ssize_t j
    for j in range(count):
        united |= size[j]
    return united == 0


cdef inline Sizes sizes_at(const Batched* batch, int i) noexcept nogil:
    """Row i of the table, without the padding at its start."""
    cdef Sizes row = Sizes(size=batch.table + i * batch.columns, count=batch.columns)
    if row.count and row.size[0]:
        return row
    while row.count >= 8 and is_padding(row.size, 8):
        row.size, row.count = row.size + 8, row.count - 8
    while row.count and not row.size[0]:
        row.size, row.count = row.size + 1, row.count - 1
    return row


cdef inline bint clue_at(Job* job, const Batched* batch, int i, Line* line) noexcept nogil:
    """Gives the line its blocks and values. False if the clue is faulty or the job has stopped."""
    cdef Sizes row
    cdef Py_ssize_t blocks = 0
    cdef int j
    if not batch.table:
        take_clue(line, batch.clue[i])
        return True
    row = sizes_at(batch, i)
    while blocks < row.count and row.size[blocks]:
        blocks += 1
    if is_padding(row.size + blocks, row.count - blocks):  # or else `finish_clue` finds the fault
        row.count = blocks
    if not open_clue(job, line, row.count):
        return False
    for j in range(line.blocks):
        put_block(line, j, row.size[j], 1)
    return finish_clue(line) == NO_FAULT


cdef inline bint line_at(Job* job, const Batched* batch, int i, Line* line) noexcept nogil:
    """Sets up a whole line. False if it is faulty or the job has stopped."""
    cdef const int8_t* cells = batch.cells + batch.start[i]
    cdef int64_t length = batch.start[i + 1] - batch.start[i], j
    cdef int8_t least = 0
    for j in range(length):
        least = min(least, cells[j])
    return (
        least >= UNKNOWN
        and length <= MAX_LENGTH
        and clue_at(job, batch, i, line)
        and open_line(job, line, length, cells) == DONE
    )
