# One door to the line solvers: picks the narrowest kernel that holds a line.

from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport clear_range, uint128_t
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Bookmark, Job, Status, bookmark, release_since
from fastnono._kernel.limits cimport MAX_COLOR
from fastnono._kernel.line cimport Line, clear_masks, mask_of, new_masks, slack_of
from fastnono._kernel.solve cimport word64, word128
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands, overlap, place_leftmost
from fastnono._kernel.solve.pieces cimport (
    Piece, cell_after, first_cell, is_blank_piece, next_part, whole_line
)
from fastnono._kernel.solve.wide cimport (
    RowLanes, Rows, open_rows, open_table, solve_wide, widest_band
)


cdef enum:
    SHORT_LINE = 126    # the most cells that the one- and two-word kernels hold
    SOLVED_TOGETHER = 1 << 18   # the area up to which pieces are not worth telling apart

cdef enum Method:
    OVERLAP
    LINE_LOGIC


cdef struct Workspace:
    # What the kernels need for lines of more than 126 cells, and for overlap.
    Bands bands
    Rows rows


cdef inline Status open_workspace(Job* job, Workspace* space, const Line* largest) noexcept nogil:
    """Makes room to solve any line with no more blocks and mask words than `largest`."""
    open_bands(job, &space.bands, largest)
    if largest.length > SHORT_LINE:
        open_rows(job, &space.rows, largest, NULL)
        open_table(job, &space.rows, largest.blocks, largest.words, True)
    return job.stopped


cdef inline void gather_words(const Line* line, uint128_t* may) noexcept nogil:
    cdef int value
    for value in range(line.values):
        may[value] = <uint128_t>mask_of(line, value)[1] << 64 | mask_of(line, value)[0]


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
        return solve_wide(job, &whole, &space.rows, used)
    overlap(line, &space.bands, used)
    return DONE


cdef inline Status solve_piece(
    Job* job, const Piece* piece, Rows* rows, uint64_t* used
) noexcept nogil:
    """`solve_wide` in little memory."""
    return open_table(job, rows, piece.stop - piece.first, widest_band(piece), False) or (
        solve_wide(job, piece, rows, used)
    )


cdef inline Status solve_parts(
    Job* job, const Piece* whole, const RowLanes* lanes, uint64_t* used
) noexcept nogil:
    """Takes `used` from what overlap leaves to what line logic does. Blank pieces stay."""
    cdef const Line* line = whole.line
    cdef Rows rows
    cdef Piece part
    cdef Bookmark mark
    cdef int value
    open_rows(job, &rows, line, lanes)
    mark, part.stop = bookmark(job), 0
    while part.stop < line.blocks and not release_since(job, mark):
        part = next_part(whole, part.stop, SOLVED_TOGETHER)
        if is_blank_piece(&part):
            continue
        for value in range(line.values):
            clear_range(used + <size_t>value * line.words, first_cell(&part), cell_after(&part))
        solve_piece(job, &part, &rows, used)
    return job.stopped


cdef inline Status deduce_in_place(
    Job* job, Line* line, Method method, const RowLanes* lanes
) noexcept nogil:
    """`deduce` for a lone line, with just the memory that it needs. Unchanged unless DONE."""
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
    if method == LINE_LOGIC and solve_parts(job, &whole, lanes, used):
        return job.stopped
    line.may = used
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
