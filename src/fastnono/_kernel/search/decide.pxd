# Guessing, and the beliefs that guide it.

from fastnono._kernel.search.activity cimport most_active, set_score
from fastnono._kernel.search.belief cimport belief_in, exchange
from fastnono._kernel.search.state cimport NONE, UNCAUSED, Search, Variable, assign, cell_of


cdef inline float share_of(const Search* search, int v) noexcept nogil:
    """How likely it is that the variable takes sign 1, which leaves the value that 0 removes."""
    cdef const Variable* variable = search.variable + v
    cdef int row = variable.at[0], column = variable.at[1], cell, literal
    cdef float own = belief_in(&search.belief, search.board, row, column, variable.removes[0])
    cdef float total = 0
    if variable.removes[1] != NONE:
        total = own + belief_in(&search.belief, search.board, row, column, variable.removes[1])
        return own / total
    cell = cell_of(search, variable)
    for literal in range(search.first_literal[cell], search.first_literal[cell + 1], 2):
        if search.truth[literal] <= 0:
            total += belief_in(
                &search.belief, search.board, row, column, search.variable[literal >> 1].removes[0]
            )
    return own / total


cdef inline void consult_beliefs(Search* search, int rounds, bint surest_first) noexcept nogil:
    cdef float share, small = 1e-3  # the next conflict outweighs these scores
    cdef int v
    if not search.belief.usable or exchange(&search.belief, search.board, rounds):
        return
    for v in range(search.variables if surest_first else 0):
        if not search.truth[2 * v]:
            share = share_of(search, v)
            set_score(&search.activity, v, max(share, 1 - share) * small * search.activity.bump)


cdef inline void guess(Search* search) noexcept nogil:
    """Until there is a solution to stay near, the value is the one believed in."""
    cdef int v = most_active(&search.activity), sign = search.variable[v].phase
    if search.belief.usable and not search.solutions:
        sign = share_of(search, v) > 0.5
    search.level_start[search.level] = search.trail.count
    search.level += 1
    search.guesses += 1
    assign(search, 2 * v + sign, UNCAUSED, 0)
