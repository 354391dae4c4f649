# Many lines and their clues as flat memory.
#
# Uses values/containers.pxi, values/jobs.pxi, values/levels.pxi.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int8_t, int64_t, uint8_t

from fastnono._kernel.batch cimport Batched
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.line cimport Block, Line, take_clue
from fastnono._kernel.solve.batches cimport solve_all


@cython.final
cdef class Batch:
    """Holds many lines and their clues for the kernels.

    `clues` is an int64 table or comes from `pack_clues`; `starts` is int64, and `cells` int8.
    """
    cdef Batched lines
    cdef Job job
    cdef tuple owners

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


def solve_batch(Batch batch not None, solved, ok, bytearray cancelled):
    """Fills the arrays, which must suit the batch. Returns the first faulty line, or -1."""
    cdef Job job
    cdef int faulty, length = solved.shape[1]
    cdef int8_t* cells = <int8_t*>data_of(solved)
    cdef uint8_t* flags = <uint8_t*>data_of(ok)
    begin(&job)
    heed(&job, cancelled)
    try:
        with nogil:
            faulty = solve_all(
                &job, &batch.lines, length, cells, flags, level.solve_short_lines,
                &level.kernels.lines,
            )
        raise_for(&job, job.stopped)
        return faulty
    finally:
        release(&job)
