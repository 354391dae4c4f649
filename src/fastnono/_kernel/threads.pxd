# Numbered tasks on several threads, which never take the GIL.
#
# Each thread works under a job of its own. The first whose job stops counts a failure in the job
# that they all work for, and that stops the others at their next poll.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t

from fastnono._base.thresholds cimport NAP_MICROSECONDS
from fastnono._kernel.bits cimport fetch_add
from fastnono._kernel.host cimport Lock, acquire, free_lock, let_go, new_lock, start_thread
from fastnono._kernel.job cimport (
    DONE, OUT_OF_MEMORY, Bookmark, Job, Status, allocate, bookmark, fork_job, is_made_to_fail, poll,
    release, release_since
)


# The memory that a task allocates from its job is freed after it.
ctypedef void (*Task)(Job* job, void* context, int number) noexcept nogil


cdef struct Team:
    Job* job
    Task task
    void* context
    int tasks
    int64_t taken       # tasks so far
    Status failure      # of the first thread that stopped,
    uint64_t allocated  # and the bytes that it had asked for


cdef struct Helper:
    Team* team
    Lock running        # held until the thread has done; NULL if it never started


cdef inline void note_failure(Team* team, const Job* own) noexcept nogil:
    if own.stopped and fetch_add(&team.job.failures, 1) == 0:
        team.failure, team.allocated = own.stopped, own.allocated


cdef inline void take_tasks(Team* team, Job* own) noexcept nogil:
    cdef int64_t number
    while not own.stopped:
        number = fetch_add(&team.taken, 1)
        if number >= team.tasks:
            return
        team.task(own, team.context, number)
        note_failure(team, own)
        release(own)


cdef inline void help_out(void* given) noexcept nogil:
    cdef Helper* helper = <Helper*>given
    cdef Job own
    fork_job(&own, helper.team.job)
    own.next_signals = INFINITY  # only the caller's thread can run their handlers
    take_tasks(helper.team, &own)
    let_go(helper.running)


cdef inline void start_helper(Helper* helper, Team* team) noexcept nogil:
    """Starts a thread. Where the system has none to give, the others do its work."""
    helper.team, helper.running = team, new_lock()
    if helper.running:
        acquire(helper.running, 0)
        if is_made_to_fail(OUT_OF_MEMORY) or not start_thread(help_out, helper):
            free_lock(helper.running)
            helper.running = NULL


cdef inline void join_helper(Helper* helper, Job* own) noexcept nogil:
    """Sleeps until the thread has done, but wakes to hear signals on its behalf."""
    if helper.running:
        while not acquire(helper.running, NAP_MICROSECONDS):
            poll(own)
            note_failure(helper.team, own)
        free_lock(helper.running)


cdef inline Status run_tasks(
    Job* job, Task task, void* context, int tasks, int workers
) noexcept nogil:
    """Does all the tasks on up to so many threads, or stops the job as the first failure did."""
    cdef Team team = Team(
        job=job, task=task, context=context, tasks=tasks, taken=0, failure=DONE, allocated=0
    )
    cdef int helpers = max(0, min(workers, tasks) - 1), i
    cdef Bookmark mark = bookmark(job)
    cdef Helper* helper = <Helper*>allocate(job, helpers, sizeof(Helper))
    cdef Job own
    if job.stopped:
        return job.stopped
    fork_job(&own, job)
    own.steps_left = job.steps_left
    for i in range(helpers):
        start_helper(helper + i, &team)
    take_tasks(&team, &own)
    for i in range(helpers):
        join_helper(helper + i, &own)
    job.steps_left, job.next_signals, job.failures = own.steps_left, own.next_signals, 0
    if team.failure:
        job.stopped, job.allocated = team.failure, team.allocated
    return release_since(job, mark)
