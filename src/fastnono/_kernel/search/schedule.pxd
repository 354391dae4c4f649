# When to restart, in which mode, and when to bring the beliefs up to date.
#
# A *hunt* looks for a solution. Most begin with a *dive*, which guesses the surest cells first and
# updates the beliefs on the way down. A *proof* only follows the conflicts. Each mode keeps its own
# activities, since a dive overwrites them. The figures were tuned on totals over generated sets.

from libc.stdint cimport int64_t

from fastnono._kernel.search.activity cimport swap_scores
from fastnono._kernel.search.belief cimport open_belief
from fastnono._kernel.search.decide cimport consult_beliefs
from fastnono._kernel.search.state cimport Schedule, Search, backtrack, has_places, is_hunting


cdef enum:
    FIRST_ROUNDS = 6
    RESTART_ROUNDS = 4
    HUNT_UNIT = 50          # conflicts
    PROOF_UNIT = 100
    HEAD_START = 100        # conflicts that are hunted before the shares count
    USUAL_SHARE = 15        # percent of the conflicts that go to hunts
    HOPELESS_SHARE = 90     # where no proof is in sight
    HOPELESS_GLUE = 14      # the mean from which that is so, unless there are places
    FEW_VARIABLES = 2000    # with fewer, every other hunt goes on from the last, without a dive
    DIVE_CONFLICTS = 15     # after which the dive is given up
    DIVE_STEP = 16          # guesses to a round of beliefs
    CONFLICT_STEP = 4       # conflicts to a round
    COSTLY_BELIEFS = 1000   # conflicts before a very large board gets beliefs
    USUAL_AREA = 2048       # a round costs more on a larger board, so there the steps are longer


cdef inline int64_t luby(int64_t i) noexcept nogil:
    """Term i, from 1, of 1 1 2 1 1 2 4 ... (Luby, Sinclair and Zuckerman, 1993)."""
    cdef int64_t size
    while True:
        size = 1
        while size < i:
            size = 2 * size + 1
        if size == i:
            return (size + 1) // 2
        i -= size // 2


cdef inline bint is_restart_due(const Search* search) noexcept nogil:
    return search.conflicts >= max(1, search.schedule.next_restart)


cdef inline bint is_proof_hopeless(const Search* search) noexcept nogil:
    return search.glue > HOPELESS_GLUE * search.conflicts and not has_places(search)


cdef inline void choose_mode(Search* search) noexcept nogil:
    cdef Schedule* schedule = &search.schedule
    cdef int share = HOPELESS_SHARE if is_proof_hopeless(search) else USUAL_SHARE
    cdef bint hunting
    schedule.hunted += schedule.hunting * (search.conflicts - schedule.last_restart)
    schedule.last_restart = search.conflicts
    hunting = schedule.hunted <= HEAD_START + search.conflicts * share // 100
    if search.restless:
        hunting = search.conflicts & 1 == 0
    if hunting != schedule.hunting and not search.solutions:
        schedule.hunting = hunting
        swap_scores(&search.activity)


cdef inline void restart(Search* search) noexcept nogil:
    cdef Schedule* schedule = &search.schedule
    cdef bint dives = schedule.hunts % 2 == 0 or search.cell_variables >= FEW_VARIABLES
    cdef int64_t length
    backtrack(search, search.floor)
    if not search.belief.usable and search.conflicts >= COSTLY_BELIEFS:
        open_belief(&search.belief, search.board, (search.job.limit - search.job.allocated) // 2)
    choose_mode(search)
    if is_hunting(search):
        consult_beliefs(search, RESTART_ROUNDS if schedule.hunts else FIRST_ROUNDS, dives)
        schedule.hunts += 1
        schedule.dive_until = search.conflicts + dives * DIVE_CONFLICTS
        length = HUNT_UNIT * (luby(schedule.hunts) if is_proof_hopeless(search) else 1)
    else:
        schedule.proofs += 1
        length = PROOF_UNIT * luby(schedule.proofs)
    schedule.next_restart = search.conflicts + (1 if search.restless else length)


cdef inline void keep_schedule(Search* search) noexcept nogil:
    """Comes before each guess."""
    cdef Schedule* schedule = &search.schedule
    cdef int scale = 1 + search.board.side[0].lines * search.board.side[1].lines // USUAL_AREA
    if search.conflicts >= schedule.next_restart:
        restart(search)
    elif not is_hunting(search):
        return
    elif search.conflicts >= schedule.next_round:
        consult_beliefs(search, 1, False)
    else:
        if search.conflicts < schedule.dive_until and search.guesses % (DIVE_STEP * scale) == 0:
            consult_beliefs(search, 1, True)
        return
    schedule.next_round = search.conflicts + CONFLICT_STEP * scale
