# Stepping through placements in order, like an odometer over the blocks' shifts.
# It visits only shifts that some placement uses, so it meets no dead ends.

from libc.stdint cimport int8_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport clear_range, next_clear, next_set, set_range
from fastnono._kernel.job cimport DONE, Job, Status, allocate
from fastnono._kernel.line cimport Line, mask_of, slack_of
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands
from fastnono._kernel.solve.deduce cimport SOLVED_TOGETHER
from fastnono._kernel.solve.pieces cimport Piece, is_blank_piece, next_part, whole_line
from fastnono._kernel.solve.wide cimport (
    RowLanes, Rows, open_rows, open_table, solve_wide, widest_band
)


cdef struct Shifts:
    # The shifts that each block takes in some placement. Read-only once found.
    const Line* line
    Bands bands
    const uint64_t** row    # for each block, as in wide.pxd; NULL where it takes all of its band


cdef inline Status find_shifts(
    Job* job, Shifts* shifts, const Line* line, const RowLanes* lanes
) noexcept nogil:
    cdef Piece whole, part
    cdef Rows rows
    cdef Status status
    cdef int j
    shifts.line = line
    shifts.row = <const uint64_t**>allocate(job, line.blocks, sizeof(void*))
    status = open_bands(job, &shifts.bands, line) or find_bands(job, &shifts.bands, line)
    if status or open_rows(job, &rows, line, lanes):
        return status if status else job.stopped
    whole, part.stop = whole_line(line, &shifts.bands), 0
    while part.stop < line.blocks:
        part = next_part(&whole, part.stop, SOLVED_TOGETHER)
        if is_blank_piece(&part):
            continue
        if (
            open_table(job, &rows, part.stop - part.first, widest_band(&part), True)
            or solve_wide(job, &part, &rows, NULL)
        ):
            return job.stopped
        for j in range(part.first, part.stop):
            shifts.row[j] = rows.table + <size_t>(j - part.first) * rows.stride
    return DONE


cdef inline int next_shift(const Shifts* shifts, int j, int least) noexcept nogil:
    """Block j's first shift from `least` on, or something past its band."""
    cdef int base = shifts.bands.low[j] & ~63, stop = shifts.bands.high[j] + 1
    least = max(least, shifts.bands.low[j])
    if not shifts.row[j] or least >= stop:
        return least
    return base + next_set(shifts.row[j], least - base, stop - base)


cdef inline int last_reachable(const Line* line, int j, int shift) noexcept nogil:
    """How far block j can slide from `shift` before it uncovers a cell that cannot be empty."""
    cdef int offset = line.block[j].offset
    return next_clear(line.may, offset + shift, offset + slack_of(line)) - offset


cdef inline void rewind(const Shifts* shifts, int* shift, int first, int blocks) noexcept nogil:
    """Moves the blocks from `first` on as far left as the earlier ones allow."""
    cdef int j
    for j in range(first, blocks):
        shift[j] = next_shift(shifts, j, shift[j - 1] if j else 0)


cdef inline int advance(const Shifts* shifts, int* shift, int blocks) noexcept nogil:
    """Steps the first `blocks` blocks to their next arrangement.

    Returns the first block that moved, or -1, with nothing changed, after the last.
    """
    cdef int j, moved, offset
    for j in range(blocks - 1, -1, -1):
        moved = next_shift(shifts, j, shift[j] + 1)
        if moved > shifts.bands.high[j]:
            continue
        offset = shifts.line.block[j].offset
        if next_clear(shifts.line.may, offset + shift[j], offset + moved) == offset + moved:
            shift[j] = moved
            rewind(shifts, shift, j + 1, blocks)
            return j
    return -1


cdef inline void draw_mask(
    const Line* line, const int* shift, int first, int blocks, uint64_t* mask
) noexcept nogil:
    """Redraws the blocks from `first` on, in a mask that holds the earlier ones."""
    cdef int j, start = line.block[first].offset + shift[first - 1] if first else 0
    clear_range(mask, start, line.length)
    for j in range(first, blocks):
        start = line.block[j].offset + shift[j]
        set_range(mask, start, start + line.block[j].size)


cdef inline void draw_cells(
    const Line* line, const int* shift, int first, int8_t* cells
) noexcept nogil:
    """`draw_mask` for cells."""
    cdef int j, start = line.block[first].offset + shift[first - 1] if first else 0
    memset(cells + start, 0, line.length - start)
    for j in range(first, line.blocks):
        memset(cells + line.block[j].offset + shift[j], line.block[j].color, line.block[j].size)


cdef inline bint read_shifts(const Line* line, const uint64_t* mask, int* shift) noexcept nogil:
    """Whether `mask` is a placement; if so, writes its shifts."""
    cdef int j, start, stop = 0, gap = 0
    for j in range(line.blocks + 1):
        start = next_set(mask, stop, line.length)
        if start < stop + gap or next_clear(line.may, stop, start) < start:
            return False
        if j == line.blocks:
            break
        stop, gap = start + line.block[j].size, line.block[j].gap
        if (
            stop > line.length
            or next_clear(mask, start, stop) < stop
            or next_clear(mask_of(line, line.block[j].color), start, stop) < stop
        ):
            return False
        shift[j] = start - line.block[j].offset
    return start == line.length
