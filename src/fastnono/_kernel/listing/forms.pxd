# A placement as a *row* of bytes, in one of three forms. A row with no block in it is all zeros,
# and no two blocks share a bit. So the OR of two rows holds the blocks of both.
#
#   placement   .##..a
#   masks       0b100110            uint64 words, the low word first
#   starts      1 5                 an int64 for each block
#   cells       0 1 1 0 0 2         an int8 for each cell

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport clear_bit, clear_range, set_bit, set_range, words_for
from fastnono._kernel.line cimport Block, Line


cdef enum RowForm:
    MASKS
    STARTS
    CELLS


cdef inline size_t row_bytes(const Line* line, RowForm form) noexcept nogil:
    if form == MASKS:
        return <size_t>8 * max(1, words_for(line.length))
    if form == STARTS:
        return <size_t>8 * line.blocks
    return line.length


cdef inline size_t first_byte(const Line* line, int j, int shift, RowForm form) noexcept nogil:
    """Where the part of a row begins that block j takes at this shift."""
    cdef int start = line.block[j].offset + shift
    if form == MASKS:
        return <size_t>8 * (start >> 6)
    if form == STARTS:
        return <size_t>8 * j
    return start


cdef inline size_t byte_after(const Line* line, int j, int shift, RowForm form) noexcept nogil:
    """Where the part of a row ends that block j takes at this shift."""
    cdef int stop = line.block[j].offset + shift + line.block[j].size
    if form == MASKS:
        return <size_t>8 * words_for(stop)
    if form == STARTS:
        return <size_t>8 * (j + 1)
    return stop


cdef inline void draw_block(
    const Line* line, int j, int shift, RowForm form, char* row
) noexcept nogil:
    cdef const Block* block = line.block + j
    cdef int start = block.offset + shift
    if form == MASKS:
        set_range(<uint64_t*>row, start, start + block.size)
    elif form == STARTS:
        (<int64_t*>row)[j] = start
    else:
        memset(row + start, block.color, block.size)


cdef inline void erase_block(
    const Line* line, int j, int shift, RowForm form, char* row
) noexcept nogil:
    cdef const Block* block = line.block + j
    cdef int start = block.offset + shift
    if form == MASKS:
        clear_range(<uint64_t*>row, start, start + block.size)
    elif form == STARTS:
        (<int64_t*>row)[j] = 0
    else:
        memset(row + start, 0, block.size)


cdef inline void slide_block(
    const Line* line, int j, int shift, RowForm form, char* row
) noexcept nogil:
    """Redraws block j, which is drawn at `shift`, one cell further right."""
    cdef const Block* block = line.block + j
    cdef int start = block.offset + shift
    if form == MASKS:
        clear_bit(<uint64_t*>row, start)
        set_bit(<uint64_t*>row, start + block.size)
    elif form == STARTS:
        (<int64_t*>row)[j] = start + 1
    else:
        row[start] = 0
        row[start + block.size] = block.color


cdef inline void draw_row(
    const Line* line, const int* shift, RowForm form, char* row
) noexcept nogil:
    """Writes the whole row of a placement, over whatever was there."""
    cdef int j
    memset(row, 0, row_bytes(line, form))
    for j in range(line.blocks):
        draw_block(line, j, shift[j], form, row)
