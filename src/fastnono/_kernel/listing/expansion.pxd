# Rows of cells made from masks, for a line of one word and one colour. Its chunks stay in the
# cache, where reading a tail of one word is quicker than reading one of many bytes.

from libc.stdint cimport int8_t, uint64_t

from fastnono._base.thresholds cimport MASKS_AT_ONCE
from fastnono._kernel.bits cimport expand_cells, expand_mask
from fastnono._kernel.job cimport Job
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.lister cimport fill_rows
from fastnono._kernel.listing.tails cimport Lister
from fastnono._kernel.probes cimport took


cdef inline bint suits_expansion(const Line* line) noexcept nogil:
    return 0 < line.length <= 64 and line.values == 2


cdef inline void expand_masks(
    const uint64_t* masks, int count, int length, int8_t* cells
) noexcept nogil:
    """A row is written as 64 cells wherever the rows after it have room for the excess."""
    cdef int roomy = max(0, count - 63 // length), i
    for i in range(roomy):
        expand_mask(cells + i * length, masks[i])
    for i in range(roomy, count):
        expand_cells(cells + i * length, length, 0, masks[i])


cdef inline size_t fill_expanded(Job* job, Lister* lister, char* rows, size_t room) noexcept nogil:
    """Does as `fill_rows` with a lister of masks, but writes cells."""
    cdef int length = lister.moving.line.length
    cdef uint64_t masks[MASKS_AT_ONCE]
    cdef size_t written = 0, wanted, count
    took("tails: cells from masks")
    while written < room:
        wanted = min(room - written, <size_t>MASKS_AT_ONCE)
        count = fill_rows(job, lister, <char*>masks, wanted)
        expand_masks(masks, count, length, <int8_t*>rows + written * length)
        written += count
        if count < wanted:
            break
    return written
