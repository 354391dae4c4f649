# Propagation during the search: clauses first, as they are cheap, and then a batch of lines.

from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport lowest_bit, prefetch, words_for
from fastnono._kernel.grid.board cimport Board, Side, is_waiting, solve_batch
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Status
from fastnono._kernel.line cimport Line
from fastnono._kernel.search.clauses cimport visit_watches
from fastnono._kernel.search.explain cimport explain
from fastnono._kernel.search.state cimport (
    BY_LITERAL, NONE, Cause, Search, assign, cell_of, clash, removal_of
)
from fastnono._kernel.solve.deduce cimport LINE_LOGIC


cdef inline bint is_choice(const Search* search, int literal) noexcept nogil:
    return (
        search.variable[literal >> 1].removes[literal & 1] == NONE
        and literal >> 1 < search.cell_variables
    )


cdef inline bint remove_rivals(Search* search, int choice) noexcept nogil:
    """Removes a cell's other values once one is chosen. False on a conflict."""
    cdef int cell = cell_of(search, search.variable + (choice >> 1)), rival
    for rival in range(search.first_literal[cell], search.first_literal[cell + 1], 2):
        if search.truth[rival] == 0:
            assign(search, rival, BY_LITERAL, choice ^ 1)
        elif search.truth[rival] < 0 and rival != choice ^ 1:
            clash(search, rival, choice ^ 1)
            return False
    return True


cdef inline bint propagate_clauses(Search* search) noexcept nogil:
    cdef int literal, following
    while search.visited < search.trail.count:
        literal = search.trail.item[search.visited]
        search.visited += 1
        following = search.trail.item[min(search.visited, search.trail.count - 1)]
        prefetch(search.clauses.watches[following ^ 1].item)
        if search.board.values > 2 and is_choice(search, literal):
            if not remove_rivals(search, literal):
                return False
        if search.clauses.watches[literal ^ 1].count and not visit_watches(search, literal ^ 1):
            return False
    return True


cdef inline void apply_line(Search* search, int s, int number, const uint64_t* used) noexcept nogil:
    cdef const Line* line = search.board.side[s].line + number
    cdef int width = search.board.side[1].lines, known = search.history[s][number].count
    cdef int first = number if s else number * width, stride = width if s else 1, value, w, cell
    cdef uint64_t lost
    if line.values == 2 and line.length <= 64:  # one loop for both values mispredicts less
        lost = line.may[0] ^ used[0] | line.may[line.words] ^ used[line.words]
        while lost:
            w = lowest_bit(lost)
            lost &= lost - 1
            cell = first + w * stride
            assign(search, removal_of(search, cell, used[0] >> w & 1), <Cause>s, known)
        return
    for value in range(line.values):
        for w in range(words_for(line.length)):
            lost = line.may[value * line.words + w] & ~used[value * line.words + w]
            while lost:
                cell = first + (64 * w + lowest_bit(lost)) * stride
                lost &= lost - 1
                assign(search, removal_of(search, cell, value), <Cause>s, known)


cdef inline Status propagate_lines(Search* search, int s) noexcept nogil:
    cdef Board* board = search.board
    cdef Side* side = &board.side[s]
    cdef uint64_t batch
    cdef Status status
    cdef int w, i
    for w in range(words_for(side.lines)):
        batch = side.waiting[w]
        status = solve_batch(board, s, w, batch, LINE_LOGIC)
        if status == IMPOSSIBLE:
            i = board.failed_line
            search.conflict = explain(search, s, i, search.history[s][i].count, NONE, NONE)
        if status:
            return status
        while batch:
            i = lowest_bit(batch)
            batch &= batch - 1
            apply_line(search, s, 64 * w + i, board.used + i * side.stride)
        side.waiting[w] = 0
    return DONE


cdef inline Status propagate(Search* search) noexcept nogil:
    """Runs until nothing changes. IMPOSSIBLE is a conflict, left in `search.conflict`."""
    cdef Status status
    cdef int s = 0
    while propagate_clauses(search):
        if not is_waiting(&search.board.side[s]):
            s = 1 - s
            if not is_waiting(&search.board.side[s]):
                return DONE
        status = propagate_lines(search, s)
        if status:
            return status
        s = 1 - s
    return IMPOSSIBLE
