# Several threads on one sweep, as a pipeline.
#
# A sweep is a row of *stages*, each of which goes up the same table and changes it in place. A
# stage may use whatever lies below the *position* that the stage before it has announced. The
# threads, or *runners*, take the stages in turn:
#
#   stage 7     ==================>         runner 1
#   stage 8       ===========>              runner 2
#   stage 9         =====>                  runner 0, which has finished stage 6
#
# Stages finish in order, so those under way are neighbours, and no more than the runners. Stage s
# can therefore keep its position in place s % runners, where only stage s + 1 waits for it.

from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport NAP_MICROSECONDS, SPIN_SECONDS
from fastnono._kernel.bits cimport fetch_add
from fastnono._kernel.host cimport Lock, acquire, free_lock, let_go, new_lock
from fastnono._kernel.job cimport (
    DONE, OUT_OF_MEMORY, Job, Status, add_progress, allocate_aligned, is_made_to_fail, load_shared,
    now, poll, swap_shared, take_share
)
from fastnono._kernel.probes cimport took
from fastnono._kernel.threads cimport Task, run_tasks


cdef enum:
    FINISHED = 0x7fffffff   # the position of a stage that has left all of the table behind


cdef struct Place:
    # A *mark* is a stage and a position in one number, so that a place's marks only rise.
    int64_t reached
    int64_t awaited     # the mark at which to wake the sleeper, or 0 while there is none
    Lock bell           # held, but for the moment in which the sleeper is woken
    char apart[104]     # keeps each place in cache lines of its own


cdef struct Relay:
    int runners
    Place* places       # NULL for a lone runner, which never waits
    int64_t taken       # stages so far
    double share        # of the progress, for each unit of a stage's weight


cdef inline Relay lone_relay() noexcept nogil:
    return Relay(runners=1, places=NULL, taken=0, share=0)


cdef inline int64_t mark_of(int stage, int64_t position) noexcept nogil:
    return (<int64_t>(stage + 1) << 32) + min(position, <int64_t>FINISHED)


cdef inline int take_stage(Relay* relay) noexcept nogil:
    """Returns the next stage's number, which may be past the last."""
    return fetch_add(&relay.taken, 1)


cdef inline void announce(Relay* relay, int stage, int position) noexcept nogil:
    """Lets the next stage use all that lies below a position."""
    if not relay.places:
        return
    cdef Place* place = relay.places + stage % relay.runners
    cdef int64_t mark = mark_of(stage, position)
    swap_shared(&place.reached, mark)
    cdef int64_t awaited = load_shared(&place.awaited)
    if awaited and mark >= awaited and swap_shared(&place.awaited, 0):
        let_go(place.bell)


cdef inline void nap(Place* place, int64_t mark) noexcept nogil:
    """Sleeps until a mark is reached, or for a short while. Whichever thread sets `awaited` back to
    0 decides whether the bell rings."""
    swap_shared(&place.awaited, mark)
    if load_shared(&place.reached) < mark and acquire(place.bell, NAP_MICROSECONDS):
        return
    if not swap_shared(&place.awaited, 0):
        while not acquire(place.bell, NAP_MICROSECONDS):
            pass


cdef inline Status wait_for(
    Job* job, Relay* relay, int stage, int position, int lead
) noexcept nogil:
    """Waits until the stage before this one has announced a position, or the job stops.

    A runner that has to sleep lets the other gain a further `lead`, so that it seldom sleeps.
    """
    if not relay.places or stage == 0:
        return DONE
    cdef Place* place = relay.places + (stage - 1) % relay.runners
    cdef int64_t mark = mark_of(stage - 1, position)
    if load_shared(&place.reached) >= mark:
        return DONE
    cdef double bedtime = now() + SPIN_SECONDS
    while load_shared(&place.reached) < mark and not job.stopped:
        if now() >= bedtime:
            nap(place, mark_of(stage - 1, <int64_t>position + lead))
            poll(job)
    return job.stopped


cdef inline Status finish_stage(Job* job, Relay* relay, int stage, double weight) noexcept nogil:
    if wait_for(job, relay, stage, FINISHED, 0):
        return job.stopped
    announce(relay, stage, FINISHED)
    add_progress(job, weight * relay.share)
    return DONE


cdef inline Status open_places(Job* job, Relay* relay) noexcept nogil:
    cdef Place* places = <Place*>allocate_aligned(job, relay.runners * sizeof(Place))
    cdef int i
    if job.stopped:
        return job.stopped
    relay.places = places
    for i in range(relay.runners):
        places[i].bell = NULL if is_made_to_fail(OUT_OF_MEMORY) else new_lock()
        if not places[i].bell:
            job.stopped = OUT_OF_MEMORY
            return job.stopped
        acquire(places[i].bell, 0)
    return DONE


cdef inline void close_places(Relay* relay) noexcept nogil:
    cdef int i
    for i in range(relay.runners):
        if relay.places[i].bell:
            let_go(relay.places[i].bell)
            free_lock(relay.places[i].bell)


cdef inline Status run_relay(
    Job* job, Relay* relay, Task runner, void* context, int runners, double weight
) noexcept nogil:
    """Calls `runner` on so many threads. The stages that they take have that weight in all."""
    relay[0] = lone_relay()
    relay.runners, relay.share = runners, take_share(job) / weight
    if runners == 1:
        runner(job, context, 0)
    elif not open_places(job, relay):
        took("a relay of several threads")
        run_tasks(job, runner, context, runners, runners)
    if relay.places:
        close_places(relay)
    return job.stopped


cdef struct Staffing:
    # How the two halves of a piece share the threads.
    int halves_at_once
    int runners     # for each half


cdef inline Staffing staff_halves(int workers, int most_runners) noexcept nogil:
    """Sweeps the halves side by side, unless one at a time keeps more threads busy."""
    cdef int alone = min(workers, most_runners), beside = min(workers // 2, most_runners)
    if 2 * beside >= alone:
        return Staffing(halves_at_once=2, runners=beside)
    return Staffing(halves_at_once=1, runners=alone)
