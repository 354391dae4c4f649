from fastnono._kernel.job cimport Job, Status


cdef void begin(Job* job) noexcept nogil
cdef void heed(Job* job, bytearray cancelled) noexcept
cdef int begin_until(Job* job, deadline) except -1
cdef int renew(Job* job, deadline) except -1
cdef int raise_for(const Job* job, Status status, str advice=*) except -1
cdef void* allocate_or_raise(Job* job, size_t count, size_t size) except NULL
