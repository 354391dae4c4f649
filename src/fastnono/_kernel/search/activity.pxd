# Which variable to guess next: the one most involved in recent conflicts (VSIDS; Moskewicz et
# al., "Chaff: engineering an efficient SAT solver", 2001).
#
# A heap would pay at every assignment. Here an assignment sets a sign bit, and a guess rescans
# the buckets that changed in a loop that the compiler vectorises: floats of one sign order as ints.
#
# A bucket's scan finds the best score and its place in one `max`, at the cost of its last byte:
#
#   place   score            bits       key = (bits | ff) ^ place
#   0       1.0              3f800000   3f8000ff
#   1       8.0, assigned    c1000000   c10000fe    negative, so it loses to any open variable
#   2       2.0              40000000   400000fd    the winner: ~fd is its place
#   3       2.0              40000000   400000fc    a tie goes to the earlier place

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy, memset

from fastnono._base.thresholds cimport DECAY
from fastnono._kernel.bits cimport assume
from fastnono._kernel.job cimport Job, allocate


cdef enum:
    BUCKET = 256
    SIGN = -2147483648


cdef union Score:
    float value
    int32_t bits    # negative while the variable is assigned


cdef struct Activity:
    Score* score
    int32_t* best   # for each bucket, its best score, with the variable's place in the lowest byte
    uint8_t* stale  # for each bucket
    int buckets
    float bump
    Score* other_score  # of the mode that is at rest; see schedule.pxd
    float other_bump


cdef inline void open_activity(Job* job, Activity* activity, int variables) noexcept nogil:
    cdef int i
    activity.buckets, activity.bump, activity.other_bump = variables // BUCKET + 1, 1, 1
    activity.other_score = <Score*>allocate(job, activity.buckets * BUCKET, sizeof(Score))
    activity.score = <Score*>allocate(job, activity.buckets * BUCKET, sizeof(Score))
    activity.best = <int32_t*>allocate(job, activity.buckets, sizeof(int32_t))
    activity.stale = <uint8_t*>allocate(job, activity.buckets, 1)
    if not job.stopped:
        for i in range(variables, activity.buckets * BUCKET):
            withdraw(activity, i)
        for i in range(activity.buckets):
            activity.stale[i] = True


cdef inline void grow_activity(Job* job, Activity* activity, int kept, int room) noexcept nogil:
    cdef Activity old = activity[0]
    open_activity(job, activity, room)
    if not job.stopped:
        memcpy(activity.score, old.score, kept * sizeof(Score))
        memcpy(activity.other_score, old.other_score, kept * sizeof(Score))
        activity.bump, activity.other_bump = old.bump, old.other_bump


cdef inline void withdraw(Activity* activity, unsigned variable) noexcept nogil:
    activity.score[variable].bits |= SIGN
    activity.stale[variable // BUCKET] = True


cdef inline void offer(Activity* activity, unsigned variable) noexcept nogil:
    activity.score[variable].bits &= ~SIGN
    activity.stale[variable // BUCKET] = True


cdef inline void set_score(Activity* activity, unsigned variable, float score) noexcept nogil:
    """Gives an open variable a score."""
    activity.score[variable].value = score if score > 0 else 0  # a NaN could look assigned
    activity.stale[variable // BUCKET] = True


cdef inline void bump(Activity* activity, int variable) noexcept nogil:
    """Raises the score of an assigned variable, which is kept negated."""
    assume(activity.score[variable].bits < 0)
    activity.score[variable].value -= activity.bump


cdef inline void decay(Activity* activity) noexcept nogil:
    """Lets later conflicts count for more."""
    cdef float shrink = 1e-20
    cdef int i
    activity.bump /= DECAY / 1000.0
    if activity.bump > 1e20:
        activity.bump *= shrink
        for i in range(activity.buckets * BUCKET):
            activity.score[i].value *= shrink
            activity.stale[i // BUCKET] = True


cdef inline int most_active(Activity* activity) noexcept nogil:
    """Finds the open variable with the best score. There must be one."""
    cdef const Score* score
    cdef int bucket, i, winner = 0
    cdef int32_t best
    for bucket in range(activity.buckets):
        if activity.stale[bucket]:
            score, best = activity.score + bucket * BUCKET, SIGN
            for i in range(BUCKET):
                best = max(best, (score[i].bits | (BUCKET - 1)) ^ i)
            activity.best[bucket], activity.stale[bucket] = best, False
        if activity.best[bucket] | (BUCKET - 1) > activity.best[winner] | (BUCKET - 1):
            winner = bucket
    assume(activity.best[winner] >= 0)
    return winner * BUCKET + (~activity.best[winner] & (BUCKET - 1))


cdef inline void swap_scores(Activity* activity) noexcept nogil:
    """Swaps the two modes' scores. The signs stay, as they tell which variables are assigned."""
    cdef int32_t differing
    cdef int i
    for i in range(activity.buckets * BUCKET):
        differing = (activity.score[i].bits ^ activity.other_score[i].bits) & ~SIGN
        activity.score[i].bits ^= differing
        activity.other_score[i].bits ^= differing
    memset(activity.stale, True, activity.buckets)
    activity.bump, activity.other_bump = activity.other_bump, activity.bump


cdef inline void clear_scores(Activity* activity) noexcept nogil:
    cdef int i
    for i in range(activity.buckets * BUCKET):
        activity.score[i].bits &= SIGN
        activity.other_score[i].bits = 0
    memset(activity.stale, True, activity.buckets)
    activity.bump = activity.other_bump = 1
