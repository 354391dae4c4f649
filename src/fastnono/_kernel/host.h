/* All that the kernels ask of the program that they run in: its signals and its threads. */
#pragma once
#include <Python.h>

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
#define fn_acquire(lock, microseconds) PyThread_acquire_lock_timed(lock, microseconds, 0)
#define fn_let_go PyThread_release_lock
