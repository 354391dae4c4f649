# Guessing, and the beliefs that guide it.

from fastnono._kernel.search.activity cimport most_active, set_score
from fastnono._kernel.search.belief cimport belief_in, exchange
from fastnono._kernel.search.state cimport (
    NONE, UNCAUSED, Search, Variable, assign, cell_of, is_hunting
)


cdef enum:
    SPARSE = 8  # open cells for each that is believed to have a colour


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


cdef inline bint is_about_empty(const Search* search, int v) noexcept nogil:
    """Whether sign 0 puts a colour in the cell, and sign 1 leaves it empty."""
    return search.variable[v].removes[0] == 0


cdef inline void put_surest_first(Search* search) noexcept nogil:
    """Where nearly all open cells are believed empty, guessing so says little, and ends in a
    shortage of room that clauses are slow to prove. There the likeliest colours come first."""
    cdef float share, colored = 0, small = 1e-3  # the next conflict outweighs these scores
    cdef int v, cells = 0
    for v in range(search.cell_variables):
        if not search.truth[2 * v]:
            share = search.activity.score[v].value = share_of(search, v)
            colored += (1 - share) * is_about_empty(search, v)
            cells += is_about_empty(search, v)
    search.coloring_at = search.conflicts if SPARSE * colored < cells else NONE
    for v in range(search.cell_variables):
        if search.truth[2 * v]:
            continue
        share = search.activity.score[v].value
        if search.coloring_at == NONE:
            share = max(share, 1 - share)
        elif is_about_empty(search, v):
            share = 1 - share
        set_score(&search.activity, v, share * small * search.activity.bump)


cdef inline void consult_beliefs(Search* search, int rounds, bint reorder) noexcept nogil:
    if search.belief.usable and not exchange(&search.belief, search.board, rounds) and reorder:
        put_surest_first(search)


cdef inline void guess(Search* search) noexcept nogil:
    """A hunt takes the value that it believes in, and a proof the one that it had last."""
    cdef int v = most_active(&search.activity), sign = search.variable[v].phase
    if search.belief.usable and is_hunting(search) and v < search.cell_variables:
        sign = share_of(search, v) > 0.5
        if search.coloring_at == search.conflicts and is_about_empty(search, v):
            sign = 0
    search.level_start[search.level] = search.trail.count
    search.level += 1
    search.guesses += 1
    assign(search, 2 * v + sign, UNCAUSED, 0)
