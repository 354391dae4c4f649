# Opens jobs under the memory limit, and turns their outcomes into exceptions.
#
# Uses values/containers.pxi.

import os
from operator import index

from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.exc cimport PyErr_Occurred
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from fastnono._base.errors import (
    BudgetSpent, Contradiction, InvalidInput, LimitExceeded, SolveTimeout, show
)
from fastnono._base.limits import DEFAULT_MEMORY_LIMIT

from fastnono._kernel.job cimport (
    IMPOSSIBLE, OUT_OF_MEMORY, OVER_BUDGET, OVER_LIMIT, TIMED_OUT, Job, Status, allocate, now,
    open_job, report
)


cdef size_t memory_limit = DEFAULT_MEMORY_LIMIT


def get_memory_limit():
    """The most that the tables of one call may take.

    Returns
    -------
    int
        In bytes.

    Examples
    --------
    >>> get_memory_limit() == 2**30
    True
    """
    return memory_limit


def set_memory_limit(limit):
    """Sets the most that the tables of one call may take, for the whole process.

    Parameters
    ----------
    limit : int
        In bytes.

    Examples
    --------
    >>> set_memory_limit(2**30)
    """
    global memory_limit
    if not 0 < index(limit) <= 2**56:
        raise InvalidInput(f"the memory limit must be from 1 to 2**56 bytes, not {show(limit)}")
    memory_limit = limit


cdef void begin(Job* job) noexcept nogil:
    open_job(job, memory_limit)


cdef void heed(Job* job, bytearray cancelled) noexcept:
    """Makes the job stop once the byte is set. The caller keeps it alive."""
    if cancelled is not None:
        job.cancelled = PyByteArray_AS_STRING(cancelled)


cdef int begin_until(Job* job, deadline) except -1:
    """Opens a job under a `Deadline`, or None. The caller keeps that alive."""
    begin(job)
    return renew(job, deadline)


cdef int begin_with(Job* job, effort) except -1:
    """Opens a job with the time, the threads and all the progress left of an `Effort`, or None."""
    begin(job)
    if effort is not None:
        renew(job, effort.deadline)
        job.workers, job.share = effort.workers, effort.left
        job.progress = <int64_t*>data_of(effort.counter)
    return 0


cdef inline int finish(Job* job) except -1:
    """Raises if the job was stopped, and else reports it done."""
    if job.stopped:
        raise_for(job, job.stopped)
    report(job, 1)
    return 0


cdef int renew(Job* job, deadline) except -1:
    """Puts a job that is already open under a `Deadline`."""
    job.deadline, job.cancelled = INFINITY, NULL
    if deadline is not None:
        job.deadline = now() + <double>deadline.seconds_left()
        heed(job, deadline.cancelled)
    return 0


cdef int raise_for(const Job* job, Status status) except -1:
    """Raises what a status other than DONE stands for."""
    if not status:
        return 0
    if PyErr_Occurred():  # from a signal handler
        return -1
    if status == IMPOSSIBLE:
        raise Contradiction("no placement of the clue agrees with the line")
    if status == TIMED_OUT:
        raise SolveTimeout("the time ran out before there was an answer")
    if status == OVER_BUDGET:
        raise BudgetSpent
    if status == OVER_LIMIT:
        raise LimitExceeded(
            f"this needs at least {job.allocated:,} bytes, past the memory limit of {job.limit:,}; "
            "raise it with set_memory_limit() or FASTNONO_MEMORY_LIMIT",
            limit=job.limit,
        )
    if status == OUT_OF_MEMORY:
        raise MemoryError(f"could not allocate {job.allocated:,} bytes")
    raise InterruptedError("the work was cancelled or interrupted, and cannot go on")


cdef void* allocate_or_raise(Job* job, size_t count, size_t size) except NULL:
    cdef void* memory = allocate(job, count, size)
    if not memory:
        raise_for(job, job.stopped)
    return memory


if _setting := os.environ.get("FASTNONO_MEMORY_LIMIT"):
    if not _setting.isdecimal():
        raise InvalidInput(f"FASTNONO_MEMORY_LIMIT must be a number of bytes, not {show(_setting)}")
    set_memory_limit(int(_setting))
