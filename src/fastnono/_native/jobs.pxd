cimport cython

from fastnono._kernel.job cimport Job, Status


@cython.final
cdef class Flag:
    cdef char raised


cdef void begin(Job* job) noexcept nogil
cdef int raise_for(const Job* job, Status status, str advice=*) except -1
cdef void* allocate_or_raise(Job* job, size_t count, size_t size) except NULL
