# The masks that steer a strip's registers. The including file defines `Lane`.
#
# A register has a *mask* for each step, with a bit for each lane that says whether its block fits,
# and another for whether it can move on. With up to four lanes one mask holds both. Without mask
# registers it is kept multiplied, in two bytes, as the place of its entry in the strip's `table`.

from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport bit
from fastnono._kernel.count.diagonals.strip cimport Slot, Strip
from fastnono._kernel.solve.wide_lanes cimport window_lanes
from fastnono._kernel.vectors cimport (
    HAS_MASK_REGISTERS, LANES64, VECTOR_BYTES, Lanes64, bit_lanes64, flag_lanes32, spread64
)


cdef inline int lane_count() noexcept nogil:
    return VECTOR_BYTES // sizeof(Lane)


cdef inline bint share_a_mask() noexcept nogil:
    return lane_count() <= 4


cdef inline int mask_bits() noexcept nogil:
    return 16 if lane_count() == 16 else 8


cdef inline int mask_bytes() noexcept nogil:
    return mask_bits() // 8 if HAS_MASK_REGISTERS else 2


cdef inline const char* masks_at(const Strip* strip, unsigned step) noexcept nogil:
    """Finds the first register's first mask for a step. Each further one is CHUNK masks on."""
    cdef unsigned vectors = 8 * mask_bytes()
    return <const char*>(strip.masks + step % vectors) + step // vectors * mask_bytes()


cdef inline void swap_corners(Lanes64* words, int size) noexcept nogil:
    cdef Lanes64 swapped
    cdef int i
    for i in range(mask_bits()):
        if not i & size:
            swapped = (words[i] >> size ^ words[i + size]) & (~<uint64_t>0 // (bit(size) + 1))
            words[i + size] ^= swapped
            words[i] ^= swapped << size


cdef inline void transpose_squares(Lanes64* words, Lanes64* masks) noexcept nogil:
    """Transposes every square of bits, as wide as a mask, by swapping ever larger corners (Warren,
    "Hacker's Delight", 7-3). With squares of 4:

    words[0]    abcd ABCD       becomes     aeim AEIM
    words[1]    efgh EFGH                   bfjn BFJN
    words[2]    ijkl IJKL                   cgko CGKO
    words[3]    mnop MNOP                   dhlp DHLP
    """
    cdef int i
    swap_corners(words, 1)
    swap_corners(words, 2)
    swap_corners(words, 4)
    if mask_bits() == 16:
        swap_corners(words, 8)
    for i in range(mask_bits()):
        if HAS_MASK_REGISTERS:
            masks[i] = words[i]
        else:
            masks[i] = (words[i] & 0x00ff00ff00ff00ffULL) * <uint64_t>VECTOR_BYTES
            masks[i + 8] = (words[i] & 0xff00ff00ff00ff00ULL) // <uint64_t>(256 // VECTOR_BYTES)


cdef inline void make_masks(Strip* strip, int w) noexcept nogil:
    """Makes a chunk's masks, from word w on of each slot's transitions."""
    cdef Lanes64 words[32]
    cdef Lanes64* masks = strip.masks
    cdef const Slot* slot
    cdef int lanes = lane_count(), masks_each = 1 if share_a_mask() else 2, register, i
    for i in range(mask_bits()):
        words[i] = spread64(0)
    for register in range(STRIP_REGISTERS):
        for i in range(lanes):
            slot = strip.slot + i * STRIP_REGISTERS + register
            words[i] = window_lanes(slot.transitions.fits, slot.lag, w)
            words[lanes + i] = window_lanes(slot.transitions.empty, slot.lag, w)
        for i in range(masks_each):
            transpose_squares(words + i * lanes, masks)
            masks += 8 * mask_bytes()


cdef inline void fill_table(Strip* strip) noexcept nogil:
    """The table's first half is for "fits", and its second for "can move on" in a shared mask."""
    cdef int lanes = lane_count(), halves = 2 if share_a_mask() else 1, mask, half
    if HAS_MASK_REGISTERS:
        return
    for half in range(halves):
        for mask in range(256):
            if lanes == LANES64:
                strip.table[256 * half + mask] = spread64(0) - bit_lanes64(mask >> half * lanes)
            else:
                strip.table[256 * half + mask] = <Lanes64>flag_lanes32(mask >> half * lanes)
