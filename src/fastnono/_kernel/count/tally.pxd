# Counting placements: the recurrence, a word at a time, with one row kept.
#
# After the step for block j, the row holds for each shift in its band the number of ways to place
# the blocks up to j with block j at that shift. The step for the end marker leaves the count.
#
# On its way along the row, a step keeps a running *total*: the ways for block j to arrive at a
# shift, whether or not it fits there. A row and the totals at one shift are all that a sweep
# needs to go on from.

from libc.math cimport log, log1p
from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport assume, window
from fastnono._kernel.count.arithmetic cimport (
    LIMBS, MODULAR, SCALED, WORDS, Arithmetic, Scaled, sum_modular, sum_scaled, sum_words
)
from fastnono._kernel.job cimport DONE, Job, Status, allocate, spend
from fastnono._kernel.line cimport Block, Line, slack_of
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.pieces cimport Piece, high_of, low_of


ctypedef void (*KeepTotal)(void* keeper, int j, int shift, const uint64_t* total) noexcept nogil


cdef struct Witness:
    # Is shown each block's total on arrival at every multiple of `spacing` within its band.
    int spacing
    KeepTotal keep
    void* keeper


cdef struct Tally:
    Arithmetic arithmetic
    uint64_t modulus    # for MODULAR; 0 stands for 2**64
    size_t stride       # words in an entry
    uint64_t* row
    int least           # the shift of the first entry
    bint overflowed     # for WORDS


cdef inline double most_bits(double blocks, double slack) noexcept nogil:
    """No count has more: the entropy bound on comb(blocks + slack, blocks)."""
    if not (blocks and slack):
        return 1
    return 1 + (blocks * log1p(slack / blocks) + slack * log1p(blocks / slack)) / log(2.0)


cdef inline void set_one(const Tally* tally, uint64_t* number) noexcept nogil:
    if tally.arithmetic == SCALED:
        (<Scaled*>number).fraction = 1
    else:
        number[0] = tally.arithmetic == WORDS or tally.modulus != 1


cdef inline Status open_row(
    Job* job, Tally* tally, int least, int greatest, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    """Gives the tally a row of zeros."""
    assume(arithmetic != LIMBS)
    tally.arithmetic, tally.modulus, tally.overflowed = arithmetic, modulus, False
    tally.stride, tally.least = 2 if arithmetic == SCALED else 1, least
    tally.row = <uint64_t*>allocate(job, greatest - least + 1, 8 * tally.stride)
    return job.stopped


cdef inline Status open_tally(
    Job* job, Tally* tally, int least, int greatest, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    """Gives the tally the row before the first block: one way, at the least shift."""
    if not open_row(job, tally, least, greatest, arithmetic, modulus):
        set_one(tally, tally.row)
    return job.stopped


cdef inline uint64_t* entry_of(const Tally* tally, int shift) noexcept nogil:
    assume(shift >= tally.least)
    return tally.row + (shift - tally.least) * tally.stride


cdef inline Status tally_block(
    Job* job, Tally* tally, const Line* line, int j, int low, int high
) noexcept nogil:
    """The step for block j: `low` is the least shift of block j - 1, `high` its own greatest."""
    cdef const Block* block = line.block + j
    cdef uint64_t fits, empty, total = 0
    cdef Scaled scaled = Scaled(fraction=0, exponent=0)
    cdef int count, clear_until = 0
    cdef uint64_t* row
    while low <= high:
        count = min(64, high + 1 - low)
        fits = fitting_shifts(line, block, low, &clear_until)
        empty = window(line.may, block.offset + low)
        row = entry_of(tally, low)
        if tally.arithmetic == WORDS:
            tally.overflowed |= sum_words(row, count, fits, empty, &total)
        elif tally.arithmetic == MODULAR:
            sum_modular(row, count, fits, empty, &total, tally.modulus)
        else:
            sum_scaled(<Scaled*>row, count, fits, empty, &scaled)
        low += count
        if spend(job, 8 + count * tally.stride):
            return job.stopped
    return DONE


cdef inline Status tally_blocks(
    Job* job, Tally* tally, const Piece* piece, int first, int stop
) noexcept nogil:
    """WORDS gives up at the first overflow, and sets `tally.overflowed`."""
    while first < stop and not (job.stopped or tally.overflowed):
        tally_block(job, tally, piece.line, first, low_of(piece, first - 1), high_of(piece, first))
        first += 1
    return job.stopped


cdef inline uint64_t* tally_line(
    Job* job, Tally* tally, const Line* line, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    """The count of a short line whose blocks fit, without bands. NULL if it overflows or stops."""
    cdef int slack = slack_of(line), j
    if open_tally(job, tally, 0, slack, arithmetic, modulus):
        return NULL
    for j in range(line.blocks + 1):
        if tally_block(job, tally, line, j, 0, slack) or tally.overflowed:
            return NULL
    return entry_of(tally, slack)
