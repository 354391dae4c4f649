cimport cython
from libc.stdint cimport int8_t, int64_t

from fastnono._kernel.job cimport Job
from fastnono._kernel.line cimport Block, Line


cdef struct Batched:
    int lines
    const int8_t* cells
    const int64_t* start    # for each line and one more, its first cell
    const int64_t* table    # `columns` sizes a line, padded with 0 and not yet checked; or NULL,
    Py_ssize_t columns
    const Block** clue      # and then each line's packed clue


@cython.final
cdef class Batch:
    cdef Batched lines
    cdef Job job
    cdef tuple owners


cdef bint clue_at(Job* job, const Batched* batch, int i, Line* line) noexcept nogil
cdef bint line_at(Job* job, const Batched* batch, int i, Line* line) noexcept nogil
