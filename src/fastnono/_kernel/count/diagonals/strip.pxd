# A *strip* of blocks as wavefront.pxd holds it, and the masks that steer its registers.

from libc.stdint cimport int32_t, uint16_t, uint64_t

from fastnono._kernel.bits cimport bit, highest_bit
from fastnono._kernel.count.transitions cimport Transitions
from fastnono._kernel.vectors cimport (
    HAS_MASK_REGISTERS, LANES64, VECTOR_BYTES, Lanes64, flag_lanes32, load_lanes, spread64,
    bit_lanes64
)


cdef enum:
    REGISTERS = 12
    MOST_SLOTS = REGISTERS * 16     # with the most lanes that any level has
    MOST_TRACED = REGISTERS * 8     # the same, for doubles
    CHUNK = 64 * LANES64            # steps whose masks are made at once


cdef struct Strip:
    # The strip's b-th block is *slot* b: lane b // REGISTERS of register b % REGISTERS.
    Lanes64 total[REGISTERS]
    Lanes64 table[512]                      # each value of a mask, as lanes of all ones or none
    Lanes64 masks[REGISTERS * 32]           # see `transpose_masks`
    Lanes64 trace[MOST_TRACED * REGISTERS]  # the totals before some steps
    int32_t power[MOST_TRACED]              # of each double in `total`
    Transitions transitions[MOST_SLOTS]


# A register has a *mask* for each step, with a bit for each lane that says whether its block fits,
# and another for whether it can move on. With up to four lanes one mask holds both. Each takes 16
# bits. Without mask registers it is kept multiplied, as the place of its entry in `table`.

cdef inline int masks_per_register(int lanes) noexcept nogil:
    return 1 if lanes <= 4 else 2


cdef inline const uint16_t* masks_at(const Strip* strip, unsigned step) noexcept nogil:
    """The first register's first, at a step of the chunk. Each further one is CHUNK on."""
    return <const uint16_t*>(strip.masks + step % 16) + step // 16


cdef inline void transpose_squares(Lanes64* words, int bits) noexcept nogil:
    """Transposes every square of bits by bits, by swapping ever larger corners (Warren, "Hacker's
    Delight", 7-3). With squares of 4:

    words[0]    abcd ABCD       becomes     aeim AEIM
    words[1]    efgh EFGH                   bfjn BFJN
    words[2]    ijkl IJKL                   cgko CGKO
    words[3]    mnop MNOP                   dhlp DHLP
    """
    cdef Lanes64 swapped
    cdef int level, size, i
    for level in range(3 if bits == 8 else 4):
        size = 1 << level
        for i in range(bits):
            if not i & size:
                swapped = (words[i] >> size ^ words[i + size]) & (~<uint64_t>0 // (bit(size) + 1))
                words[i + size] ^= swapped
                words[i] ^= swapped << size


cdef inline void transpose_masks(Strip* strip, int w, int lanes) noexcept nogil:
    """From word w on of each slot's transitions, which have a bit for each step, to the masks."""
    cdef Lanes64 words[16]
    cdef Transitions* own
    cdef Lanes64 own_bits
    cdef int scale = 0 if HAS_MASK_REGISTERS else highest_bit(VECTOR_BYTES)
    cdef Lanes64* masks = strip.masks
    cdef int bits = max(lanes, 8), register, mask, i, place
    for register in range(REGISTERS):
        for mask in range(masks_per_register(lanes)):
            for i in range(bits):
                place = mask * bits + i
                own = strip.transitions + register + place % lanes * REGISTERS
                words[i] = load_lanes(&own.fits[w] if place < lanes else &own.empty[w])
            transpose_squares(words, bits)
            for i in range(16):  # squares of 8 hold two steps' masks in 16 bits
                own_bits = (
                    words[i] if bits == 16 else words[i % 8] >> i // 8 * 8 & 0x00ff00ff00ff00ffULL
                )
                masks[i] = own_bits << scale
            masks += 16


cdef inline void fill_table(Strip* strip, int lanes) noexcept nogil:
    """The first half is for "fits", and the second for "can move on" where they share a mask."""
    cdef int mask, half
    for half in range(0 if HAS_MASK_REGISTERS else 3 - masks_per_register(lanes)):
        for mask in range(256):
            if lanes == LANES64:
                strip.table[256 * half + mask] = spread64(0) - bit_lanes64(mask >> half * lanes)
            else:
                strip.table[256 * half + mask] = <Lanes64>flag_lanes32(mask >> half * lanes)
