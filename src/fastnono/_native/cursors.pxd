cimport cython
from libc.stdint cimport uint64_t

from fastnono._kernel.job cimport Job
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.forms cimport RowForm
from fastnono._kernel.listing.odometer cimport Shifts
from fastnono._kernel.listing.tails cimport Tails
from fastnono._native.cells cimport OwnedLine


@cython.final
cdef class Course:
    cdef Job job
    cdef OwnedLine owner
    cdef Shifts shifts


cdef class Cursor:
    cdef Job job
    cdef Course course
    cdef const Line* line
    cdef int* shift
    cdef uint64_t* mask
    cdef bint started
    cdef int step(self) noexcept nogil


@cython.final
cdef class ShortMasks(Cursor):
    cdef Tails tails


@cython.final
cdef class Filler(Cursor):
    cdef Tails tails
    cdef cython.pymutex lock
    cdef object new_array, dtype
    cdef RowForm form
    cdef size_t columns
    cdef char* row      # the last placement, unless the tails are used
    cdef size_t fill(self, char* rows, size_t room) noexcept nogil
    cdef object take(self, size_t room)
