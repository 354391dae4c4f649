# The recurrence that counts placements, a number at a time.
#
# A *layer* holds, for one block and each of its shifts, the ways to place the blocks up to it with
# that block at that shift. The step for the next block goes along the layer with a running *total*:
# the ways for it to arrive at a shift, whether or not it fits there.
#
#     total += layer[s]
#     layer[s] = total if it fits there else 0
#     total = total if it can move on else 0
#
# It can move on if the cell that it then uncovers may be empty. So a layer, and each block's total
# at one shift, are all that is needed to go on from there.

from libc.math cimport log, log1p
from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport all_if, assume, window
from fastnono._kernel.count.arithmetic cimport (
    MODULAR, SCALED, Arithmetic, Scaled, add_mod, as_scaled, reduce
)
from fastnono._kernel.job cimport Job, Status, allocate, spend
from fastnono._kernel.line cimport Block, Line, slack_of
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.pieces cimport Piece, high_of, low_of


cdef enum:
    MARGIN = 256    # shifts by which wavefront.pxd may run past either end of a layer


cdef struct Layer:
    Arithmetic arithmetic   # MODULAR or SCALED
    uint64_t modulus
    int least               # the shift of the first number
    uint64_t* ways          # if SCALED, the bits of doubles,
    int32_t* power          # each of which stands for itself times 2**power


cdef inline double most_bits(double blocks, double slack) noexcept nogil:
    """Bounds the bits of a count, by the entropy bound on comb(blocks + slack, blocks)."""
    if not (blocks and slack):
        return 1
    return 1 + (blocks * log1p(slack / blocks) + slack * log1p(blocks / slack)) / log(2.0)


cdef inline Status open_layer(
    Job* job, Layer* layer, int least, int greatest, Arithmetic arithmetic, uint64_t modulus,
    int margin,
) noexcept nogil:
    """Makes the layer before the first block: one way, at the least shift."""
    cdef size_t size = greatest + 1 - least + 2 * margin
    cdef double one = 1
    layer.arithmetic, layer.modulus, layer.least = arithmetic, modulus, least
    layer.ways = <uint64_t*>allocate(job, size, 8) + margin
    layer.power = <int32_t*>allocate(job, size, 4) + margin if arithmetic == SCALED else NULL
    if job.stopped:
        return job.stopped
    if arithmetic == SCALED:
        memcpy(layer.ways, &one, 8)
    else:
        layer.ways[0] = reduce(1, modulus)
    return job.stopped


cdef inline uint64_t* ways_at(const Layer* layer, int shift) noexcept nogil:
    return layer.ways + (shift - layer.least)


cdef inline Scaled scaled_at(const Layer* layer, int shift) noexcept nogil:
    return as_scaled(ways_at(layer, shift)[0], layer.power[shift - layer.least])


cdef inline bint sum_words(
    uint64_t* ways, int count, uint64_t fits, uint64_t empty, uint64_t* running
) noexcept nogil:
    """Takes the step over up to 64 shifts, a bit for each. Returns whether a sum overflowed."""
    cdef uint64_t total = running[0], overflows = 0
    cdef int i
    for i in range(count):
        total += ways[i]
        overflows += total < ways[i]
        ways[i] = total & all_if(fits)
        total &= all_if(empty)
        fits >>= 1
        empty >>= 1
    running[0] = total
    return overflows != 0


cdef inline void sum_modular(
    uint64_t* ways, int count, uint64_t fits, uint64_t empty, uint64_t* running, uint64_t modulus
) noexcept nogil:
    cdef uint64_t total = running[0]
    cdef int i
    for i in range(count):
        total = add_mod(total, ways[i], modulus)
        ways[i] = total & all_if(fits)
        total &= all_if(empty)
        fits >>= 1
        empty >>= 1
    running[0] = total


cdef inline bint step_block(
    Job* job, Layer* layer, const Line* line, int j, int low, int high
) noexcept nogil:
    """Takes the step for block j, from the least shift of the block before to its own greatest.

    Returns whether a sum passed a modulus of 2**64.
    """
    cdef const Block* block = line.block + j
    cdef uint64_t fits, empty, total = 0
    cdef int count, clear_until = 0
    cdef bint overflowed = False
    assume(layer.arithmetic == MODULAR)
    while low <= high and not spend(job, 8 + min(64, high - low)):
        count = min(64, high + 1 - low)
        fits = fitting_shifts(line, block, low, &clear_until)
        empty = window(line.may, block.offset + low)
        if layer.modulus:
            sum_modular(ways_at(layer, low), count, fits, empty, &total, layer.modulus)
        else:
            overflowed |= sum_words(ways_at(layer, low), count, fits, empty, &total)
        low += count
    return overflowed


cdef inline bint count_piece_in_word(
    Job* job, const Piece* piece, uint64_t modulus, uint64_t* count
) noexcept nogil:
    """Writes the remainder. Returns False if a sum passed a modulus of 2**64."""
    cdef Layer layer
    cdef bint overflowed = False
    cdef uint64_t total = 0, before
    cdef int j, shift
    count[0] = 0
    if open_layer(job, &layer, piece.least, piece.greatest, MODULAR, modulus, 0):
        return True
    for j in range(piece.first, piece.stop):
        overflowed |= step_block(
            job, &layer, piece.line, j, low_of(piece, j - 1), high_of(piece, j)
        )
    for shift in range(piece.low[piece.stop - 1], piece.greatest + 1):
        before, total = total, add_mod(total, ways_at(&layer, shift)[0], modulus)
        overflowed |= total < before and not modulus
    count[0] = total
    return not overflowed


cdef inline bint count_line_in_word(Job* job, const Line* line, uint64_t* count) noexcept nogil:
    """Counts a short line whose blocks fit, without bands.

    Returns False if a sum overflows or the job stops. The step for the end marker adds up the last
    layer.
    """
    cdef Layer layer
    cdef int slack = slack_of(line), j
    if open_layer(job, &layer, 0, slack, MODULAR, 0, 0):
        return False
    for j in range(line.blocks + 1):
        if step_block(job, &layer, line, j, 0, slack):
            return False
    count[0] = layer.ways[slack]
    return not job.stopped
