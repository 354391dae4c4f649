cimport cython
from libc.stdint cimport uint64_t

from fastnono._kernel.job cimport Job
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.odometer cimport Shifts
from fastnono._kernel.listing.tails cimport FillMasks, Tails


@cython.final
cdef class OwnedLine:
    cdef Job job
    cdef Line line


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
    cdef FillMasks fill_masks
    cdef cython.pymutex lock
    cdef object new_array, dtype
    cdef size_t fill_long(self, uint64_t* masks, size_t room) noexcept nogil
    cdef object take(self, size_t room)
