# Solving a lone line of any length, with just the memory that it needs.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport FREE_MOVES, MOVES_PER_BLOCK, SHORT_LINE, SOLVED_TOGETHER
from fastnono._kernel.bits cimport clear_range
from fastnono._kernel.job cimport DONE, OVER_BUDGET, Bookmark, Job, Status, bookmark, release_since
from fastnono._kernel.line cimport Line, mirror, new_masks
from fastnono._kernel.solve.bands cimport Bands, find_bands, find_bands_within, open_bands, overlap
from fastnono._kernel.solve.deduce cimport LINE_LOGIC, Method
from fastnono._kernel.solve.pieces cimport (
    Piece, cell_after, first_cell, is_blank_piece, next_piece, whole_line
)
from fastnono._kernel.solve.wide cimport BitLayers, LineKernels, open_layers, solve_in_little_memory
from fastnono._kernel.solve.witnesses cimport (
    Trials, open_trials, solve_by_witnesses, suits_witnesses
)


cdef inline Status solve_pieces(
    Job* job, const Piece* whole, const LineKernels* level, uint64_t* used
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
    open_layers(job, &layers, line, level)
    mark, piece.stop = bookmark(job), whole.first
    while piece.stop < whole.stop and not release_since(job, mark):
        piece = next_piece(whole, piece.stop, SOLVED_TOGETHER)
        if is_blank_piece(&piece):
            continue
        by_witnesses = suits_witnesses(&piece)
        if by_witnesses and not possible:
            possible = new_masks(job, line)
            if open_trials(job, &trials, whole, True):
                break
            memcpy(possible, used, <size_t>8 * line.values * line.words)
            mark = bookmark(job)
        for value in range(line.values):
            clear_range(used + <size_t>value * line.words, first_cell(&piece), cell_after(&piece))
        if not (by_witnesses and solve_by_witnesses(job, &trials, &piece, &layers, possible, used)):
            solve_in_little_memory(job, &piece, &layers, used)
    return job.stopped


cdef inline bint solve_without_bands(
    Job* job, Bands* bands, const Line* line, const LineKernels* level, uint64_t* used
) noexcept nogil:
    """By witnesses alone, for a line whose bands are slow to find. That shows them to be wide."""
    cdef Piece whole = whole_line(line, bands)
    cdef Bookmark mark = bookmark(job)
    cdef BitLayers layers
    cdef Trials trials
    cdef int j
    for j in range(line.blocks):
        bands.low[j], bands.high[j] = 0, whole.greatest
    bands.high[line.blocks] = whole.greatest
    mirror(line, &bands.image)
    cdef bint is_solved = not (
        open_layers(job, &layers, line, level) or open_trials(job, &trials, &whole, False)
    ) and solve_by_witnesses(job, &trials, &whole, &layers, line.may, used)
    return not release_since(job, mark) and is_solved


cdef inline Status deduce_in_place(
    Job* job, Line* line, Method method, const LineKernels* level
) noexcept nogil:
    """Leaves the line the values that `method` does. It is unchanged unless DONE."""
    cdef Bands bands
    cdef Piece whole
    cdef uint64_t* used
    cdef Status status
    if method == LINE_LOGIC and line.length <= SHORT_LINE:
        return level.solve_short(line, line.may)
    used = new_masks(job, line)
    status = open_bands(job, &bands, line) or find_bands_within(
        job, &bands, line, <int64_t>MOVES_PER_BLOCK * line.blocks + FREE_MOVES
    )
    if status == OVER_BUDGET:
        if method == LINE_LOGIC and solve_without_bands(job, &bands, line, level, used):
            line.may = used
            return DONE
        status = job.stopped or find_bands(job, &bands, line)
    if status:
        return status
    overlap(line, &bands, used)
    whole = whole_line(line, &bands)
    if method == LINE_LOGIC and solve_pieces(job, &whole, level, used):
        return job.stopped
    line.may = used
    return DONE
