# Stepping through placements in order, like an odometer over the blocks' shifts.
# It visits only shifts that some placement uses, so it meets no dead ends.

from libc.stdint cimport int8_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport clear_range, next_clear, next_set, set_range
from fastnono._kernel.job cimport Job, Status
from fastnono._kernel.line cimport Line, is_blank, mask_of, slack_of
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands
from fastnono._kernel.solve.wide cimport Rows, open_rows, row_of, solve_wide, widest_band


cdef struct Shifts:
    # The shifts that each block takes in some placement. Read-only once found.
    const Line* line
    Bands bands
    Rows rows
    bint blank      # then every shift is used, and there are no rows


cdef inline Status find_shifts(Job* job, Shifts* shifts, const Line* line) noexcept nogil:
    cdef Status status
    shifts.line, shifts.blank = line, is_blank(line)
    if open_bands(job, &shifts.bands, line):
        return job.stopped
    status = find_bands(job, &shifts.bands, line)
    if status or shifts.blank:
        return status
    if open_rows(job, &shifts.rows, line, widest_band(line, &shifts.bands), True):
        return job.stopped
    return solve_wide(job, line, &shifts.bands, &shifts.rows, NULL)


cdef inline int next_shift(const Shifts* shifts, int j, int least) noexcept nogil:
    """Block j's first shift from `least` on, or something past its band."""
    cdef int base = shifts.bands.low[j] & ~63, stop = shifts.bands.high[j] + 1
    if shifts.blank or least >= stop:
        return least
    least = max(least, shifts.bands.low[j])
    return base + next_set(row_of(&shifts.rows, j), least - base, stop - base)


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


cdef inline void draw_cells(const Line* line, const int* shift, int8_t* cells) noexcept nogil:
    cdef int j
    memset(cells, 0, line.length)
    for j in range(line.blocks):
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
