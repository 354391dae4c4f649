# Random access to placements, from a table of how many complete each choice of a shift.
# That is the recurrence of tally.pxd, run on the mirrored line with every row kept.

from libc.math cimport ldexp
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport has_bit
from fastnono._kernel.count.arithmetic cimport (
    LIMBS, SCALED, SCALE_BITS, Arithmetic, Scaled, add_limbs, is_less, subtract
)
from fastnono._kernel.count.tally cimport Tally, entry_of, limb_stride, open_tally, tally_block
from fastnono._kernel.job cimport DONE, Job, Status, allocate, spend
from fastnono._kernel.line cimport Line, mask_of, slack_of
from fastnono._kernel.solve.bands cimport Bands, find_bands, mirror_bands, open_bands
from fastnono._kernel.solve.deduce cimport LINE_LOGIC, deduce_in_place


cdef struct KeptRow:
    size_t start    # of its entries in the table, greatest shift first
    size_t stride


cdef struct Completions:
    Bands bands
    KeptRow* kept       # one a block
    uint64_t* table
    uint64_t* total     # the count
    size_t stride       # words that hold any entry


cdef inline uint64_t* completions_of(const Completions* ways, int j, int shift) noexcept nogil:
    """The ways to place blocks j and later, with block j at a shift in its band."""
    return ways.table + ways.kept[j].start + (ways.bands.high[j] - shift) * ways.kept[j].stride


cdef inline Status open_table(
    Job* job, Completions* ways, const Line* line, Arithmetic arithmetic
) noexcept nogil:
    cdef size_t words = 0
    cdef int j
    ways.kept = <KeptRow*>allocate(job, line.blocks, sizeof(KeptRow))
    if job.stopped:
        return job.stopped
    for j in range(line.blocks):
        ways.kept[j].start = words
        ways.kept[j].stride = 2
        if arithmetic == LIMBS:
            ways.kept[j].stride = limb_stride(
                line.blocks - 1 - j, slack_of(line) - ways.bands.low[j]
            )
        words += ways.kept[j].stride * (ways.bands.high[j] - ways.bands.low[j] + 1)
        words = min(words, <size_t>1 << 59)  # far past any limit, and short of overflow
    ways.table = <uint64_t*>allocate(job, words, 8)
    return job.stopped


cdef inline Status count_completions(
    Job* job, Completions* ways, const Line* line, Arithmetic arithmetic
) noexcept nogil:
    """Fills the table, in LIMBS or SCALED numbers."""
    cdef Bands* bands = &ways.bands
    cdef Tally tally
    cdef Status status
    cdef KeptRow kept
    cdef int j, shift
    if open_bands(job, bands, line):
        return job.stopped
    status = find_bands(job, bands, line)
    if status:
        return status
    open_table(job, ways, line, arithmetic)
    if open_tally(job, &tally, line, line.blocks, arithmetic, 0):
        return job.stopped
    mirror_bands(bands)
    for j in range(line.blocks + 1):
        if tally_block(job, &tally, &bands.image, j, bands.low[j - 1], bands.high[j]):
            return job.stopped
        if j == line.blocks:
            break
        kept = ways.kept[line.blocks - 1 - j]
        for shift in range(bands.low[j], bands.high[j] + 1):
            memcpy(ways.table + kept.start, entry_of(&tally, shift), 8 * kept.stride)
            kept.start += kept.stride
            if spend(job, 4 * kept.stride):
                return job.stopped
    mirror_bands(bands)
    ways.total, ways.stride = entry_of(&tally, slack_of(line)), tally.stride
    return DONE


cdef inline void unrank(
    const Completions* ways, int blocks, uint64_t* index, int* shifts
) noexcept nogil:
    """Writes the shifts of a placement, using up its `index`, which is below the count."""
    cdef int j, shift = 0
    for j in range(blocks):
        shift = max(shift, ways.bands.low[j])
        while not is_less(index, completions_of(ways, j, shift)):
            subtract(index, completions_of(ways, j, shift))
            shift += 1
        shifts[j] = shift


cdef inline void rank(
    const Completions* ways, int blocks, const int* shifts, uint64_t* index
) noexcept nogil:
    """The reverse of `unrank`, for the shifts of a true placement."""
    cdef int j, shift
    cdef const uint64_t* earlier
    index[0] = 0
    for j in range(blocks):
        for shift in range(max(shifts[j - 1] if j else 0, ways.bands.low[j]), shifts[j]):
            earlier = completions_of(ways, j, shift)
            index[0] = add_limbs(index + 1, index[0], earlier + 1, earlier[0])


cdef inline double share_of(Scaled before, Scaled after, Scaled total) noexcept nogil:
    cdef int exponent = max(before.exponent + after.exponent - total.exponent, -8)
    cdef double share = before.fraction * after.fraction / total.fraction
    return ldexp(share, SCALE_BITS * exponent) if exponent else share


cdef inline Status fill_shares(Job* job, const Line* line, double* shares) noexcept nogil:
    """Writes each cell's share of placements that fill it, into length + 1 zeroed numbers."""
    cdef Completions ways
    cdef Tally tally
    cdef Status status = count_completions(job, &ways, line, SCALED)
    cdef int j, shift, start
    cdef double share
    if status or open_tally(job, &tally, line, line.blocks, SCALED, 0):
        return status if status else job.stopped
    for j in range(line.blocks):
        if tally_block(job, &tally, line, j, ways.bands.low[j - 1], ways.bands.high[j]):
            return job.stopped
        for shift in range(ways.bands.low[j], ways.bands.high[j] + 1):
            share = share_of(
                (<Scaled*>entry_of(&tally, shift))[0],
                (<Scaled*>completions_of(&ways, j, shift))[0],
                (<Scaled*>ways.total)[0],
            )
            start = line.block[j].offset + shift
            shares[start] += share
            shares[start + line.block[j].size] -= share
    for start in range(1, line.length):
        shares[start] += shares[start - 1]
    return round_off(job, line, shares)


cdef inline Status round_off(Job* job, const Line* line, double* shares) noexcept nogil:
    """Clears rounding errors from forced cells, so that their shares are exactly 0 or 1."""
    cdef Line solved = line[0]
    cdef uint64_t filled
    cdef int i, value
    if deduce_in_place(job, &solved, LINE_LOGIC):
        return job.stopped
    for i in range(line.length):
        if i & 63 == 0:
            filled = 0
            for value in range(1, line.values):
                filled |= mask_of(&solved, value)[i >> 6]
        if not has_bit(solved.may, i):
            shares[i] = 1
        else:
            shares[i] = min(max(shares[i], 0.0), 1.0) if filled >> (i & 63) & 1 else 0
    return DONE
