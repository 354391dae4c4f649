# Solving a lone line of any length, with just the memory that it needs. This is where each piece's
# method is chosen:
#
#   the piece                       method                          cost grows as
#   has no known cell               overlap is complete             cells
#   has few known cells             leaps.pxd                       known cells * packed clue
#   has few forced cells            witnesses.pxd                   cells, and blocks * forced cells
#   is narrow, or none of those     the full pass of wide.pxd       area

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport FULL_PASS_COST, SHORT_LINE, SOLVED_TOGETHER
from fastnono._kernel.bits cimport clear_range
from fastnono._kernel.job cimport DONE, Bookmark, Job, Status, bookmark, release_since
from fastnono._kernel.line cimport Line, new_masks
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands, overlap
from fastnono._kernel.solve.deduce cimport LINE_LOGIC, Method
from fastnono._kernel.solve.leaps cimport cost_of_leaps, solve_by_leaps
from fastnono._kernel.solve.pieces cimport (
    Piece, area_of, cell_after, first_cell, is_blank_piece, next_piece, whole_line
)
from fastnono._kernel.solve.wide cimport BitLayers, LineKernels, open_layers, solve_in_little_memory
from fastnono._kernel.solve.witnesses cimport (
    Trials, cost_of_witnesses, is_wide, open_trials, solve_by_witnesses
)


cdef struct Costs:
    # Of each method for one piece; infinite where it should not be used.
    double full_pass
    double leaps
    double witnesses    # if they succeed at the first try


cdef inline Costs costs_of(const Piece* piece) noexcept nogil:
    cdef Costs costs = Costs(
        full_pass=FULL_PASS_COST * area_of(piece), leaps=INFINITY, witnesses=INFINITY
    )
    if is_wide(piece, costs.full_pass):
        costs.leaps = cost_of_leaps(piece, costs.full_pass)
        costs.witnesses = cost_of_witnesses(piece)
    return costs


cdef inline void clear_piece(const Piece* piece, uint64_t* used) noexcept nogil:
    cdef int value
    for value in range(piece.line.values):
        clear_range(used + <size_t>value * piece.line.words, first_cell(piece), cell_after(piece))


cdef inline Status solve_pieces(
    Job* job, const Piece* whole, const LineKernels* level, uint64_t* used
) noexcept nogil:
    """Narrows `used` from the values that overlap leaves to those that line logic does."""
    cdef const Line* line = whole.line
    cdef uint64_t* possible = NULL  # what overlap left; it is set once a piece needs the trials
    cdef BitLayers layers
    cdef Trials trials
    cdef Piece piece
    cdef Costs costs
    cdef double sure_cost
    cdef bint tries_witnesses
    open_layers(job, &layers, line, level)
    cdef Bookmark mark = bookmark(job)
    piece.stop = whole.first
    while piece.stop < whole.stop and not release_since(job, mark):
        piece = next_piece(whole, piece.stop, SOLVED_TOGETHER)
        if is_blank_piece(&piece):
            took("line: a blank piece")
            continue
        costs = costs_of(&piece)
        sure_cost = min(costs.full_pass, costs.leaps)
        tries_witnesses = costs.witnesses < sure_cost
        if tries_witnesses and not possible:
            possible = new_masks(job, line)
            if open_trials(job, &trials, whole):
                break
            memcpy(possible, used, <size_t>8 * line.values * line.words)
            mark = bookmark(job)
        clear_piece(&piece, used)
        if tries_witnesses:
            if solve_by_witnesses(job, &trials, &piece, &layers, sure_cost, possible, used):
                took("line: witnesses")
                continue
            if release_since(job, mark):
                break
            took("line: witnesses gave up")
        if costs.leaps < costs.full_pass:
            solve_by_leaps(job, &piece, used)
        else:
            took("line: the full pass")
            solve_in_little_memory(job, &piece, &layers, used)
    return job.stopped


cdef inline Status deduce_in_place(
    Job* job, Line* line, Method method, const LineKernels* level
) noexcept nogil:
    """Narrows a line to the values that `method` leaves. It is unchanged unless this is DONE."""
    cdef Bands bands
    cdef Piece whole
    cdef uint64_t* used
    cdef Status status
    if method == LINE_LOGIC and line.length <= SHORT_LINE:
        took("line: in one or two words")
        return level.solve_short(line, line.may)
    used = new_masks(job, line)
    status = open_bands(job, &bands, line) or find_bands(job, &bands, line)
    if status:
        return status
    overlap(line, &bands, used)
    whole = whole_line(line, &bands)
    if method == LINE_LOGIC and solve_pieces(job, &whole, level, used):
        return job.stopped
    line.may = used
    return DONE
