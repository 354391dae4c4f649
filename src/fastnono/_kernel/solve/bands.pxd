# The leftmost and rightmost placements. Between them lies each block's *band* of shifts, the
# only part of a long line that the other kernels need to visit.

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from fastnono._kernel.bits cimport (
    assume, bit, clear_range, last_clear, low_bits, next_clear, next_set, set_range, window
)
from fastnono._kernel.job cimport Job, Status, allocate
from fastnono._kernel.limits cimport MAX_COLOR
from fastnono._kernel.line cimport Block, Line, clear_masks, mask_of, mirror, new_masks, slack_of

ctypedef Line Row
ctypedef int Shift

cdef enum:
    CELLS_PER_MOVE = 512    # that can be scanned in the time that placing a short block takes


cdef struct Bands:
    # Block j's least and greatest shift. Index -1 holds 0, and index `blocks` the slack.
    int* low
    int* high
    Line image  # the line reversed


cdef inline Status open_bands(Job* job, Bands* bands, const Line* line) noexcept nogil:
    """Makes room for the bands of `line`, or of any with no more blocks and mask words."""
    cdef int* shifts = <int*>allocate(job, 2 * (line.blocks + 2), sizeof(int))
    bands.image.block = <Block*>allocate(job, line.blocks + 1, sizeof(Block))
    bands.image.may = new_masks(job, line)
    if shifts:
        bands.low = shifts + 1
        bands.high = shifts + line.blocks + 3
    return job.stopped


cdef inline int next_fit(const Line* line, int j, int shift, int greatest) noexcept nogil:
    """The first shift from this one on at which block j lies on cells that may have its colour. If
    that is past the greatest, so is the result, but it may fall short of the fit."""
    cdef const Block* block = line.block + j
    cdef const uint64_t* color = mask_of(line, block.color)
    cdef int start = block.offset + shift, obstacle
    while start <= block.offset + greatest:
        obstacle = last_clear(color, start, start + block.size)
        if obstacle < start:
            break
        start = next_set(color, obstacle + 1, max(obstacle, block.offset + greatest) + 1)
    return start - block.offset


cdef inline int shortfall(const Line* line, const int* shift, int j) noexcept nogil:
    """How far block j - 1 must move to cover the last cell before block j that cannot be empty; at
    most 0 if it need not."""
    cdef const Block* block = line.block + j
    cdef int stop = block[-1].offset + shift[j - 1] + block[-1].size if j else 0
    return last_clear(line.may, stop, block.offset + shift[j]) + 1 - stop


cdef inline int moves_to_place(const Line* line, const int* shift, int j) noexcept nogil:
    """Placing a block scans its own cells, and those between it and the block before."""
    return 1 + (line.block[j].size + abs(shift[j] - shift[j - 1])) // CELLS_PER_MOVE


include "placing.pxi"


cdef inline Status place_leftmost(Job* job, const Line* line, int* shift) noexcept nogil:
    """Writes the leftmost placement to shift[-1 .. blocks]."""
    if slack_of(line) < 0:
        return IMPOSSIBLE
    memset(shift - 1, 0, (line.blocks + 1) * sizeof(int))
    shift[line.blocks] = slack_of(line)
    return raise_to_placement(job, line, shift, 0, line.blocks)


cdef inline Status find_bands(Job* job, Bands* bands, const Line* line) noexcept nogil:
    cdef Status status = place_leftmost(job, line, bands.low)
    if status:
        return status
    mirror(line, &bands.image)
    status = place_leftmost(job, &bands.image, bands.high)
    reflect(bands.high, line)
    return status


cdef inline void reflect(int* shift, const Line* line) noexcept nogil:
    """Turns the shifts of a placement into those of its mirror image."""
    cdef int j, other, slack = slack_of(line)
    for j in range((line.blocks + 1) // 2):
        other = line.blocks - 1 - j
        shift[j], shift[other] = slack - shift[other], slack - shift[j]


cdef inline uint64_t fitting_shifts(
    const Line* line, const Block* block, int shift, int* clear_until
) noexcept nogil:
    """Of the 64 shifts from `shift` on, those at which a block and its gap agree with the cells.

    `clear_until` starts at 0 and lets calls with rising shifts scan a long block's cells once.

    A start is blocked by any cell under the block that cannot take its colour. For 3 cells:

    may be the colour   11111.11 1.111111
    blocked, 1 cell     .....1..            `blocked |= blocked >> step` spreads it to the left
    blocked, 3 cells    ...111..
    next word's cell    ...111.1            `clear_until` is 9, so starts from 7 on are blocked
    result, less gaps   111...1.
    """
    cdef const uint64_t* color = mask_of(line, block.color)
    cdef int start = block.offset + shift, size = min(block.size, 64), step
    cdef int stop = min(start + 63 + block.size, line.length + 1)
    cdef uint64_t blocked = ~window(color, start)
    assume(0 <= start <= line.length)
    if not block.size:
        return bit(line.length - start) if line.length - start < 64 else 0
    while size > 1:
        step = size >> 1
        blocked |= blocked >> step
        size -= step
    clear_until[0] = next_clear(color, max(clear_until[0], start + 64), stop)
    blocked |= ~low_bits(max(0, clear_until[0] - block.size + 1 - start))
    return ~blocked & window(line.may, start + block.size) if block.gap else ~blocked


cdef inline void overlap(const Line* line, const Bands* bands, uint64_t* used) noexcept nogil:
    """Writes to `used` the values left by comparing each block's two extreme positions."""
    cdef int j, value, start, stop
    cdef size_t w
    cdef const Block* block
    cdef int spanned[MAX_COLOR + 1]  # for each colour, where the last span ended
    memset(spanned, 0, line.values * sizeof(int))
    clear_masks(line, used)
    set_range(used, 0, line.length)
    for j in range(line.blocks):
        block = line.block + j
        start = max(block.offset + bands.low[j], spanned[block.color])
        stop = spanned[block.color] = block.offset + bands.high[j] + block.size
        set_range(used + <size_t>block.color * line.words, start, stop)
        # No other block's span reaches the cells that this one has in both positions.
        clear_range(used, block.offset + bands.high[j], block.offset + bands.low[j] + block.size)
    for value in range(line.values):
        for w in range(<size_t>value * line.words, <size_t>(value + 1) * line.words):
            used[w] &= line.may[w]
