# Counting placements: the banded recurrence, with one row kept.
#
# After the step for block j, the row holds for each shift in its band the number of ways to place
# blocks 0 to j with block j at that shift. The step for the end marker leaves the count.

from libc.math cimport log, log2
from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport window
from fastnono._kernel.count.arithmetic cimport (
    LIMBS, MODULAR, SCALED, WORDS, Arithmetic, RunningLimbs, Scaled, add_product, log_of, sum_limbs,
    sum_modular, sum_scaled, sum_words
)
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Job, Status, allocate, spend
from fastnono._kernel.line cimport Block, Line, slack_of
from fastnono._kernel.solve.bands cimport (
    Bands, find_bands, fitting_shifts, mirror_bands, open_bands
)


cdef enum:
    SMALL_TABLE = 1024  # up to so many blocks times shifts, bands cost more than they save


cdef struct Tally:
    Arithmetic arithmetic
    uint64_t modulus    # for MODULAR; 0 stands for 2**64
    size_t stride       # words in an entry
    uint64_t* row       # an entry for each shift up to the slack
    bint overflowed     # for WORDS


cdef inline size_t limb_stride(int blocks, int slack) noexcept nogil:
    """Words that hold any count, by the entropy bound on comb(blocks + slack, blocks)."""
    cdef double total = <double>blocks + slack, bits = 0
    if blocks and slack:
        bits = blocks * log2(total / blocks) + slack * log2(total / slack)
    return <size_t>(bits / 64) + 3


cdef inline Status open_tally(
    Job* job, Tally* tally, const Line* line, int blocks, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    """For the first `blocks` blocks of the line."""
    tally.arithmetic, tally.modulus, tally.overflowed = arithmetic, modulus, False
    tally.stride = 2 if arithmetic == SCALED else 1
    if arithmetic == LIMBS:
        tally.stride = limb_stride(blocks, slack_of(line))
    tally.row = <uint64_t*>allocate(job, slack_of(line) + 1, 8 * tally.stride)
    if job.stopped:
        return job.stopped
    if arithmetic == SCALED:
        (<Scaled*>tally.row).fraction = 1
    elif arithmetic == LIMBS:
        tally.row[0] = tally.row[1] = 1
    else:
        tally.row[0] = arithmetic == WORDS or modulus != 1
    return DONE


cdef inline uint64_t* entry_of(const Tally* tally, int shift) noexcept nogil:
    return tally.row + shift * tally.stride


cdef inline Status tally_block(
    Job* job, Tally* tally, const Line* line, int j, int low, int high
) noexcept nogil:
    """The step for block j: `low` is the least shift of block j - 1, `high` its own greatest."""
    cdef const Block* block = line.block + j
    cdef uint64_t fits, empty, total = 0
    cdef Scaled scaled = Scaled(fraction=0, exponent=0)
    cdef RunningLimbs limbs = RunningLimbs(limbs=NULL, used=0)
    cdef int count, clear_until = 0
    cdef uint64_t* row
    while low <= high:
        count = min(64 - (low & 63), high + 1 - low)
        fits = fitting_shifts(line, block, low >> 6, &clear_until) >> (low & 63)
        empty = window(line.may, block.offset + low)
        row = entry_of(tally, low)
        if tally.arithmetic == WORDS:
            tally.overflowed |= sum_words(row, count, fits, empty, &total)
        elif tally.arithmetic == MODULAR:
            sum_modular(row, count, fits, empty, &total, tally.modulus)
        elif tally.arithmetic == SCALED:
            sum_scaled(<Scaled*>row, count, fits, empty, &scaled)
        else:
            sum_limbs(row, count, fits, empty, &limbs, tally.stride)
        low += count
        if spend(job, count * tally.stride):
            return job.stopped
    return DONE


cdef inline Status count_placements(
    Job* job, Tally* tally, const Line* line, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    """Leaves the count in the entry for the slack; IMPOSSIBLE may stand for a count of 0.

    WORDS gives up at the first overflow, and sets `tally.overflowed`.
    """
    cdef Bands bands
    cdef int slack = slack_of(line), j = 0
    cdef bint banded = <size_t>line.blocks * slack > SMALL_TABLE
    cdef Status status
    if slack < 0:
        return IMPOSSIBLE
    if banded:
        if open_bands(job, &bands, line):
            return job.stopped
        status = find_bands(job, &bands, line)
        if status:
            return status
    open_tally(job, tally, line, line.blocks, arithmetic, modulus)
    while j <= line.blocks and not (job.stopped or tally.overflowed):
        if banded:
            tally_block(job, tally, line, j, bands.low[j - 1], bands.high[j])
        else:
            tally_block(job, tally, line, j, 0, slack)
        j += 1
    return job.stopped


cdef inline Status count_from_both_ends(
    Job* job, const Line* line, uint64_t** total
) noexcept nogil:
    """The count in limbs, for a line with blocks. Meeting at the middle block halves the length of
    the numbers that are added."""
    cdef Bands bands
    cdef Tally left, right
    cdef int middle = line.blocks // 2, slack = slack_of(line), j, shift
    cdef size_t words
    cdef Status status = open_bands(job, &bands, line) or find_bands(job, &bands, line)
    if status:
        return status
    open_tally(job, &left, line, middle + 1, LIMBS, 0)
    open_tally(job, &right, line, middle + 1, LIMBS, 0)
    words = 2 * left.stride
    total[0] = <uint64_t*>allocate(job, 1 + words, 8)
    for j in range(middle + 1):
        if job.stopped or tally_block(job, &left, line, j, bands.low[j - 1], bands.high[j]):
            return job.stopped
    mirror_bands(&bands)
    for j in range(line.blocks - middle):
        if tally_block(job, &right, &bands.image, j, bands.low[j - 1], bands.high[j]):
            return job.stopped
    mirror_bands(&bands)
    for shift in range(bands.low[middle], bands.high[middle] + 1):
        add_product(total[0] + 1, entry_of(&left, shift), entry_of(&right, slack - shift))
        if spend(job, left.stride * left.stride):
            return job.stopped
    total[0][0] = words
    return DONE


cdef inline bint count_word(
    Job* job, const Line* line, Arithmetic arithmetic, uint64_t modulus, uint64_t* total
) noexcept nogil:
    """False if the count does not fit a word."""
    cdef Tally tally
    total[0] = 0
    if count_placements(job, &tally, line, arithmetic, modulus):
        return True
    if not tally.overflowed:
        total[0] = entry_of(&tally, slack_of(line))[0]
        return True
    # A part of the line overflowed, but the whole may not. Its rough size settles which.
    count_word(job, line, MODULAR, 0, total)
    if count_placements(job, &tally, line, SCALED, 0):
        return True
    return log_of((<Scaled*>entry_of(&tally, slack_of(line)))[0]) < log(total[0] + 2.0**63)
