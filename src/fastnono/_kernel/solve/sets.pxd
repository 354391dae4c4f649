# Lines whose cells are sets: bit v of a cell's words says that it may still take value v.
#
# That is the transpose of a Line's masks. Values that the clue lacks are left out.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport has_bit
from fastnono._kernel.job cimport Job, Status, spend
from fastnono._kernel.line cimport Line, mask_of, mask_words, new_masks


cdef inline Status open_sets(
    Job* job, Line* line, int length, const uint64_t* sets, size_t words
) noexcept nogil:
    """Gives a line the masks of some sets. A set has `words` words, which hold all the values."""
    cdef uint64_t* mask
    cdef int value, i
    line.length, line.words = length, mask_words(length)
    line.may = new_masks(job, line)
    for value in range(line.values):
        if spend(job, length):
            break
        mask = mask_of(line, value)
        for i in range(length):
            mask[i >> 6] |= <uint64_t>has_bit(sets + i * words, value) << (i & 63)
    return job.stopped


cdef inline Status store_sets(
    Job* job, const Line* line, uint64_t* sets, size_t words
) noexcept nogil:
    cdef const uint64_t* mask
    cdef int value, i
    memset(sets, 0, 8 * words * line.length)
    for value in range(line.values):
        if spend(job, line.length):
            break
        mask = mask_of(line, value)
        for i in range(line.length):
            sets[i * words + (value >> 6)] |= <uint64_t>has_bit(mask, i) << (value & 63)
    return job.stopped
