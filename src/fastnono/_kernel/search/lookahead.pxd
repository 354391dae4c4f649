# Probing between restarts, without which line drawings take twice as long, probing mode or not.
# It may solve as many lines as the search has, and more for each probe that settles its cell.
# It rests once a whole round finds nothing, until the search fixes a cell.

from libc.stdint cimport int64_t

from fastnono._kernel.bits cimport has_bit
from fastnono._kernel.grid.board cimport Board
from fastnono._kernel.grid.probe cimport Prober, next_unknown, open_prober, probe_cell
from fastnono._kernel.job cimport DONE, Bookmark, Status, bookmark, release_since
from fastnono._kernel.line cimport mask_of, unknown_cells
from fastnono._kernel.search.options cimport REWARD
from fastnono._kernel.search.state cimport NONE, UNCAUSED, Lookahead, Search, Variable, assign


cdef inline bint is_known(const Board* board, int row, int column) noexcept nogil:
    """Beyond the edge counts as known."""
    if not (0 <= row < board.side[0].lines and 0 <= column < board.side[1].lines):
        return True
    return not unknown_cells(board.side[0].line + row, column >> 6) >> (column & 63) & 1


cdef inline bint is_at_frontier(const Board* board, int row, int column) noexcept nogil:
    return (
        is_known(board, row - 1, column) or is_known(board, row + 1, column)
        or is_known(board, row, column - 1) or is_known(board, row, column + 1)
    )


cdef inline bint may_probe(const Search* search) noexcept nogil:
    cdef const Lookahead* ahead = &search.ahead
    return ahead.idle_rounds < 2 and 2 * ahead.lines < search.board.solved + ahead.credit


cdef inline Status probe_onward(Search* search, Prober* prober) noexcept nogil:
    """Goes on round the cells beside what is known, on the board alone."""
    cdef Board* board = search.board
    cdef int width = board.side[1].lines, cell
    cdef int64_t before
    cdef bint changed = False
    cdef Status status = DONE
    while not status and may_probe(search):
        cell = next_unknown(board, search.ahead.cell)
        search.ahead.cell = cell + 1
        search.ahead.idle_rounds += cell < 0
        if cell < 0 or not is_at_frontier(board, cell // width, cell % width):
            continue
        before = board.solved
        status = probe_cell(prober, cell // width, cell % width, &changed)
        search.ahead.lines += board.solved - before
        if changed:
            search.ahead.idle_rounds = 0
        if is_known(board, cell // width, cell % width):
            search.ahead.credit += REWARD
    return status


cdef inline Status look_ahead(Search* search) noexcept nogil:
    """Before any guess, with everything propagated. Assigns what probing finds."""
    cdef Board* board = search.board
    cdef const Variable* variable
    cdef Prober prober
    cdef Bookmark mark = bookmark(search.job)
    cdef Status status
    cdef int v, sign
    if search.trail.count > search.ahead.trail:
        search.ahead.idle_rounds = 0
    if not may_probe(search):
        return DONE
    status = open_prober(&prober, board) or probe_onward(search, &prober)
    for v in range(0 if status else search.cell_variables):
        variable = search.variable + v
        for sign in range(2):
            if not search.truth[2 * v] and variable.removes[sign] != NONE and not has_bit(
                mask_of(board.side[0].line + variable.at[0], variable.removes[sign]), variable.at[1]
            ):
                assign(search, 2 * v + sign, UNCAUSED, 0)
    search.ahead.trail = search.trail.count
    return release_since(search.job, mark) or status
