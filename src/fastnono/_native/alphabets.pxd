cimport cython
from libc.stdint cimport int8_t


@cython.final
cdef class Alphabet:
    cdef readonly tuple values
    cdef dict by_dtype
    cdef int cell_of(self, value) except -2
    cdef int refuse(self, value, Py_ssize_t i) except -1
    cdef tuple items_for(self, dtype)
    cdef int read_array(self, array, int8_t* cells) except -1
    cdef int read(self, line, int8_t* cells, Py_ssize_t length) except -1
    cdef object write_array(self, const int8_t* cells, like)
    cdef list write_list(self, const int8_t* cells, Py_ssize_t length)
    cdef object write(self, const int8_t* cells, Py_ssize_t length, like)


cdef Py_ssize_t length_of(line) except -1
