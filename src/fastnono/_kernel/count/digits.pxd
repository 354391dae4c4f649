# The exact recurrence, with a digit of the same number in each vector lane.
#
# A *tile* is FIVE blocks by DIGIT_SHIFTS shifts. Crossing it adds up at most comb(25, 5) < 2**16
# of the numbers that went in, which is the room above a digit. So lanes never talk within a tile,
# and carries move one digit on as the next tile loads its numbers.

from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport low_bits, prefetch, window, words_for
from fastnono._kernel.count.gates cimport GATE_WORDS, Gates, find_gates
from fastnono._kernel.count.sweeps cimport (
    DIGIT_BITS, DIGIT_SHIFTS, DIGIT_STRIP, Digits, digits_at, to_limbs
)
from fastnono._kernel.count.tally cimport Witness
from fastnono._kernel.job cimport DONE, Job, Status, spend
from fastnono._kernel.line cimport slack_of
from fastnono._kernel.solve.pieces cimport Piece, high_of, low_of
from fastnono._kernel.vectors cimport (
    LANES32, LANES64, Lanes32, Lanes64, flag_lanes32, load_lanes, spread32, spread64, store_lanes
)


cdef enum:
    FIVE = 5    # blocks whose totals, two vectors each, stay in registers
    PAIR = 2 * LANES64


cdef struct Flags:
    # The gates of a tile, each as 0 or all ones.
    uint32_t fits[FIVE][32]
    uint32_t empty[FIVE][32]


cdef inline void raise_flags(uint32_t* flags, uint64_t gate) noexcept nogil:
    cdef int i = 0
    while i < DIGIT_SHIFTS:
        (<Lanes32*>(flags + i))[0] = flag_lanes32(gate >> i)
        i += LANES32


cdef inline Lanes64 carried(const uint64_t* digits) noexcept nogil:
    """Each digit without its own carry, and with that of the digit below."""
    cdef Lanes64 own = load_lanes(digits) & spread64(low_bits(DIGIT_BITS))
    return own + (load_lanes(digits - 1) >> <int>DIGIT_BITS)


cdef inline void cross_tile(
    uint64_t* row, uint64_t* totals, size_t stride, int width, const Flags* flags
) noexcept nogil:
    """High digits go first, since they read the carries that the low ones overwrite."""
    cdef Lanes64 total[FIVE][2]
    cdef Lanes64 a, b, flag
    cdef uint64_t* number
    cdef int g, i
    while width:
        width -= PAIR
        for g in range(FIVE):
            total[g][0] = carried(totals + g * stride + width)
            total[g][1] = carried(totals + g * stride + width + LANES64)
        number = row + width
        for i in range(DIGIT_SHIFTS):
            prefetch(number + DIGIT_SHIFTS * stride)  # the next tile, and then the next digits
            prefetch(number - 2 * PAIR)
            a, b = carried(number), carried(number + LANES64)
            for g in range(FIVE):
                total[g][0] += a
                total[g][1] += b
                flag = <Lanes64>spread32(flags.fits[g][i])
                a, b = total[g][0] & flag, total[g][1] & flag
                flag = <Lanes64>spread32(flags.empty[g][i])
                total[g][0] &= flag
                total[g][1] &= flag
            store_lanes(number, a)
            store_lanes(number + LANES64, b)
            number += stride
        for g in range(FIVE):
            store_lanes(totals + g * stride + width, total[g][0])
            store_lanes(totals + g * stride + width + LANES64, total[g][1])


cdef inline int width_after(
    const Digits* digits, const uint64_t* row, const uint64_t* totals, int width
) noexcept nogil:
    """One more digit if any number's top digit holds a carry."""
    cdef uint64_t tops = 0
    cdef int i
    for i in range(DIGIT_SHIFTS):
        tops |= row[i * digits.stride + width - 1]
    for i in range(FIVE):
        tops |= totals[i * digits.stride + width - 1]
    return min(width + (tops >> <int>DIGIT_BITS != 0), digits.capacity)


cdef inline void clear_numbers(
    const Digits* digits, uint64_t* numbers, int count, int* width
) noexcept nogil:
    cdef int i
    for i in range(count if width[0] else 0):
        memset(numbers + i * digits.stride, 0, 8 * width[0])
    width[0] = 0


cdef inline Status sweep_strip(
    Job* job, Digits* digits, int first, int stop, const Witness* witness
) noexcept nogil:
    cdef const Piece* piece = digits.piece
    cdef Gates gates[DIGIT_STRIP]
    cdef int total_width[DIGIT_STRIP]
    cdef Flags flags
    cdef int last = high_of(piece, stop - 1) // DIGIT_SHIFTS * DIGIT_SHIFTS, j, g, used
    cdef int shift = low_of(piece, first - 1) // DIGIT_SHIFTS * DIGIT_SHIFTS, at = 64 * GATE_WORDS
    cdef int number, five  # of a group of blocks in the strip, and its first
    cdef const Gates* own
    cdef int* width
    cdef uint64_t* row
    cdef uint64_t* totals
    for g in range(DIGIT_STRIP):
        gates[g].clear_until = total_width[g] = 0
    while shift <= last:
        if at + DIGIT_SHIFTS > 64 * GATE_WORDS:
            used = words_for(min(last + DIGIT_SHIFTS, slack_of(piece.line) + 1) - shift)
            for j in range(first, stop):
                find_gates(gates + j - first, piece.line, j, shift, min(used, <int>GATE_WORDS))
            at = 0
        row, width = digits_at(digits, shift), digits.width + shift // DIGIT_SHIFTS % digits.tiles
        if shift // DIGIT_SHIFTS == digits.fresh:
            clear_numbers(digits, row, DIGIT_SHIFTS, width)
            digits.fresh += 1
        for number in range((stop - first + FIVE - 1) // FIVE):
            five, j = FIVE * number, first + FIVE * number
            if shift + DIGIT_SHIFTS <= low_of(piece, j - 1):
                break
            if shift > high_of(piece, min(j + FIVE, stop) - 1):
                continue
            for g in range(FIVE):  # a missing block passes the row through
                own = gates + five + g
                raise_flags(flags.fits[g], window(own.fits, at) if j + g < stop else UINT64_MAX)
                raise_flags(flags.empty[g], window(own.empty, at) if j + g < stop else 0)
            totals = digits.totals + five * digits.stride
            used = (max(1, width[0], total_width[five]) + PAIR - 1) // PAIR * PAIR
            cross_tile(row, totals, digits.stride, used, &flags)
            width[0] = total_width[five] = used = width_after(digits, row, totals, used)
            if witness and (shift + DIGIT_SHIFTS) % witness.spacing == 0:
                for g in range(min(<int>FIVE, stop - j)):
                    to_limbs(digits, totals + g * digits.stride, used, digits.limbs)
                    witness.keep(witness.keeper, j + g, shift + DIGIT_SHIFTS, digits.limbs)
            if spend(job, 50 + 8 * used):
                return job.stopped
        shift, at = shift + DIGIT_SHIFTS, at + DIGIT_SHIFTS
    for number in range((stop - first + FIVE - 1) // FIVE):
        five = FIVE * number
        clear_numbers(digits, digits.totals + five * digits.stride, FIVE, total_width + five)
    return DONE


cdef inline Status sweep_digits(
    Job* job, Digits* digits, int first, int stop, const Witness* witness
) noexcept nogil:
    """The steps for a range of blocks."""
    while first < stop and not job.stopped:
        sweep_strip(job, digits, first, min(first + DIGIT_STRIP, stop), witness)
        first += DIGIT_STRIP
    return job.stopped
