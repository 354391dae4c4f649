# The transition masks of a line that has masks, several words at once in vector lanes.

from fastnono._kernel.bits cimport assume, window
from fastnono._kernel.count.transitions cimport MASK_WORDS, Transitions
from fastnono._kernel.line cimport Block, Line
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.wide_lanes cimport fitting_lanes, window_lanes
from fastnono._kernel.vectors cimport LANES64, store_lanes


cdef inline void find_word(
    Transitions* masks, const Line* line, const Block* block, int shift, int w
) noexcept nogil:
    """Both masks are 0 before the line, and in words that begin too late for any bit."""
    cdef int start = block.offset + shift, before = max(0, -start)
    masks.fits[w] = masks.empty[w] = 0
    if before < 64 and start + before + block.size <= line.length:
        masks.fits[w] = fitting_shifts(line, block, shift + before, &masks.clear_until) << before
    if before < 64 and start <= line.length:
        masks.empty[w] = window(line.may, start + before) << before


cdef inline void find_transitions(
    Transitions* masks, const Line* line, int j, int shift, int words
) noexcept nogil:
    """Writes at least so many words, from any shift on."""
    cdef Line own = line[0]  # copies, which no store can alias
    cdef Block block = line.block[j]
    cdef int start = block.offset + shift, w = 0
    cdef int last = min(words, (line.length - start - block.size) // 64 - LANES64 + 1)
    assume(words <= MASK_WORDS)
    if 1 <= block.size <= 64 and start >= 0:
        while w < last:
            store_lanes(masks.fits + w, fitting_lanes(&own, &block, shift, w))
            store_lanes(masks.empty + w, window_lanes(own.may, start, w))
            w += LANES64
    while w < words:
        find_word(masks, line, line.block + j, shift + 64 * w, w)
        w += 1
