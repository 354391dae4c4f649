"""Many lines and their clues as flat memory."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING

from fastnono._kernel.clue cimport NO_FAULT, finish_clue, open_clue, put_block
from fastnono._kernel.job cimport DONE, release
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.line cimport UNKNOWN, open_line, take_clue
from fastnono._native.cells cimport data_of
from fastnono._native.jobs cimport allocate_or_raise, begin


@cython.final
cdef class Batch:
    """`clues` is an int64 table or comes from `pack_clues`; `starts` is int64, `cells` int8."""

    def __cinit__(self, clues, cells, starts):
        cdef Line line
        cdef const Block* packed
        cdef int i
        begin(&self.job)
        self.owners = (clues, cells, starts)
        self.lines.lines = len(starts) - 1
        self.lines.cells = <const int8_t*>data_of(cells)
        self.lines.start = <const int64_t*>data_of(starts)
        if not isinstance(clues, bytes):
            self.lines.table, self.lines.columns = <const int64_t*>data_of(clues), clues.shape[1]
            return
        packed = <const Block*>PyBytes_AS_STRING(clues)
        self.lines.clue = <const Block**>allocate_or_raise(&self.job, len(starts), sizeof(void*))
        for i in range(self.lines.lines):
            self.lines.clue[i] = packed
            packed = take_clue(&line, packed)

    def __dealloc__(self):
        release(&self.job)


cdef bint clue_at(Job* job, const Batched* batch, int i, Line* line) noexcept nogil:
    """Gives the line its blocks and values. False if the clue is faulty or the job has stopped."""
    cdef int j
    if not batch.table:
        take_clue(line, batch.clue[i])
        return True
    if not open_clue(job, line, batch.columns):
        return False
    for j in range(line.blocks):
        put_block(line, j, batch.table[i * batch.columns + j], 1)
    return finish_clue(line) == NO_FAULT


cdef bint line_at(Job* job, const Batched* batch, int i, Line* line) noexcept nogil:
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
