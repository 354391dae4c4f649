# Placements as the rows of a NumPy array: masks, starts or cells.

from libc.stdint cimport int8_t, int64_t, uint64_t

from fastnono._base.thresholds cimport MASKS_AT_ONCE
from fastnono._kernel.bits cimport lowest_bit, expand_mask, expand_cells, words_for
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.odometer cimport draw_cells, draw_mask
from fastnono._kernel.listing.tails cimport Tails, fill_masks
from fastnono._kernel.solve.pieces cimport Piece


cdef enum RowForm:
    MASKS
    STARTS
    CELLS


cdef inline size_t row_bytes(const Line* line, RowForm form) noexcept nogil:
    if form == CELLS:
        return line.length
    return <size_t>8 * (line.blocks if form == STARTS else max(1, words_for(line.length)))


cdef inline void draw_row(
    const Line* line, const int* shift, int moved, RowForm form, char* row
) noexcept nogil:
    """Redraws the blocks from `moved` on, in a row that holds the earlier ones, or else zeros."""
    cdef int j
    if form == MASKS:
        draw_mask(line, shift, moved, line.blocks, <uint64_t*>row)
    elif form == CELLS:
        draw_cells(line, shift, moved, <int8_t*>row)
    else:
        for j in range(moved, line.blocks):
            (<int64_t*>row)[j] = line.block[j].offset + shift[j]


cdef inline bint suits_tails(const Line* line, RowForm form) noexcept nogil:
    """Whether the rows can be made from one-word masks."""
    return line.length <= 64 and (form == MASKS or line.values == 2)


cdef inline void masks_to_cells(
    const uint64_t* masks, int count, int length, int8_t* cells
) noexcept nogil:
    """A row spills over into those after it, but never past the last."""
    cdef int exact = min(count, 63 // max(length, 1) + 1) if length else count, i
    for i in range(count - exact):
        expand_mask(cells + i * length, masks[i])
    for i in range(count - exact, count):
        expand_cells(cells + i * length, length, 0, masks[i])


cdef inline void rows_of_starts(
    const uint64_t* masks, int rows, size_t blocks, int64_t* starts
) noexcept nogil:
    cdef uint64_t firsts[4]
    cdef size_t j
    cdef int i
    for i in range(rows):
        firsts[i] = masks[i] & ~(masks[i] << 1)
    for j in range(blocks):
        for i in range(rows):
            starts[i * blocks + j] = <unsigned>lowest_bit(firsts[i])
            firsts[i] &= firsts[i] - 1


cdef inline void masks_to_starts(
    const uint64_t* masks, int count, int blocks, int64_t* starts
) noexcept nogil:
    """Four rows at a time, since each start waits for the one before it."""
    cdef int i
    for i in range(0, count & ~3, 4):
        rows_of_starts(masks + i, 4, blocks, starts + i * blocks)
    for i in range(count & ~3, count):
        rows_of_starts(masks + i, 1, blocks, starts + i * blocks)


cdef inline size_t fill_rows(
    Tails* tails, const Piece* whole, int* shift, RowForm form, char* rows, size_t room
) noexcept nogil:
    """`fill_masks` in any form."""
    cdef const Line* line = whole.line
    cdef uint64_t masks[MASKS_AT_ONCE]
    cdef size_t written = 0, count = MASKS_AT_ONCE
    if form == MASKS:
        return fill_masks(tails, whole, shift, <uint64_t*>rows, room)
    while written < room and count == MASKS_AT_ONCE:
        count = fill_masks(tails, whole, shift, masks, min(room - written, count))
        if form == CELLS:
            masks_to_cells(masks, count, line.length, <int8_t*>rows + written * line.length)
        else:
            masks_to_starts(masks, count, line.blocks, <int64_t*>rows + written * line.blocks)
        written += count
    return written
