# Solving a long piece that has few known cells, by the automaton of automaton.pxd.
#
# A forward and a backward pass take the cells near a known one a *step* at a time, and cross the
# blank between two such places in one *leap*. Both are *moves*, and a move costs a word for every
# 64 cells of the packed clue. So the time does not grow with the slack, or with the forced cells.
# A run of empty cells takes one step, since after the first of them every state rests.
#
#   cells   ????????????#?#?????????????????....?????????
#   moves   ||<------>|||||||<----------->|||---||<--->||

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport LEAP_COST, SHORTEST_LEAP, STEP_COST, WIDEST_MARGIN
from fastnono._kernel.bits cimport has_bit, set_bit, set_range
from fastnono._kernel.job cimport Job, Status, allocate, spend
from fastnono._kernel.line cimport Line, end_of_empties, mask_of, next_known
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.automaton cimport (
    Automaton, can_take, leap_backward, leap_forward, new_sets, open_automaton, set_at,
    state_before, state_words, step_backward, step_forward, values_left
)
from fastnono._kernel.solve.blanks cimport solve_blank
from fastnono._kernel.solve.pieces cimport Piece, cell_after, first_cell


cdef struct Route:
    int moves
    int leaps
    int* edge   # NULL, or each move's first cell and then the cell after the piece


cdef struct Passes:
    Automaton automaton
    Route route
    int segment             # moves whose states are held at once
    uint64_t* table         # the states before each move of one segment, and after its last
    uint64_t* checkpoints   # the states before each segment


cdef inline int margin_of(const Piece* piece) noexcept nogil:
    """Counts the cells to step over beside a known one. Forced cells seldom lie further off than a
    block and its gap, and a blank without any is quick to solve."""
    cdef int largest = 0, j
    for j in range(piece.first, piece.stop):
        largest = max(largest, piece.line.block[j].size)
    return min(largest + 1, <int>WIDEST_MARGIN)


cdef inline void add_steps(Route* route, int start, int stop) noexcept nogil:
    cdef int cell
    if route.edge:
        for cell in range(start, stop):
            route.edge[route.moves + cell - start] = cell
    route.moves += stop - start


cdef inline Route plan_route(const Piece* piece, int* edge, double most_moves) noexcept nogil:
    """Counts the moves, and writes them to `edge` unless that is NULL. It gives up soon after
    `most_moves`."""
    cdef Route route = Route(moves=0, leaps=0, edge=edge)
    cdef int cell = first_cell(piece), stop = cell_after(piece), margin = margin_of(piece), known
    while cell < stop and route.moves <= most_moves:
        known = next_known(piece.line, cell, stop)
        if known - cell >= 2 * margin + SHORTEST_LEAP:
            add_steps(&route, cell, cell + margin + 1)  # the last of these begins the leap
            route.leaps += 1
            cell = known - margin
        add_steps(&route, cell, min(known + 1, stop))
        cell = max(known + 1, end_of_empties(piece.line, known, stop))
    if edge:
        edge[route.moves] = stop
    return route


cdef inline double cost_of_leaps(const Piece* piece, double most) noexcept nogil:
    """Estimates the cost of `solve_by_leaps`, or gives infinity once it is sure to pass `most`."""
    cdef double step = <double>STEP_COST * state_words(piece) * (piece.line.values + 2)
    cdef Route route = plan_route(piece, NULL, most / (step + 1))
    if route.moves > most / (step + 1):
        return INFINITY
    return step * route.moves + <double>LEAP_COST * route.leaps * (piece.stop - piece.first)


cdef inline bint is_leap(const Line* line, const int* edge) noexcept nogil:
    """Whether the move from edge[0] to edge[1] is over a blank, and not a cell or a run."""
    return edge[1] > edge[0] + 1 and values_left(line, edge[0]) == line.values


cdef inline Status pass_segment(Job* job, Passes* passes, int number) noexcept nogil:
    """Fills the table with the forward pass over one segment, from its checkpoint."""
    cdef const Automaton* automaton = &passes.automaton
    cdef const int* edge = passes.route.edge + number * passes.segment
    cdef uint64_t* before
    cdef uint64_t* after
    cdef int i
    memcpy(passes.table, set_at(automaton, passes.checkpoints, number), 8 * automaton.words)
    for i in range(min(passes.segment, passes.route.moves - number * passes.segment)):
        before, after = set_at(automaton, passes.table, i), set_at(automaton, passes.table, i + 1)
        if is_leap(automaton.piece.line, edge + i):
            leap_forward(automaton, edge[i + 1] - edge[i], before, after)
        else:
            step_forward(automaton, edge[i], before, after)
        if spend(job, 20 + 2 * automaton.words):
            break
    return job.stopped


cdef inline void solve_cell(
    const Automaton* automaton, int cell, const uint64_t* before, const uint64_t* after,
    uint64_t* used,
) noexcept nogil:
    cdef const Line* line = automaton.piece.line
    cdef bint is_known = values_left(line, cell) == 1
    cdef int value
    for value in range(line.values):
        if has_bit(mask_of(line, value), cell):
            if is_known or can_take(automaton, value, before, after):
                set_bit(used + <size_t>value * line.words, cell)


cdef inline Status solve_by_leaps(Job* job, const Piece* piece, uint64_t* used) noexcept nogil:
    """Adds to `used` the values that some placement uses. The piece must have a placement."""
    cdef Passes passes
    cdef const Automaton* automaton = &passes.automaton
    cdef const uint64_t* before
    cdef int moves = plan_route(piece, NULL, INFINITY).moves, segment = <int>sqrt(moves)
    cdef int segments = (moves + segment - 1) // segment, number, i, cell, cells
    took("line: leaps")
    open_automaton(job, &passes.automaton, piece)
    passes.segment = segment
    passes.table = new_sets(job, automaton, segment + 1)
    passes.checkpoints = new_sets(job, automaton, segments)
    cdef uint64_t* after = new_sets(job, automaton, 1)  # the backward pass's states
    cdef uint64_t* earlier = new_sets(job, automaton, 1)
    cdef int* edge = <int*>allocate(job, moves + 1, sizeof(int))
    if job.stopped:
        return job.stopped
    passes.route = plan_route(piece, edge, INFINITY)

    set_bit(passes.checkpoints, 0)
    for number in range(segments - 1):
        if pass_segment(job, &passes, number):
            return job.stopped
        memcpy(
            set_at(automaton, passes.checkpoints, number + 1),
            set_at(automaton, passes.table, segment), 8 * automaton.words,
        )

    set_bit(after, state_before(piece, piece.stop))
    for i in range(moves - 1, -1, -1):
        if i == moves - 1 or i % segment == segment - 1:
            if pass_segment(job, &passes, i // segment):
                break
        before = set_at(automaton, passes.table, i % segment)
        cell, cells = edge[i], edge[i + 1] - edge[i]
        if is_leap(piece.line, edge + i):
            took("line: a leap over a blank")
            solve_blank(job, automaton, cell, cells, before, after, used)
            leap_backward(automaton, cells, after, earlier)
        else:
            solve_cell(automaton, cell, before, after, used)
            set_range(used, cell + 1, cell + cells)  # the rest of a run of empty cells
            step_backward(automaton, cell, after, earlier)
        after, earlier = earlier, after
        if spend(job, 20 + 2 * piece.line.values * automaton.words):
            break
    return job.stopped
