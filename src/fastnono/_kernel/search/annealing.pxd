# Annealing mode: reinforced belief propagation (Braunstein and Zecchina, "Learning by message
# passing in networks of discrete synapses", 2006).
#
# It makes no guess. Each cell is pulled towards what it already believes, a little more in each
# round, until the beliefs freeze into nearly a solution. A dive in stable mode then follows them,
# and mends what is still wrong. The beliefs wander chaotically before they freeze, so each turn
# ends somewhere else.

from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport FIRST_PULL, LAST_PULL
from fastnono._kernel.search.belief cimport exchange
from fastnono._kernel.search.decide cimport work_of_round
from fastnono._kernel.search.state cimport Search, work_of


cdef inline void anneal(Search* search) noexcept nogil:
    """Anneals for just one round, so that the search can pause between any two."""
    cdef int64_t began = search.schedule.booked.work
    cdef double done = (work_of(search) - began) / <double>(search.schedule.next_restart - began)
    search.other_work += work_of_round(search.board)
    exchange(&search.belief, search.board, 1, (FIRST_PULL + (LAST_PULL - FIRST_PULL) * done) / 100)
