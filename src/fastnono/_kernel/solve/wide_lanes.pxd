# The loops of wide.pxd with a word of shifts in each vector lane. No function here may be given
# the last word of a band, since it reads a word further on.

from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport assume, highest_bit
from fastnono._kernel.line cimport Block, Line, mask_of
from fastnono._kernel.vectors cimport (
    LANES64, Lanes64, bit_lanes64, join_lanes, load_lanes, nonzero_lanes, spread64, store_lanes,
    top_bits64
)


cdef inline Lanes64 window_lanes(const uint64_t* mask, int start, int w) noexcept nogil:
    """The lanes get the `window` at `w` words past `start`, at the word after, and so on."""
    mask += (start >> 6) + w
    return join_lanes(load_lanes(mask), load_lanes(mask + 1), start & 63)


cdef inline Lanes64 fitting_lanes(
    const Line* line, const Block* block, int shift, int w
) noexcept nogil:
    """The lanes get the `fitting_shifts` from word `w` on, for a block of up to 64 cells."""
    cdef const uint64_t* color = mask_of(line, block.color)
    cdef int start = block.offset + shift, size = block.size, step
    cdef Lanes64 fits = window_lanes(color, start, w), beyond
    assume(1 <= size <= 64)
    if size == 2:
        fits &= window_lanes(color, start + 1, w)
    elif size > 2:
        beyond = window_lanes(color, start, w + 1)
        while size > 1:
            step = size >> 1
            fits &= join_lanes(fits, beyond, step)
            beyond &= join_lanes(beyond, spread64(0), step)
            size -= step
    if block.gap:
        fits &= window_lanes(line.may, start + block.size, w)
    return fits


cdef inline Lanes64 walk_lanes(Lanes64 origins, Lanes64 empty, unsigned* carry) noexcept nogil:
    """Each lane does `walk_word`. The carries between lanes are a walk too, of a bit a lane.

    lane                0 1 2 3
    overflows           1 . . .
    passes a carry on   . 1 1 .     its sum is all ones
    gets a carry        . 1 1 1
    """
    cdef Lanes64 total = (origins & empty) + empty
    cdef unsigned overflows = top_bits64(empty & (origins | ~total))
    cdef unsigned passes = top_bits64(total & ~(total + spread64(1)))
    cdef unsigned gets = ((overflows << 1 | carry[0]) + passes) ^ passes
    carry[0] = gets >> LANES64
    return ((total + bit_lanes64(gets)) ^ empty) | origins


cdef inline int forward_lanes(
    const Line* line, const Block* block, int w, int stop, unsigned char* carry,
    const uint64_t* before, uint64_t* layer,
) noexcept nogil:
    cdef Line own = line[0]  # copies, which no store can alias
    cdef Block placed = block[0]
    cdef unsigned carried = carry[0]
    cdef Lanes64 reached
    while w + LANES64 <= stop:
        reached = walk_lanes(
            load_lanes(before), window_lanes(own.may, placed.offset, w), &carried
        )
        store_lanes(layer, reached & fitting_lanes(&own, &placed, 0, w))
        w, before, layer = w + LANES64, before + LANES64, layer + LANES64
    carry[0] = carried
    return w


cdef inline int descend_lanes(
    const Line* line, int offset, int w, int stop, uint64_t* above, uint64_t* finishing
) noexcept nogil:
    """Finds first which lanes' walks reach their bit 0, and so go on into the lane below."""
    cdef const uint64_t* may = line.may
    cdef unsigned leaves = above[0] & 1, passes
    cdef Lanes64 empty, reached
    cdef int t
    while w - LANES64 >= stop:
        w -= LANES64
        empty = window_lanes(may, offset, w + 1)
        reached = load_lanes(finishing + w + 1)
        leaves = (leaves & 1) << LANES64 | nonzero_lanes(reached & (empty ^ (empty + spread64(1))))
        passes = top_bits64(empty & ~(empty + spread64(1)))
        for t in range(highest_bit(LANES64) + 1):
            leaves |= leaves >> (1 << t) & passes
            passes &= passes >> (1 << t)
        reached |= bit_lanes64(leaves >> 1) << 63 & empty
        for t in range(6):
            reached |= reached >> (1 << t) & empty
            empty &= empty >> (1 << t)
        store_lanes(finishing + w + 1, reached)
    above[0] = leaves & 1
    return w


cdef inline int narrow_lanes(
    const Line* line, const Block* block, int w, int stop, unsigned char* carry,
    uint64_t* layer, uint64_t* finishing, uint64_t* used,
) noexcept nogil:
    """Narrows a layer, but stops before a vector that would add to `used`, which soon is rare."""
    cdef const uint64_t* may = line.may
    cdef Line seen = line[0]
    cdef Block placed = block[0]
    cdef int offset = block[1].offset
    cdef unsigned carried = carry[0]
    cdef Lanes64 origins, empty, news
    seen.may = used
    while w + LANES64 <= stop:
        origins = load_lanes(layer) & load_lanes(finishing + w)
        if used:
            empty = window_lanes(may, offset, w)
            news = walk_lanes(origins, empty, &carried) & empty & window_lanes(finishing, 1, w)
            news &= ~window_lanes(used, offset, w)
            if nonzero_lanes(news | origins & ~fitting_lanes(&seen, &placed, 0, w)):
                break
        carry[0] = carried
        store_lanes(layer, origins)
        store_lanes(finishing + w, origins)
        w, layer = w + LANES64, layer + LANES64
    return w
