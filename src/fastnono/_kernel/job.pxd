# A job is the time and memory that one piece of work may use. Kernels allocate from it and need
# not free: its owner releases everything at once, so no error path can leak.

from libc.math cimport INFINITY, ldexp
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

from fastnono._base.thresholds cimport POCKET_ROOM, ROUNDS_AT_ONCE, STEPS_PER_POLL
from fastnono._kernel.bits cimport fetch_add
from fastnono._kernel.host cimport is_interrupted
from fastnono._kernel.probes cimport IS_SHRUNK, is_due, press_ctrl_c


cdef extern from * nogil:
    """
    #define fn_load_shared(number) __atomic_load_n(number, __ATOMIC_SEQ_CST)
    #define fn_swap_shared(number, value) __atomic_exchange_n(number, value, __ATOMIC_SEQ_CST)
    """
    # These read and write a number that other threads use too. A swap returns the old value.
    int64_t load_shared "fn_load_shared"(const int64_t* number)
    int64_t swap_shared "fn_swap_shared"(int64_t* number, int64_t value)


cdef enum Status:
    DONE = 0
    IMPOSSIBLE      # no placement, or no (further) solution
    TIMED_OUT
    OVER_BUDGET     # a search met as many conflicts as it was allowed
    PAUSED          # a search has done as much work as it may for now
    CANCELLED       # another thread raised the job's flag, or its parent stopped
    INTERRUPTED     # a signal handler raised; its exception is pending on this thread
    OVER_LIMIT      # the job asked for more than its memory limit
    OUT_OF_MEMORY

cdef enum:
    POCKET_WORDS = 256      # no fewer than POCKET_ROOM
    SPARE_WORDS = 8         # after them, so that a small allocation may clear more than it takes
    PROGRESS_BITS = 40      # all of the work is 2**40 of progress
    HEADER_BYTES = 64       # holds the link to the previous allocation


cdef struct Job:
    Status stopped          # DONE while the work may go on
    int64_t steps_left      # until the next look at the clock
    double deadline
    double next_signals     # when to run signal handlers next; infinite for never
    const volatile char* cancelled  # may be NULL
    const Job* parent       # may be NULL
    int64_t failures        # among the threads that work for it now; the one field that they write
    int workers             # threads that it may keep busy
    int64_t* progress       # may be NULL; other jobs add to it too
    double share            # of all the work, that it has yet to report
    size_t limit            # bytes
    uint64_t allocated      # bytes asked for, including a request that was refused
    void** newest           # heap allocations, as a linked list
    size_t pocket_used      # words
    uint64_t pocket[POCKET_WORDS + SPARE_WORDS]     # serves short lines without the heap


cdef struct Bookmark:
    void** newest
    uint64_t allocated
    size_t pocket_used


cdef inline double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + 1e-9 * time.tv_nsec


cdef inline bint is_made_to_fail(Status how) noexcept nogil:
    """Whether a test wants this very step to fail in this way. It never does in production."""
    return IS_SHRUNK and is_due(how)


cdef inline void open_job(Job* job, size_t limit) noexcept nogil:
    job.stopped = DONE
    job.steps_left = STEPS_PER_POLL
    job.deadline = INFINITY
    job.next_signals = 0
    job.cancelled, job.parent, job.progress = NULL, NULL, NULL
    job.workers, job.share, job.failures = 1, 0, 0
    job.limit = limit
    job.allocated = job.pocket_used = 0
    job.newest = NULL


cdef inline void fork_job(Job* child, const Job* job) noexcept nogil:
    """The child has memory of its own, but stops when the job would."""
    open_job(child, job.limit)
    child.deadline, child.cancelled, child.parent = job.deadline, job.cancelled, job
    child.next_signals, child.progress = job.next_signals, job.progress


cdef inline double take_share(Job* job) noexcept nogil:
    """Takes over the progress that the job has yet to report, to deal it out among threads."""
    cdef double share = job.share
    job.share = 0
    return share


cdef inline void add_progress(const Job* job, double share) noexcept nogil:
    """Notes that a further share of all the work is done."""
    if job.progress:
        fetch_add(job.progress, <int64_t>ldexp(share, PROGRESS_BITS))


cdef inline void report(Job* job, double fraction) noexcept nogil:
    """Notes that so much of what the job had left to do is done."""
    if job.progress:
        add_progress(job, fraction * job.share)
        job.share *= 1 - fraction


cdef inline Status pass_on(Job* job, const Job* child) noexcept nogil:
    """Stops the job if its child has stopped. A job that stopped first keeps its own reason."""
    if child.stopped and not job.stopped:
        job.stopped, job.allocated = child.stopped, child.allocated
    return job.stopped


cdef inline void release(Job* job) noexcept nogil:
    """Frees all that the job allocated. It can then be used again."""
    cdef void** older
    while job.newest:
        older = <void**>job.newest[0]
        free(job.newest)
        job.newest = older
    job.allocated = job.pocket_used = 0


cdef inline Bookmark bookmark(const Job* job) noexcept nogil:
    return Bookmark(newest=job.newest, allocated=job.allocated, pocket_used=job.pocket_used)


cdef inline Status release_since(Job* job, Bookmark mark) noexcept nogil:
    """Frees what was allocated after the mark, unless the job has stopped."""
    cdef void** older
    if job.stopped:
        return job.stopped
    while job.newest != mark.newest:
        older = <void**>job.newest[0]
        free(job.newest)
        job.newest = older
    job.allocated, job.pocket_used = mark.allocated, mark.pocket_used
    return DONE


cdef inline Status afford(Job* job, double needed) noexcept nogil:
    """Stops the job at once if work that it has yet to do would pass its limit."""
    if not job.stopped and (job.allocated + needed > job.limit or is_made_to_fail(OVER_LIMIT)):
        job.allocated += <uint64_t>min(needed, 1e18)
        job.stopped = OVER_LIMIT
    return job.stopped


cdef inline void* allocate(Job* job, uint64_t count, uint64_t size) noexcept nogil:
    """Returns zeroed memory, or NULL with the job stopped, which callers may test just once.

    Work out both numbers in 64 bits, since a `size_t` has only 32 in WebAssembly. Any size within
    memory that this has given fits a `size_t`.
    """
    cdef uint64_t words = (count * size + 7) >> 3
    cdef void** memory
    if job.pocket_used + words < <uint64_t>POCKET_ROOM:
        memory = <void**>(job.pocket + job.pocket_used)
        job.pocket_used += words
        if words <= SPARE_WORDS:  # a constant size needs no call
            return memset(memory, 0, 8 * SPARE_WORDS)
        return memset(memory, 0, 8 * words)
    if job.stopped:
        return NULL
    job.allocated += 8 * words
    if job.allocated > job.limit or is_made_to_fail(OVER_LIMIT):
        job.stopped = OVER_LIMIT
        return NULL
    memory = NULL if is_made_to_fail(OUT_OF_MEMORY) else <void**>calloc(1, HEADER_BYTES + 8 * words)
    if not memory:
        job.stopped = OUT_OF_MEMORY
        return NULL
    memory[0] = job.newest
    job.newest = memory
    return <char*>memory + HEADER_BYTES


cdef inline void* allocate_aligned(Job* job, uint64_t size) noexcept nogil:
    """Allocates memory that starts a cache line."""
    return <void*>((<size_t>allocate(job, size + 63, 1) + 63) & ~<size_t>63)


cdef inline bint is_cancelled(const Job* job) noexcept nogil:
    cdef const Job* ancestor = job.parent
    while ancestor:
        if ancestor.stopped or load_shared(&ancestor.failures):
            return True
        ancestor = ancestor.parent
    return job.cancelled != NULL and job.cancelled[0]


cdef inline void inject_stop(Job* job, double time) noexcept nogil:
    """Brings about the reason to stop that a test wants now, if the job could really meet it."""
    if job.deadline < INFINITY and is_made_to_fail(TIMED_OUT):
        job.deadline = time
    if job.cancelled and is_made_to_fail(CANCELLED):
        (<char*>job.cancelled)[0] = True
    if job.next_signals < INFINITY and is_made_to_fail(INTERRUPTED):
        press_ctrl_c()
        job.next_signals = time


cdef inline void poll(Job* job) noexcept nogil:
    cdef double time = now()
    job.steps_left = STEPS_PER_POLL
    if job.stopped:
        return
    if IS_SHRUNK:
        inject_stop(job, time)
    if time >= job.deadline:
        job.stopped = TIMED_OUT
    elif is_cancelled(job):
        job.stopped = CANCELLED
    elif time >= job.next_signals:
        # The first poll only winds the clock, so that short jobs never take the GIL.
        if job.next_signals and is_interrupted():
            job.stopped = INTERRUPTED
        job.next_signals = time + 0.04


cdef inline Status spend(Job* job, int64_t steps) noexcept nogil:
    """Accounts for work done. Anything but DONE tells the caller to stop."""
    job.steps_left -= steps
    if job.steps_left < 0:
        poll(job)
    return job.stopped


cdef inline Status spend_on_round(Job* job, int64_t number, int steps) noexcept nogil:
    """Accounts for a loop whose rounds are too short to call `spend` in each."""
    if number % ROUNDS_AT_ONCE == ROUNDS_AT_ONCE - 1:
        return spend(job, <int64_t>ROUNDS_AT_ONCE * steps)
    return DONE
