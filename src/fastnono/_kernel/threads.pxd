# Numbered tasks on several threads, which never take the GIL.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from fastnono._kernel.bits cimport fetch_add
from fastnono._kernel.host cimport Lock, acquire, free_lock, let_go, new_lock, start_thread
from fastnono._kernel.job cimport (
    OUT_OF_MEMORY, Bookmark, Job, Status, allocate, bookmark, fork_job, is_made_to_fail, pass_on,
    poll, release, release_since
)


# Each task has a job of its own, whose memory is freed after it.
ctypedef void (*Task)(Job* job, void* context, int number) noexcept nogil


cdef struct Team:
    Job* job
    Task task
    void* context
    int tasks
    int64_t taken       # tasks so far
    int64_t failures    # threads whose job has stopped


cdef struct Helper:
    Team* team
    Lock running        # held until the thread has done; NULL if it never started


cdef inline void take_tasks(Team* team, bint hears_signals) noexcept nogil:
    cdef Job job
    cdef int64_t number = fetch_add(&team.taken, 1)
    fork_job(&job, team.job)
    if not hears_signals:
        job.next_signals = INFINITY
    while number < team.tasks:
        team.task(&job, team.context, number)
        if job.stopped and fetch_add(&team.failures, 1) == 0:
            pass_on(team.job, &job)  # which stops the others
        release(&job)
        number = team.tasks if job.stopped else fetch_add(&team.taken, 1)


cdef inline void help_out(void* given) noexcept nogil:
    cdef Helper* helper = <Helper*>given
    take_tasks(helper.team, False)
    let_go(helper.running)


cdef inline void start_helper(Helper* helper, Team* team) noexcept nogil:
    """Where the system has no thread to give, the others do its work."""
    helper.team, helper.running = team, new_lock()
    if helper.running:
        acquire(helper.running, 0)
        if is_made_to_fail(OUT_OF_MEMORY) or not start_thread(help_out, helper):
            free_lock(helper.running)
            helper.running = NULL


cdef inline Status run_tasks(
    Job* job, Task task, void* context, int tasks, int workers
) noexcept nogil:
    """Does them all, on up to so many threads, or stops the job as the first failure stopped."""
    cdef Team team = Team(job=job, task=task, context=context, tasks=tasks, taken=0, failures=0)
    cdef int helpers = max(0, min(workers, tasks) - 1), i
    cdef Bookmark mark = bookmark(job)
    cdef Helper* helper = <Helper*>allocate(job, helpers, sizeof(Helper))
    if job.stopped:
        return job.stopped
    for i in range(helpers):
        start_helper(helper + i, &team)
    take_tasks(&team, True)
    for i in range(helpers):
        if helper[i].running:
            while not acquire(helper[i].running, 10_000):
                poll(job)
            free_lock(helper[i].running)
    return release_since(job, mark)
