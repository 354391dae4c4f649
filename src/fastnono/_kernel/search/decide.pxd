# Guessing, and the beliefs that guide it.

from libc.stdint cimport int64_t, uint64_t

from fastnono._base.thresholds cimport NOISE, SPARSE_BELIEF
from fastnono._kernel.bits cimport cells_equal, count_bits, lowest_bit, words_for
from fastnono._kernel.grid.board cimport Board
from fastnono._kernel.line cimport Line, mask_of, unknown_cells
from fastnono._kernel.search.activity cimport most_active, set_score
from fastnono._kernel.search.belief cimport belief_in, exchange, find_marginals, marginal_at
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
    """Gives a variable a small number that looks random, by multiplicative hashing."""
    cdef uint64_t mixed = (search.salt * 0x9e3779b97f4a7c15ULL) * (2 * v + 1)
    return ((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9ULL >> 54) * <float>(NOISE / 1024e3)


cdef inline bint is_sparse(const Search* search) noexcept nogil:
    """Whether nearly all the open cells that may be empty are believed to be."""
    cdef const Board* board = search.board
    cdef const Line* line
    cdef const float* empty
    cdef uint64_t rows
    cdef float believed_empty = 0
    cdef int cells = 0, column, w
    for column in range(board.side[1].lines):
        line = board.side[1].line + column
        for w in range(words_for(line.length)):
            rows = unknown_cells(line, w) & mask_of(line, 0)[w]
            empty = marginal_at(&search.belief, board, 64 * w, column, 0)
            cells += count_bits(rows)
            while rows:
                believed_empty += empty[lowest_bit(rows)]
                rows &= rows - 1
    return SPARSE_BELIEF * (cells - believed_empty) < cells


cdef inline void put_surest_first(Search* search) noexcept nogil:
    """On a sparse board, guessing that a cell is empty says little, and ends in a shortage of room
    that clauses are slow to prove. There the likeliest colours come first."""
    cdef float small = <float>1e-3 * search.activity.bump  # the next conflict outweighs this
    cdef float one = 1, likelihood, sureness
    cdef const Variable* variable
    cdef uint64_t literals
    cdef int w, v
    find_marginals(&search.belief, search.board)
    cdef bint colors_first = is_sparse(search)
    search.coloring_at = search.conflicts if colors_first else NONE
    for w in range(words_for(2 * search.cell_variables)):
        # The open variables, by their first literals. A test of each would often mispredict.
        literals = 0x5555555555555555ULL & cells_equal(
            search.truth + 64 * w, min(64, 2 * search.cell_variables - 64 * w), 0
        )
        while literals:
            v = 32 * w + lowest_bit(literals) // 2
            literals &= literals - 1
            variable = search.variable + v
            likelihood = marginal_at(
                &search.belief, search.board, variable.at[0], variable.at[1], variable.removes[0]
            )[0]
            sureness = max(likelihood, one - likelihood)
            if colors_first:
                sureness = one - likelihood if is_about_empty(search, v) else likelihood
            set_score(&search.activity, v, sureness * (one - stirring(search, v)) * small)


cdef inline int64_t work_of_round(const Board* board) noexcept nogil:
    """A round of belief propagation takes this much work, which is at least 1."""
    cdef int64_t height = board.side[0].lines, width = board.side[1].lines
    return (height * width * (height + width) * board.values + 255) // 256


cdef inline void consult_beliefs(Search* search, int rounds, bint reorder) noexcept nogil:
    search.other_work += rounds * work_of_round(search.board)
    if search.belief.usable and not exchange(&search.belief, search.board, rounds, 0) and reorder:
        put_surest_first(search)


cdef inline void guess(Search* search) noexcept nogil:
    """For a cell, stable mode takes the value that it believes in, and any other the one that it
    had last. A block goes to the side that it was not on last, since a proof needs both."""
    cdef int v = most_active(&search.activity), sign = search.variable[v].phase
    if v >= search.cell_variables:
        sign = 1 - sign
    elif search.belief.usable and is_stable_mode(search):
        sign = likelihood_of(search, v) > 0.5
        if search.coloring_at == search.conflicts and is_about_empty(search, v):
            sign = 0
    search.guesses += 1
    open_level(search, 2 * v + sign)
