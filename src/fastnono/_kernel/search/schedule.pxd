# When to restart, in which mode, and when to bring the beliefs up to date.
#
# STABLE mode looks for a solution, guided by belief propagation. Most of its turns begin with a
# *dive*, which guesses the surest cells first and updates the beliefs on the way down. FOCUSED mode
# only follows the conflicts, which suits proofs. The two keep their own activities, since a dive
# overwrites them. (The names are those of Biere and Fleury, "Chasing target phases", 2020.) PROBING
# and ANNEALING mode are in probing.pxd and annealing.pxd.
#
# Progress towards a proof is told by the *glue* of the learnt clauses: the fewer guesses a conflict
# depends on, the more its clause rules out. Progress towards a solution is told by the *depth*: the
# most variables that a mode has assigned without a conflict.

from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport (
    ANNEALING_SHARE, ANNEALING_UNIT, CONFLICT_STEP, COSTLY_BELIEFS, DIVE_CONFLICTS, DIVE_STEP,
    FEW_VARIABLES, FIRST_ROUNDS, FIRST_SHARE, FIRST_TURN, FOCUSED_UNIT, FRESH_GLUE, FRESH_UNIT,
    GREATEST_SHARE, HEAD_START, HOPELESS_GLUE, HOPELESS_SHARE, KEEN_SHARE, LEAST_SHARE, LOCAL_GLUE,
    NOISY_GLUE, RESTART_ROUNDS, STABLE_UNIT, TOKEN_SHARE, USUAL_AREA, USUAL_SHARE
)
from fastnono._kernel.search.activity cimport clear_scores, swap_scores
from fastnono._kernel.search.belief cimport forget_beliefs, open_belief
from fastnono._kernel.search.clauses cimport forget_clauses
from fastnono._kernel.search.decide cimport consult_beliefs, work_of_round
from fastnono._kernel.search.state cimport (
    ANNEALING, FOCUSED, PROBING, STABLE, Account, Mode, Schedule, Search, backtrack,
    has_order_encoding, work_of
)


cdef inline int64_t luby(int64_t i) noexcept nogil:
    """Gives term i, from 1, of 1 1 2 1 1 2 4 ... (Luby, Sinclair and Zuckerman, 1993)."""
    cdef int64_t size
    while True:
        size = 1
        while size < i:
            size = 2 * size + 1
        if size == i:
            return (size + 1) // 2
        i -= size // 2


cdef inline bint is_restart_due(const Search* search) noexcept nogil:
    if search.schedule.mode in (PROBING, ANNEALING):
        return work_of(search) >= search.schedule.next_restart
    return search.conflicts >= max(1, search.schedule.next_restart)


cdef inline double mean_glue(const Search* search) noexcept nogil:
    """Averages the glue in stable and focused mode. Probing's is far lower, and is judged apart."""
    cdef const Account* probing = &search.schedule.account[<int>PROBING]
    cdef const Account* booked = &search.schedule.booked
    return (booked.glue - probing.glue) / max(1.0, booked.conflicts - probing.conflicts)


cdef inline bint is_proof_hopeless(const Search* search) noexcept nogil:
    return not has_order_encoding(search) and mean_glue(search) > HOPELESS_GLUE


cdef inline double squared(double number) noexcept nogil:
    return number * number  # `pow` may round differently on another system


cdef inline double probing_share(const Search* search) noexcept nogil:
    """Probing should have this percentage of the work. It rises steeply as probing gets as deep as
    the other modes do, as long as its wrong tries fail for their own sake, and not for that of
    earlier guesses."""
    cdef const Account* account = &search.schedule.account[0]
    cdef double others = max(account[<int>STABLE].deepest, account[<int>FOCUSED].deepest)
    cdef double glue = account[<int>PROBING].glue / (account[<int>PROBING].conflicts + 1.0)
    cdef double depth = min(1.0, account[<int>PROBING].deepest / (others + 1))
    cdef double progress = depth * LOCAL_GLUE / max(10 * glue, <double>LOCAL_GLUE)
    if has_order_encoding(search):
        return TOKEN_SHARE
    if not account[<int>PROBING].turns:
        return FIRST_SHARE
    if mean_glue(search) > NOISY_GLUE:
        return TOKEN_SHARE + (GREATEST_SHARE - TOKEN_SHARE) * squared(squared(squared(progress)))
    return LEAST_SHARE + (GREATEST_SHARE - LEAST_SHARE) * squared(squared(progress))


cdef inline int64_t probing_length(const Search* search) noexcept nogil:
    """Probing's next turn has half the work of all before it, or more if it takes more to catch up
    with its share. The other modes' turns are counted in conflicts, and can be very long."""
    cdef int64_t own = search.schedule.account[<int>PROBING].work
    cdef double share = probing_share(search)
    cdef int64_t behind = <int64_t>((share * work_of(search) - 100 * own) / (100 - share))
    return 100 if search.restless else max(<int64_t>FIRST_TURN, own // 2, behind)


cdef inline int64_t annealing_length(const Search* search) noexcept nogil:
    """Annealing's next turn has this much work."""
    cdef int64_t turn = search.schedule.account[<int>ANNEALING].turns + 1
    return (3 if search.restless else ANNEALING_UNIT * luby(turn)) * work_of_round(search.board)


cdef inline bint is_annealing_due(const Search* search) noexcept nogil:
    """Annealing proves nothing, so it waits until no proof is in sight, and until its next turn
    fits within its share. In colour, where conflicts cost most, a keen worker opens with it."""
    cdef int share = KEEN_SHARE if search.schedule.is_keen else ANNEALING_SHARE
    cdef int64_t length = annealing_length(search)
    cdef int64_t own = search.schedule.account[<int>ANNEALING].work + length
    if not search.belief.usable:
        return False
    if search.restless:
        return search.conflicts % 5 == 1
    if search.schedule.is_keen and search.board.values > 2 and not search.schedule.next_restart:
        return True
    return is_proof_hopeless(search) and 100 * own < share * (work_of(search) + length)


cdef inline void settle_account(Search* search) noexcept nogil:
    """Books all since the last restart to the mode that was on."""
    cdef Schedule* schedule = &search.schedule
    cdef Account* own = &schedule.account[<int>schedule.mode]
    own.work += work_of(search) - schedule.booked.work
    own.conflicts += search.conflicts - schedule.booked.conflicts
    own.glue += search.glue - schedule.booked.glue
    schedule.booked.work, schedule.booked.conflicts = work_of(search), search.conflicts
    schedule.booked.glue = search.glue


cdef inline Mode next_mode(const Search* search) noexcept nogil:
    """Picks the mode that is behind its share. After one solution the next is usually near the
    values that it left, so stable mode has no more turns."""
    cdef const Account* account = &search.schedule.account[0]
    cdef int share = HOPELESS_SHARE if is_proof_hopeless(search) else USUAL_SHARE
    cdef int64_t conflicts = account[<int>STABLE].conflicts + account[<int>FOCUSED].conflicts
    cdef bint is_stable = account[<int>STABLE].conflicts <= HEAD_START + conflicts * share // 100
    cdef bint probes = 100 * (account[<int>PROBING].work + FIRST_TURN // 4) < (
        probing_share(search) * work_of(search)
    )
    if search.schedule.mode == ANNEALING:
        return STABLE
    if search.restless:
        is_stable, probes = search.conflicts % 3 == 0, search.conflicts % 3 == 1
    if probes and search.schedule.mode != PROBING:
        return PROBING
    if search.solutions or not is_stable:
        return FOCUSED
    return ANNEALING if is_annealing_due(search) else STABLE


cdef inline void take_up_scores(Search* search) noexcept nogil:
    """Takes up the scores of stable or of focused mode, whichever is on."""
    cdef Schedule* schedule = &search.schedule
    if (schedule.mode == FOCUSED) != schedule.has_focused_scores and not search.solutions:
        schedule.has_focused_scores = schedule.mode == FOCUSED
        swap_scores(&search.activity)


cdef inline void start_afresh(Search* search) noexcept nogil:
    """Forgets all that steered the search so far, but keeps its best clauses. One unlucky early
    guess can otherwise hold it for very long (Gomes, Selman and Kautz, 1998)."""
    cdef Schedule* schedule = &search.schedule
    schedule.fresh_starts += 1
    schedule.next_fresh_start = search.conflicts + FRESH_UNIT * luby(schedule.fresh_starts + 1)
    search.salt += 1
    schedule.account[<int>STABLE].turns = 0
    clear_scores(&search.activity)
    forget_beliefs(&search.belief, search.board)
    forget_clauses(search, FRESH_GLUE)


cdef inline int64_t begin_stable_turn(Search* search, bint has_annealed) noexcept nogil:
    """Returns the turn's length in conflicts. After annealing, it dives by the beliefs as they
    are."""
    cdef Schedule* schedule = &search.schedule
    cdef const Account* own = &schedule.account[<int>STABLE]
    cdef bint is_stale = search.conflicts >= max(<int64_t>FRESH_UNIT, schedule.next_fresh_start)
    if is_stale and not has_annealed and not has_order_encoding(search):
        start_afresh(search)
    cdef bint dives = has_annealed or own.turns % 2 == 0 or search.cell_variables >= FEW_VARIABLES
    cdef int rounds = RESTART_ROUNDS if own.turns else FIRST_ROUNDS
    take_up_scores(search)
    consult_beliefs(search, 0 if has_annealed else rounds, dives)
    schedule.dive_until = search.conflicts + (DIVE_CONFLICTS if dives else 0)
    if has_annealed or not is_proof_hopeless(search):
        return STABLE_UNIT
    return STABLE_UNIT * luby(own.turns + 1)


cdef inline void restart(Search* search) noexcept nogil:
    cdef Schedule* schedule = &search.schedule
    cdef bint has_annealed = schedule.mode == ANNEALING
    cdef int64_t length
    backtrack(search, search.floor)
    settle_account(search)
    if not search.belief.usable and search.conflicts >= COSTLY_BELIEFS:
        open_belief(&search.belief, search.board, (search.job.limit - search.job.allocated) // 2)
    schedule.mode = next_mode(search)
    cdef Account* own = &schedule.account[<int>schedule.mode]
    if schedule.mode == ANNEALING:
        schedule.next_restart = work_of(search) + annealing_length(search)
    elif schedule.mode == PROBING:
        schedule.next_restart = work_of(search) + probing_length(search)
    else:
        if schedule.mode == STABLE:
            length = begin_stable_turn(search, has_annealed)
        else:
            take_up_scores(search)
            length = FOCUSED_UNIT * luby(own.turns + 1)
        if search.restless:  # its turns must grow too, or it could forget and relearn for ever
            length = 1 + search.conflicts // 1000
        schedule.next_restart = search.conflicts + length
    own.turns += 1


cdef inline void keep_schedule(Search* search) noexcept nogil:
    """Restarts, or brings the beliefs up to date, if that is due. It comes before each guess."""
    cdef Schedule* schedule = &search.schedule
    cdef int area = search.board.side[0].lines * search.board.side[1].lines
    cdef int scale = 1 + <int64_t>area * (search.board.values - 1) // USUAL_AREA
    if not schedule.next_restart or is_restart_due(search):
        restart(search)
    elif schedule.mode != STABLE or search.solutions:
        return
    elif search.conflicts >= schedule.next_round:
        consult_beliefs(search, 1, False)
    else:
        if search.conflicts < schedule.dive_until and search.guesses % (DIVE_STEP * scale) == 0:
            consult_beliefs(search, 1, True)
        return
    schedule.next_round = search.conflicts + CONFLICT_STEP * scale
