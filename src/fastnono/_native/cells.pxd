from libc.stdint cimport int8_t, uint64_t

from fastnono._kernel.job cimport Job
from fastnono._kernel.line cimport Line


cdef enum Form:
    LENGTH
    TEXT
    ARRAY
    SEQUENCE


cdef struct Cells:
    int8_t* value   # NULL for a line given as a length
    int length
    Form form


cdef object read_integer(value, str name)
cdef int read_length(length) except -1
cdef int read_line(Job* job, Line* line, Cells* cells, clue, given) except -1
cdef str spell_text(const int8_t* cells, Py_ssize_t length)
cdef object spell_like(const Cells* cells)
cdef bint read_mask(mask, int length, uint64_t* words) except -1
cdef object spell_mask(const uint64_t* words, Py_ssize_t count)
cdef void* data_of(array) except? NULL
