cimport cython
from libc.stdint cimport int8_t, int64_t, uint64_t

from fastnono._kernel.job cimport Job
from fastnono._kernel.line cimport Line


cdef enum Form:
    LENGTH
    TEXT
    ARRAY
    SEQUENCE
    SPARSE


cdef struct Cells:
    int8_t* value   # NULL for a line given as a length
    int length
    Form form


@cython.final
cdef class OwnedLine:
    cdef Job job
    cdef Line line
    cdef Cells cells    # only where it was read from a Python value


cdef OwnedLine read_owned(clue, given)
cdef bint is_sparse(given) except -1
cdef object read_integer(value, str name)
cdef int read_length(length) except -1
cdef int64_t read_huge_length(length) except -1
cdef int read_line(Job* job, Line* line, Cells* cells, clue, given) except -1
cdef str spell_text(const int8_t* cells, Py_ssize_t length)
cdef object spell_like(const Cells* cells, given)
cdef bint read_mask(mask, int length, uint64_t* words) except -1
cdef object spell_mask(const uint64_t* words, Py_ssize_t count)
cdef void* data_of(array) except? NULL
