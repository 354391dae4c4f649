# The seam between the kernels and the program that they run in. Nothing else may call Python.

cdef extern from "host.h" nogil:
    # Without Python, the first call chooses the CPU level and the memory limit. It is false if the
    # environment has a bad setting for either.
    bint is_host_ready "fn_is_host_ready"()

    bint is_interrupted "fn_is_interrupted"()

    # False where the system has no thread to give.
    bint start_thread "fn_start_thread"(void (*run)(void*) noexcept, void* given)

    # Any thread may let go of a lock. Waiting for one sleeps; `acquire` is false if time runs out.
    ctypedef void* Lock "fn_Lock"
    Lock new_lock "fn_new_lock"()  # may be NULL
    void free_lock "fn_free_lock"(Lock lock)
    bint acquire "fn_acquire"(Lock lock, long long microseconds)
    void let_go "fn_let_go"(Lock lock)
