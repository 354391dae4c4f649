# The exact recurrence in carry-save arithmetic (Parhami, "Computer Arithmetic", chapter 8), with a
# digit of the same number in each vector lane.
#
# A *tile* is a *group* of DIGIT_GROUP (5) blocks by DIGIT_SHIFTS (20) shifts. Crossing it adds up
# at most comb(25, 5) < 2**16 of the numbers that went in, which is the room above a digit. So lanes
# never talk within a tile, and carries move one digit on as the next tile loads its numbers.
#
# A *strip* of groups crosses a column of tiles while its numbers are in the cache:
#
#   shifts ->   +---+---+---+
#   group 0     | 1 | 4 | 7 |       the order in which the tiles are crossed;
#   group 1     | 2 | 5 | 8 |       each group skips those outside its bands
#   group 2     | 3 | 6 | 9 |

from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t
from libc.string cimport memset

from fastnono._base.thresholds cimport DIGIT_GROUP, DIGIT_SHIFTS, DIGIT_STRIP
from fastnono._kernel.bits cimport low_bits, prefetch, window, words_for
from fastnono._kernel.count.sweeps cimport DIGIT_BITS, Digits, Recorder, digits_at, to_limbs
from fastnono._kernel.count.transition_lanes cimport find_transitions
from fastnono._kernel.count.transitions cimport MASK_SHIFTS, Transitions
from fastnono._kernel.job cimport Job, Status, spend
from fastnono._kernel.solve.pieces cimport high_of, low_of
from fastnono._kernel.vectors cimport (
    LANES32, LANES64, Lanes32, Lanes64, add_flagged, flag_lanes32, load_lanes, spread64, store_lanes
)


cdef enum:
    GROUPS = DIGIT_STRIP // DIGIT_GROUP
    PAIR = 2 * LANES64


cdef struct Flags:
    # The transition masks of a tile, each as 0 or all ones.
    uint32_t fits[DIGIT_GROUP][32]
    uint32_t empty[DIGIT_GROUP][32]


cdef struct Group:
    int first               # its blocks: DIGIT_GROUP, or fewer at the end
    int stop
    Transitions masks[DIGIT_GROUP]
    uint64_t* totals        # a number for each block
    int width               # the digits beyond which they are 0


cdef inline void raise_flags(uint32_t* flags, uint64_t mask) noexcept nogil:
    cdef int i = 0
    while i < DIGIT_SHIFTS:
        (<Lanes32*>(flags + i))[0] = flag_lanes32(mask >> i)
        i += LANES32


cdef inline Lanes64 carried(const uint64_t* digits) noexcept nogil:
    """Loads each digit without its own carry, and with that of the digit below."""
    cdef Lanes64 own = load_lanes(digits) & spread64(low_bits(DIGIT_BITS))
    return own + (load_lanes(digits - 1) >> <int>DIGIT_BITS)


cdef inline void cross_tile(
    uint64_t* layer, uint64_t* totals, size_t stride, int width, const Flags* flags
) noexcept nogil:
    """High digits go first, since they read the carries that the low ones overwrite."""
    cdef Lanes64 total[DIGIT_GROUP][2]
    cdef Lanes64 a, b, placed
    cdef uint64_t* number
    cdef int g, i
    while width:
        width -= PAIR
        for g in range(DIGIT_GROUP):
            total[g][0] = carried(totals + g * stride + width)
            total[g][1] = carried(totals + g * stride + width + LANES64)
        number = layer + width
        for i in range(DIGIT_SHIFTS):
            prefetch(number + DIGIT_SHIFTS * stride)  # the next tile, and then the next digits
            prefetch(number - 2 * PAIR)
            a, b = carried(number), carried(number + LANES64)
            for g in range(DIGIT_GROUP):
                placed = add_flagged(total[g][0], a, &flags.fits[g][i])
                total[g][0], a = add_flagged(total[g][0], a, &flags.empty[g][i]), placed
                placed = add_flagged(total[g][1], b, &flags.fits[g][i])
                total[g][1], b = add_flagged(total[g][1], b, &flags.empty[g][i]), placed
            store_lanes(number, a)
            store_lanes(number + LANES64, b)
            number += stride
        for g in range(DIGIT_GROUP):
            store_lanes(totals + g * stride + width, total[g][0])
            store_lanes(totals + g * stride + width + LANES64, total[g][1])


cdef inline int width_after(
    const Digits* digits, const uint64_t* layer, const uint64_t* totals, int width
) noexcept nogil:
    """Returns the width of a tile, with one more digit if any number's top digit holds a carry."""
    cdef uint64_t tops = 0
    cdef int i
    for i in range(DIGIT_SHIFTS):
        tops |= layer[i * digits.stride + width - 1]
    for i in range(DIGIT_GROUP):
        tops |= totals[i * digits.stride + width - 1]
    if tops >> <int>DIGIT_BITS:
        width += 1
    return min(width, digits.capacity)


cdef inline void clear_numbers(
    const Digits* digits, uint64_t* numbers, int count, int* width
) noexcept nogil:
    cdef int i
    if not width[0]:
        return
    for i in range(count):
        memset(numbers + i * digits.stride, 0, 8 * width[0])
    width[0] = 0


cdef inline int* width_at(const Digits* digits, int shift) noexcept nogil:
    return digits.width + shift // DIGIT_SHIFTS % digits.tiles


cdef inline void cross_group(
    Digits* digits, Group* group, int shift, int mask_bit, const Recorder* recorder
) noexcept nogil:
    """Crosses the tile at a shift, which is at this bit of the group's masks."""
    cdef uint64_t* layer = digits_at(digits, shift)
    cdef int* width = width_at(digits, shift)
    cdef int blocks = group.stop - group.first, g
    cdef int in_pairs = (max(1, width[0], group.width) + PAIR - 1) // PAIR * PAIR
    cdef Flags flags
    for g in range(DIGIT_GROUP):  # a missing block passes the layer through
        raise_flags(
            flags.fits[g], window(group.masks[g].fits, mask_bit) if g < blocks else UINT64_MAX
        )
        raise_flags(flags.empty[g], window(group.masks[g].empty, mask_bit) if g < blocks else 0)
    cross_tile(layer, group.totals, digits.stride, in_pairs, &flags)
    width[0] = group.width = width_after(digits, layer, group.totals, in_pairs)
    if recorder and (shift + DIGIT_SHIFTS) % recorder.spacing == 0:
        for g in range(blocks):
            to_limbs(digits, group.totals + g * digits.stride, group.width, digits.limbs)
            recorder.record(recorder.keeper, group.first + g, shift + DIGIT_SHIFTS, digits.limbs)


cdef inline void cross_column(
    Job* job, Digits* digits, Group* group, int groups, int shift, int mask_bit,
    const Recorder* recorder,
) noexcept nogil:
    cdef int i
    if shift // DIGIT_SHIFTS == digits.fresh:  # it takes over the place of a tile that is done with
        clear_numbers(digits, digits_at(digits, shift), DIGIT_SHIFTS, width_at(digits, shift))
        digits.fresh += 1
    for i in range(groups):
        if shift + DIGIT_SHIFTS <= low_of(digits.piece, group[i].first - 1):
            return  # the later groups begin later still
        if shift <= high_of(digits.piece, group[i].stop - 1):
            cross_group(digits, group + i, shift, mask_bit, recorder)
            spend(job, 50 + 8 * group[i].width)


cdef inline Status sweep_strip(
    Job* job, Digits* digits, int first, int stop, const Recorder* recorder
) noexcept nogil:
    cdef Group group[GROUPS]
    cdef int groups = (stop - first + DIGIT_GROUP - 1) // DIGIT_GROUP, mask_bit = MASK_SHIFTS, i, j
    cdef int shift = low_of(digits.piece, first - 1) // DIGIT_SHIFTS * DIGIT_SHIFTS
    cdef int end = (high_of(digits.piece, stop - 1) // DIGIT_SHIFTS + 1) * DIGIT_SHIFTS
    for i in range(groups):
        group[i].first = first + DIGIT_GROUP * i
        group[i].stop = min(group[i].first + DIGIT_GROUP, stop)
        group[i].totals, group[i].width = digits.totals + DIGIT_GROUP * i * digits.stride, 0
        for j in range(DIGIT_GROUP):
            group[i].masks[j].clear_until = 0
    while shift < end and not job.stopped:
        if mask_bit + DIGIT_SHIFTS > MASK_SHIFTS:
            mask_bit = 0
            for j in range(stop - first):
                find_transitions(
                    group[j // DIGIT_GROUP].masks + j % DIGIT_GROUP, digits.piece.line, first + j,
                    shift,
                    words_for(min(end - shift, <int>MASK_SHIFTS)),
                )
        cross_column(job, digits, group, groups, shift, mask_bit, recorder)
        shift, mask_bit = shift + DIGIT_SHIFTS, mask_bit + DIGIT_SHIFTS
    for i in range(groups):
        clear_numbers(digits, group[i].totals, DIGIT_GROUP, &group[i].width)
    return job.stopped


cdef inline Status sweep_digits(
    Job* job, Digits* digits, int first, int stop, const Recorder* recorder
) noexcept nogil:
    """Takes the steps for a range of blocks."""
    while first < stop and not job.stopped:
        sweep_strip(job, digits, first, min(first + DIGIT_STRIP, stop), recorder)
        first += DIGIT_STRIP
    return job.stopped
