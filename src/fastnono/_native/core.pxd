# What _lines/calls.pyx calls directly, since a Python call would be a tenth of a short line's time.

from libc.stdint cimport int8_t


cdef bint is_sequence(value) noexcept
cdef object read_integer(value, str name)
cdef int read_length(length) except -1
cdef void* data_of(array) except? NULL
cdef str text_of_cells(const int8_t* cells, Py_ssize_t length)
cdef int solve_plain_cells(clue, int8_t* cells, int length, bint by_overlap) except -1
cdef object count_or_defer(clue, given, mod, effort, list deferred)
