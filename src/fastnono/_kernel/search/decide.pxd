# Guessing, and the beliefs that guide it.

from libc.stdint cimport uint64_t

from fastnono._kernel.search.activity cimport most_active, set_score
from fastnono._kernel.search.belief cimport belief_in, exchange
from fastnono._kernel.search.options cimport NOISE, SPARSE
from fastnono._kernel.search.state cimport (
    NONE, Search, Variable, cell_of, is_stable_mode, open_level
)


cdef inline float likelihood_of(const Search* search, int v) noexcept nogil:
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


cdef inline float stirring(const Search* search, int v) noexcept nogil:
    """A small number that looks random, by multiplicative hashing."""
    cdef uint64_t mixed = (search.salt * 0x9e3779b97f4a7c15ULL) * (2 * v + 1)
    return ((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9ULL >> 54) * <float>(NOISE / 1024e3)


cdef inline void put_surest_first(Search* search) noexcept nogil:
    """Where nearly all open cells are believed empty, guessing so says little, and ends in a
    shortage of room that clauses are slow to prove. There the likeliest colours come first."""
    cdef float likelihood, colored = 0, small = 1e-3  # the next conflict outweighs these scores
    cdef int v, cells = 0
    for v in range(search.cell_variables):
        if not search.truth[2 * v]:
            likelihood = search.activity.score[v].value = likelihood_of(search, v)
            colored += (1 - likelihood) * is_about_empty(search, v)
            cells += is_about_empty(search, v)
    search.coloring_at = search.conflicts if SPARSE * colored < cells else NONE
    for v in range(search.cell_variables):
        if search.truth[2 * v]:
            continue
        likelihood = search.activity.score[v].value
        if search.coloring_at == NONE:
            likelihood = max(likelihood, 1 - likelihood)
        elif is_about_empty(search, v):
            likelihood = 1 - likelihood
        likelihood *= 1 - stirring(search, v)
        set_score(&search.activity, v, likelihood * small * search.activity.bump)


cdef inline void consult_beliefs(Search* search, int rounds, bint reorder) noexcept nogil:
    cdef size_t height = search.board.side[0].lines, width = search.board.side[1].lines
    search.other_work += rounds * (height * width * (height + width) * search.board.values // 256)
    if search.belief.usable and not exchange(&search.belief, search.board, rounds) and reorder:
        put_surest_first(search)


cdef inline void guess(Search* search) noexcept nogil:
    """Stable mode takes the value that it believes in, and any other the one that it had last."""
    cdef int v = most_active(&search.activity), sign = search.variable[v].phase
    if search.belief.usable and is_stable_mode(search) and v < search.cell_variables:
        sign = likelihood_of(search, v) > 0.5
        if search.coloring_at == search.conflicts and is_about_empty(search, v):
            sign = 0
    search.guesses += 1
    open_level(search, 2 * v + sign)
