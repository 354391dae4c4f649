# Several searches of one puzzle that differ, each on a thread (a portfolio, as in Hamadi, Jabbour
# and Sais, "ManySAT", 2009).
#
# The winner is the one that needs least work, not least time, so a run can be repeated. The first
# to finish lowers a shared bound on the work, and the others go on only until they pass it.
#
# The first racer is the search that one worker would make. The others have a handicap: its work
# before they began, their own setting up, and a fraction of all that they do. They have then passed
# the bound by the time that it wins, even on slightly slower cores, and it need not wait for them.

from libc.stdint cimport INT64_MAX, int8_t, int64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport SETUP_WORK, WORK_ALONE
from fastnono._kernel.bits cimport lower_to
from fastnono._kernel.grid.interface cimport Solving
from fastnono._kernel.job cimport DONE, INTERRUPTED, Job, allocate, fork_job, pass_on, release
from fastnono._kernel.search.solver cimport Listing, close_solver, list_solutions, work_done
from fastnono._kernel.threads cimport run_tasks


cdef enum:
    RANKS = 1024    # a score is the work times this, plus the racer's number to break ties


cdef struct Racer:
    Solving* solving
    Listing listing
    int64_t score   # INT64_MAX unless it finished


cdef struct Race:
    Racer* racer    # the first goes on with the caller's search
    int64_t bound   # on the work that is still worth doing


cdef inline void run_racer(Job* job, void* context, int number) noexcept nogil:
    cdef Race* race = <Race*>context
    cdef Racer* racer = race.racer + number
    cdef Solving* solving = racer.solving
    if number:
        fork_job(&solving.job, job)
    if list_solutions(solving, &racer.listing):
        racer.score = work_done(solving) * RANKS + number
        lower_to(&race.bound, work_done(solving))
    if number == 0 or solving.job.stopped == INTERRUPTED:  # another's lack of memory is no loss
        pass_on(job, &solving.job)
    if number:
        close_solver(solving)


cdef inline void enter_racer(Job* job, Race* race, int number) noexcept nogil:
    cdef Racer* racer = race.racer + number
    cdef const Solving* first = race.racer[0].solving
    cdef size_t area = first.puzzle.width * first.puzzle.height
    racer.solving, racer.score = <Solving*>allocate(job, 1, sizeof(Solving)), INT64_MAX
    racer.listing = race.racer[0].listing
    racer.listing.found, racer.listing.kept = 0, <int8_t**>allocate(job, 2, sizeof(void*))
    cdef int8_t* cells = <int8_t*>allocate(job, 2, area)
    if not job.stopped:
        racer.listing.kept[0], racer.listing.kept[1] = cells, cells + area
        racer.solving.puzzle, racer.solving.restless = first.puzzle, first.restless
        racer.solving.variant = number
        racer.solving.head_start = work_done(first) + SETUP_WORK * area


cdef inline int64_t find_solutions(
    Solving* solving, int64_t wanted, int8_t** kept, int keep
) noexcept nogil:
    """Returns how many there are, up to `wanted`. It stores and verifies the first `keep`.

    With several workers, at most two may be kept, and nothing more can be asked afterwards.
    """
    cdef int workers = solving.job.workers, i
    cdef Race race = Race(racer=NULL, bound=WORK_ALONE if workers > 1 else INT64_MAX)
    cdef Listing listing = Listing(
        wanted=wanted, found=0, kept=kept, keep=keep, most_work=&race.bound
    )
    cdef Job job
    if list_solutions(solving, &listing) or solving.job.stopped:
        return listing.found
    fork_job(&job, &solving.job)
    job.parent, solving.job.parent = NULL, &job
    race.racer, race.bound = <Racer*>allocate(&job, workers, sizeof(Racer)), INT64_MAX
    if race.racer:
        race.racer[0] = Racer(solving=solving, listing=listing, score=INT64_MAX)
        for i in range(1, workers):
            enter_racer(&job, &race, i)
    if not job.stopped:
        run_tasks(&job, run_racer, &race, workers, workers)
        listing.found = take_result(solving, &race, workers, &job)
    solving.job.parent = NULL
    solving.status = pass_on(&solving.job, &job) or solving.status
    release(&job)
    return listing.found


cdef inline int64_t take_result(
    Solving* solving, Race* race, int workers, Job* job
) noexcept nogil:
    """Makes the winner's result the caller's. Without a winner, the first racer's stands."""
    cdef Racer* best = race.racer
    cdef int i
    for i in range(1, workers):
        if race.racer[i].score < best.score:
            best = race.racer + i
    if best.score < INT64_MAX and job.stopped != INTERRUPTED:
        job.stopped = solving.job.stopped = DONE
    if best != race.racer:
        for i in range(min(best.listing.found, best.listing.keep)):
            memcpy(
                race.racer[0].listing.kept[i], best.listing.kept[i],
                solving.puzzle.width * solving.puzzle.height,
            )
        solving.status, solving.is_wrong = best.solving.status, best.solving.is_wrong
        solving.lines, solving.guesses = best.solving.lines, best.solving.guesses
        solving.conflicts = best.solving.conflicts
    return best.listing.found
