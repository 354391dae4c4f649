# When to restart, and when to bring the beliefs up to date.
#
# Most puzzles fall to a *dive*: guess the surest cells first, and update the beliefs on the way
# down. The rest need guesses that follow the conflicts, so only some restarts begin a dive.
# The figures were tuned on generated 25x25 and 30x30 sets.

from libc.stdint cimport int64_t

from fastnono._kernel.search.belief cimport open_belief
from fastnono._kernel.search.decide cimport consult_beliefs
from fastnono._kernel.search.state cimport Search, backtrack


cdef enum:
    FIRST_ROUNDS = 6
    RESTART_ROUNDS = 12
    RESTART_UNIT = 50       # conflicts
    RESTARTS_PER_DIVE = 4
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
    return search.conflicts >= max(1, search.next_restart)


cdef inline void restart(Search* search) noexcept nogil:
    cdef bint dive = search.restarts % RESTARTS_PER_DIVE == 0
    backtrack(search, search.floor)
    if not search.belief.usable and search.conflicts >= COSTLY_BELIEFS:
        open_belief(&search.belief, search.board, (search.job.limit - search.job.allocated) // 2)
    if not search.solutions:  # after one, the next is usually near the saved phases
        consult_beliefs(search, RESTART_ROUNDS if search.restarts else FIRST_ROUNDS, dive)
    search.restarts += 1
    search.dive_until = search.conflicts + dive * DIVE_CONFLICTS
    search.next_restart = search.conflicts + (
        1 if search.restless else RESTART_UNIT * luby(search.restarts)
    )


cdef inline void keep_schedule(Search* search) noexcept nogil:
    """Comes before each guess."""
    cdef int scale = 1 + search.board.side[0].lines * search.board.side[1].lines // USUAL_AREA
    if search.conflicts >= search.next_restart:
        restart(search)
    elif search.solutions:
        return
    elif search.conflicts >= search.next_round:
        consult_beliefs(search, 1, False)
    else:
        if search.conflicts < search.dive_until and search.guesses % (DIVE_STEP * scale) == 0:
            consult_beliefs(search, 1, True)
        return
    search.next_round = search.conflicts + CONFLICT_STEP * scale
