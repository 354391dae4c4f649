# Solving a lone line of any length, with just the memory that it needs.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport clear_range
from fastnono._kernel.job cimport DONE, Bookmark, Job, Status, allocate, bookmark, release_since
from fastnono._kernel.line cimport Line, new_masks
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands, overlap
from fastnono._kernel.solve.deduce cimport LINE_LOGIC, SHORT_LINE, Method, solve_short
from fastnono._kernel.solve.pieces cimport (
    Piece, cell_after, first_cell, is_blank_piece, next_piece, whole_line
)
from fastnono._kernel.solve.wide cimport BitLayers, LayerLanes, open_layers, solve_in_little_memory
from fastnono._kernel.solve.witnesses cimport Trials, solve_by_witnesses, suits_witnesses


cdef enum:
    SOLVED_TOGETHER = 1 << 18   # the area up to which pieces are not worth telling apart


cdef inline Status open_trials(Job* job, Trials* trials, const Piece* piece) noexcept nogil:
    cdef const Line* line = piece.line
    cdef int* shift = <int*>allocate(job, line.blocks + 2, sizeof(int))
    trials.line = line[0]
    trials.line.may = new_masks(job, line)
    if not job.stopped:
        trials.shift = <int*>memcpy(shift, piece.low - 1, (line.blocks + 2) * sizeof(int)) + 1
        memcpy(trials.line.may, line.may, <size_t>8 * line.values * line.words)
    return job.stopped


cdef inline Status solve_pieces(
    Job* job, const Piece* whole, const LayerLanes* lanes, uint64_t* used
) noexcept nogil:
    """Takes `used` from what overlap leaves to what line logic does. Blank pieces stay."""
    cdef const Line* line = whole.line
    cdef uint64_t* possible = NULL
    cdef BitLayers layers
    cdef Trials trials
    cdef Piece piece
    cdef Bookmark mark
    cdef bint by_witnesses
    cdef int value
    open_layers(job, &layers, line, lanes)
    mark, piece.stop = bookmark(job), whole.first
    while piece.stop < whole.stop and not release_since(job, mark):
        piece = next_piece(whole, piece.stop, SOLVED_TOGETHER)
        if is_blank_piece(&piece):
            continue
        by_witnesses = suits_witnesses(&piece)
        if by_witnesses and not possible:
            possible = new_masks(job, line)
            if open_trials(job, &trials, whole):
                break
            memcpy(possible, used, <size_t>8 * line.values * line.words)
            mark = bookmark(job)
        for value in range(line.values):
            clear_range(used + <size_t>value * line.words, first_cell(&piece), cell_after(&piece))
        if not (by_witnesses and solve_by_witnesses(job, &trials, &piece, &layers, possible, used)):
            solve_in_little_memory(job, &piece, &layers, used)
    return job.stopped


cdef inline Status deduce_in_place(
    Job* job, Line* line, Method method, const LayerLanes* lanes
) noexcept nogil:
    """Leaves the line the values that `method` does. It is unchanged unless DONE."""
    cdef Bands bands
    cdef Piece whole
    cdef uint64_t* used
    cdef Status status
    if method == LINE_LOGIC and line.length <= SHORT_LINE:
        return solve_short(line, line.may)
    used = new_masks(job, line)
    status = open_bands(job, &bands, line) or find_bands(job, &bands, line)
    if status:
        return status
    overlap(line, &bands, used)
    whole = whole_line(line, &bands)
    if method == LINE_LOGIC and solve_pieces(job, &whole, lanes, used):
        return job.stopped
    line.may = used
    return DONE
