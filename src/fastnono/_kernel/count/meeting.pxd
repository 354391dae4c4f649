# The sum of products in which two exact sweeps meet, on several threads.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport PRODUCTS_PER_THREAD
from fastnono._kernel.count.limbs cimport add_product, sum_into, trim
from fastnono._kernel.job cimport Job, allocate, spend
from fastnono._kernel.threads cimport run_tasks


# Writes one factor of a term in limbs. The side is 0 or 1.
ctypedef void (*ReadFactor)(void* context, int side, int term, uint64_t* limbs) noexcept nogil


cdef struct Meeting:
    ReadFactor read
    void* context
    int terms
    size_t words[2]     # that a factor from each side needs
    int threads
    uint64_t* sums      # one for each thread, `sum_words` apart
    size_t sum_words


cdef inline double meeting_bytes(double bits, int workers) noexcept nogil:
    """Bounds the memory for factors of so many bits together, as either sweep pads them."""
    return (workers + 1) * (bits / 6 + 512)


cdef inline void multiply_some(Job* job, void* context, int number) noexcept nogil:
    """Adds up one thread's share of the products."""
    cdef const Meeting* meeting = <const Meeting*>context
    cdef uint64_t* a = <uint64_t*>allocate(job, meeting.words[0], 8)
    cdef uint64_t* b = <uint64_t*>allocate(job, meeting.words[1], 8)
    cdef uint64_t* total = meeting.sums + number * meeting.sum_words
    cdef int term = number
    while term < meeting.terms and not job.stopped:
        meeting.read(meeting.context, 0, term, a)
        if a[0]:
            meeting.read(meeting.context, 1, term, b)
            add_product(total + 1, a, b)
            spend(job, 20 + a[0] * (b[0] + 1))
        term += meeting.threads
    trim(total, meeting.sum_words - 2)


cdef inline const uint64_t* sum_of_products(
    Job* job, ReadFactor read, void* context, int terms, size_t left_words, size_t right_words
) noexcept nogil:
    """Returns the sum in limbs, or NULL if the job stops."""
    cdef double worthwhile = <double>terms * left_words * right_words / PRODUCTS_PER_THREAD
    cdef Meeting meeting
    cdef int i
    meeting.read, meeting.context, meeting.terms = read, context, terms
    meeting.words[0], meeting.words[1] = left_words, right_words
    meeting.threads = <int>min(1 + worthwhile, <double>job.workers)
    meeting.sum_words = left_words + right_words + 2
    meeting.sums = <uint64_t*>allocate(job, <uint64_t>meeting.threads * meeting.sum_words, 8)
    if job.stopped or run_tasks(job, multiply_some, &meeting, meeting.threads, meeting.threads):
        return NULL
    for i in range(1, meeting.threads):
        sum_into(meeting.sums, meeting.sums, meeting.sums + i * meeting.sum_words)
    return meeting.sums
