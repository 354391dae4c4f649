# Complete solving of a line of any length: the passes of word.pxi over several words.
#
# Block j has a *row* with one bit for each shift, kept only for the words of its band. The
# forward pass writes the shifts that the blocks to its left allow; the backward pass keeps those
# from which the line can be finished.

from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport (
    add_carry, assume, bit, highest_bit, set_range, set_window, window
)
from fastnono._kernel.job cimport DONE, Job, Status, allocate, spend
from fastnono._kernel.line cimport Block, Line, clear_masks, slack_of
from fastnono._kernel.solve cimport word64
from fastnono._kernel.solve.bands cimport Bands, fitting_shifts


cdef struct Rows:
    int stride              # words in a row; a row begins at the word of its least shift
    int segment             # rows held at once
    uint64_t* table         # block j's row is number j % segment
    uint64_t* checkpoints   # the last forward row of each segment, from which the next is redone
    uint64_t* finishing     # the backward pass's last result, for every shift up to the slack


cdef inline int widest_band(const Line* line, const Bands* bands) noexcept nogil:
    cdef int j, words = 1
    for j in range(line.blocks):
        words = max(words, (bands.high[j] >> 6) - (bands.low[j] >> 6) + 1)
    return words


cdef inline Status open_rows(
    Job* job, Rows* rows, const Line* line, int stride, bint keep_all
) noexcept nogil:
    """Unless told to keep them all, a large table holds about 2 * sqrt(blocks) rows."""
    rows.stride = stride
    rows.segment = max(line.blocks, 1)
    if not keep_all and <size_t>line.blocks * stride > 1 << 18:
        rows.segment = <int>sqrt(line.blocks)
    rows.table = <uint64_t*>allocate(job, <size_t>rows.segment * stride, 8)
    rows.checkpoints = <uint64_t*>allocate(job, <size_t>(line.blocks // rows.segment) * stride, 8)
    rows.finishing = <uint64_t*>allocate(job, line.words, 8)
    return job.stopped


cdef inline uint64_t* row_of(const Rows* rows, int j) noexcept nogil:
    return rows.table + <size_t>(j % rows.segment) * rows.stride


cdef inline uint64_t walk_word(
    uint64_t origins, uint64_t empty, unsigned char* carry
) noexcept nogil:
    """`walk_up` for one word of many."""
    cdef uint64_t total
    carry[0] = add_carry(carry[0], origins & empty, empty, &total)
    return (total ^ empty) | origins


cdef inline void forward_row(
    const Line* line, const Bands* bands, int j, const uint64_t* before, uint64_t* row
) noexcept nogil:
    cdef const Block* block = line.block + j
    cdef int first = bands.low[j - 1] >> 6, last = bands.high[j - 1] >> 6
    cdef int own_first = bands.low[j] >> 6, clear_until = 0, w
    cdef unsigned char carry = 0
    cdef uint64_t reached
    assume(first <= own_first)
    for w in range(first, (bands.high[j] >> 6) + 1):
        reached = walk_word(
            before[w - first] if w <= last else 0, window(line.may, block.offset + 64 * w), &carry
        )
        if w >= own_first:
            row[w - own_first] = reached & fitting_shifts(line, block, w, &clear_until)


cdef inline Status forward_segment(
    Job* job, const Line* line, const Bands* bands, Rows* rows, int number
) noexcept nogil:
    cdef uint64_t origin = 1
    cdef const uint64_t* before = &origin
    cdef int j
    if number:
        before = rows.checkpoints + <size_t>(number - 1) * rows.stride
    for j in range(number * rows.segment, min((number + 1) * rows.segment, line.blocks)):
        forward_row(line, bands, j, before, row_of(rows, j))
        before = row_of(rows, j)
        if spend(job, 20 + (bands.high[j] - bands.low[j - 1]) // 16):
            return job.stopped
    if (number + 1) * rows.segment < line.blocks:
        memcpy(rows.checkpoints + <size_t>number * rows.stride, before, 8 * rows.stride)
    return DONE


cdef inline void backward_row(
    const Line* line, const Bands* bands, int j, uint64_t* row, uint64_t* finishing, uint64_t* used
) noexcept nogil:
    """Narrows block j's row, given in `finishing` that of block j + 1, which it then replaces.

    Adds to `used` the cells that can be empty between the two blocks.

    Bit s stands for shift s, and bit s of `empty` for the cell that block j + 1 uncovers by moving
    on from there. The first loop walks down from the later block, and the second up from this one.

    empty                   111.1111
    block j + 1 can be at   ..1...1.
    walked down             111.111.    the shifts of block j from which the line can be finished
    row, as it came         .1.11..1
    row, narrowed           .1..1...
    walked up               .1111111
    uncovered               .1..11..    reached, may be empty, and can finish one further on
    """
    cdef int offset = line.block[j + 1].offset, first = bands.low[j] >> 6
    cdef int last = bands.high[j] >> 6, top = bands.high[j + 1] >> 6, w
    cdef uint64_t gaps[6]
    cdef uint64_t empty, reached, origins, above = 0
    cdef unsigned char carry = 0
    assume(first <= last <= top)
    for w in range(top, first - 1, -1):
        empty = window(line.may, offset + 64 * w)
        origins = (finishing[w] if w >= bands.low[j + 1] >> 6 else 0) | above << 63 & empty
        word64.double_runs(empty, gaps)
        finishing[w] = above = word64.walk_down(origins, gaps, False)
    for w in range(first, top + 1):
        origins = row[w - first] & finishing[w] if w <= last else 0
        if used:
            empty = window(line.may, offset + 64 * w)
            reached = walk_word(origins, empty, &carry)
            above = finishing[w + 1] if w < top else 0
            set_window(used, offset + 64 * w, reached & empty & (finishing[w] >> 1 | above << 63))
        finishing[w] = origins
        if w <= last:
            row[w - first] = origins


cdef inline void mark_block(
    const Line* line, const Bands* bands, int j, const uint64_t* row, uint64_t* used
) noexcept nogil:
    """Adds to `used` the cells under block j, and under its gap, at the shifts in its row."""
    cdef const Block* block = line.block + j
    cdef uint64_t* color = used + <size_t>block.color * line.words
    cdef int first = bands.low[j] >> 6, covered_until = 0, w, start, stop, size, step
    cdef uint64_t cells
    for w in range(first, (bands.high[j] >> 6) + 1):
        cells = row[w - first]
        if not cells:
            continue
        start = block.offset + 64 * w
        stop = start + highest_bit(cells) + block.size
        if block.gap:
            set_window(used, start + block.size, cells)
        set_range(color, max(start + 64, covered_until), stop)
        covered_until = stop
        size = min(block.size, 64)
        while size > 1:
            step = size >> 1
            cells |= cells << step
            size -= step
        set_window(color, start, cells)


cdef inline Status solve_wide(
    Job* job, const Line* line, const Bands* bands, Rows* rows, uint64_t* used
) noexcept nogil:
    """Runs both passes over a line whose bands were found, so that it has a placement.

    Unless NULL, `used` gets the values that some placement uses. If the table keeps all rows, it
    ends up holding exactly the shifts that some placement uses.
    """
    cdef int segments = (line.blocks + rows.segment - 1) // rows.segment, number, j
    cdef int slack = slack_of(line)
    cdef uint64_t origin = 1
    for number in range(segments - 1):
        if forward_segment(job, line, bands, rows, number):
            return job.stopped
    if used:
        clear_masks(line, used)
    rows.finishing[slack >> 6] = bit(slack & 63)
    for number in range(segments - 1, -1, -1):
        if forward_segment(job, line, bands, rows, number):
            return job.stopped
        j = min((number + 1) * rows.segment, line.blocks)
        while j > number * rows.segment:
            j -= 1
            backward_row(line, bands, j, row_of(rows, j), rows.finishing, used)
            if used:
                mark_block(line, bands, j, row_of(rows, j), used)
            if spend(job, 40 + (bands.high[j + 1] - bands.low[j]) // 4):
                return job.stopped
    backward_row(line, bands, -1, &origin, rows.finishing, used)
    return DONE
