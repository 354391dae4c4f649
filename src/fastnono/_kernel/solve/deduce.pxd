# Solving a line: picks the narrowest kernel that holds it.

from libc.stdint cimport uint64_t

cimport fastnono._kernel.solve.word64 as word64
cimport fastnono._kernel.solve.word128 as word128
from fastnono._base.thresholds cimport SHORT_LINE
from fastnono._kernel.bits cimport uint128_t
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Job, Status
from fastnono._kernel.limits cimport MAX_COLOR
from fastnono._kernel.line cimport Line, clear_masks, gather_words, mask_of, slack_of
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands, overlap, place_leftmost
from fastnono._kernel.solve.pieces cimport Piece, whole_line
from fastnono._kernel.solve.wide cimport BitLayers, open_layers, open_table, solve_wide


cdef enum Method:
    OVERLAP
    LINE_LOGIC


cdef struct Workspace:
    # What the kernels need for lines of more than 126 cells, and for overlap.
    Bands bands
    BitLayers layers


cdef inline Status open_workspace(Job* job, Workspace* space, const Line* largest) noexcept nogil:
    """Makes room to solve any line with no more blocks and mask words than `largest`."""
    open_bands(job, &space.bands, largest)
    if largest.length > SHORT_LINE:
        open_layers(job, &space.layers, largest, NULL)
        open_table(job, &space.layers, largest.blocks, largest.words, True)
    return job.stopped


cdef inline bint solve_one_word(const Line* line, uint64_t* used) noexcept nogil:
    cdef uint64_t may[MAX_COLOR + 1]
    cdef uint64_t kept[MAX_COLOR + 1]
    cdef int value
    if line.values == 2:
        may[0], may[1] = line.may[0], line.may[line.words]
        if not word64.solve_word(line.block, line.blocks, line.length, may, 2, False, kept):
            return False
        used[0], used[line.words] = kept[0], kept[1]
        return True
    for value in range(line.values):
        may[value] = mask_of(line, value)[0]
    if not word64.solve_word(line.block, line.blocks, line.length, may, line.values, True, kept):
        return False
    for value in range(line.values):
        used[value * line.words] = kept[value]
    return True


cdef inline bint solve_two_words(const Line* line, uint64_t* used) noexcept nogil:
    cdef uint128_t may[MAX_COLOR + 1]
    cdef uint128_t kept[MAX_COLOR + 1]
    cdef int value
    gather_words(line, may)
    if not word128.solve_word(
        line.block, line.blocks, line.length, may, line.values, line.values > 2, kept
    ):
        return False
    for value in range(line.values):
        used[value * line.words] = <uint64_t>kept[value]
        used[value * line.words + 1] = <uint64_t>(kept[value] >> 64)
    return True


cdef inline Status solve_short(const Line* line, uint64_t* used) noexcept nogil:
    if slack_of(line) < 0:
        return IMPOSSIBLE
    if line.length <= word64.MAX_CELLS:
        return DONE if solve_one_word(line, used) else IMPOSSIBLE
    return DONE if solve_two_words(line, used) else IMPOSSIBLE


cdef inline Status deduce(
    Job* job, Workspace* space, const Line* line, Method method, uint64_t* used
) noexcept nogil:
    """Writes the values that `method` leaves to `used`, over the words that hold cells."""
    cdef Status status
    cdef Piece whole
    if method == LINE_LOGIC and line.length <= SHORT_LINE:
        return solve_short(line, used)
    status = find_bands(job, &space.bands, line)
    if status:
        return status
    if method == LINE_LOGIC:
        whole = whole_line(line, &space.bands)
        clear_masks(line, used)
        return solve_wide(job, &whole, &space.layers, used)
    overlap(line, &space.bands, used)
    return DONE


cdef inline bint can_be_placed(Job* job, Workspace* space, const Line* line) noexcept nogil:
    """Whether a line whose blocks fit has a placement. Also true if the job stops first."""
    cdef uint64_t may[MAX_COLOR + 1]
    cdef uint128_t wide_may[MAX_COLOR + 1]
    cdef int value
    if line.length <= word64.MAX_CELLS:
        for value in range(line.values):
            may[value] = mask_of(line, value)[0]
        return word64.has_placement(line.block, line.blocks, line.length, may, True)
    if line.length <= SHORT_LINE:
        gather_words(line, wide_may)
        return word128.has_placement(
            line.block, line.blocks, line.length, wide_may, line.values > 2
        )
    return place_leftmost(job, line, space.bands.low) != IMPOSSIBLE
