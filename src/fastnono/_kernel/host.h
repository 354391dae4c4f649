/* All that the kernels ask of the program that they run in: its signals and its threads. */
#pragma once

#ifdef FN_WITHOUT_PYTHON
#include <stdlib.h>

/* library/exports.c defines it. */
int fn_is_host_ready(void);

/* The library hears no signals, and a call keeps to its caller's thread. So a lock is only a flag. */
static inline int fn_is_interrupted(void) { return 0; }
static inline int fn_start_thread(void (*run)(void *), void *given) { return 0; }

typedef void *fn_Lock;
static inline fn_Lock fn_new_lock(void) { return calloc(1, 1); }
static inline void fn_free_lock(fn_Lock lock) { free(lock); }
static inline void fn_let_go(fn_Lock lock) { *(char *)lock = 0; }
static inline int fn_acquire(fn_Lock lock, long long microseconds) {
    int was_free = !*(char *)lock;
    *(char *)lock = 1;
    return was_free;
}

#else
#include <Python.h>

/* The import has read the settings already, and would have failed on a bad one. */
static inline int fn_is_host_ready(void) { return 1; }

/* Runs Python's signal handlers. If one raises, its exception is left pending on this thread. */
static inline int fn_is_interrupted(void) {
    PyGILState_STATE state = PyGILState_Ensure();
    int has_raised = PyErr_CheckSignals() < 0;
    PyGILState_Release(state);
    return has_raised;
}

/* The threads and locks are Python's own, so they exist wherever it runs. */
typedef PyThread_type_lock fn_Lock;
#define fn_start_thread(run, given) (PyThread_start_new_thread(run, given) != PYTHREAD_INVALID_THREAD_ID)
#define fn_new_lock PyThread_allocate_lock
#define fn_free_lock PyThread_free_lock
#define fn_let_go PyThread_release_lock

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif
static inline int fn_acquire(fn_Lock lock, long long microseconds) {
    int is_acquired = PyThread_acquire_lock_timed(lock, microseconds, 0) == PY_LOCK_ACQUIRED;
#ifdef __SANITIZE_THREAD__
    /* Python waits by sem_clockwait, which ThreadSanitizer does not watch. */
    if (is_acquired) __tsan_acquire(lock);
#endif
    return is_acquired;
}
#endif
