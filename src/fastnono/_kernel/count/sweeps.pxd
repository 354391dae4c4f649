# What the kernels in vector lanes are asked to do. They are built once for each CPU level, so the
# rest of the counting code reaches them through a table, and knows only these types.

from libc.stdint cimport int64_t, uint64_t

from fastnono._base.thresholds cimport DIGIT_SHIFTS, DIGIT_STRIP
from fastnono._kernel.bits cimport low_bits
from fastnono._kernel.count.hop_tables cimport HopTable
from fastnono._kernel.count.limbs cimport trim
from fastnono._kernel.count.recurrence cimport Layer
from fastnono._kernel.count.relay cimport Relay
from fastnono._kernel.count.short cimport ShortLine
from fastnono._kernel.job cimport DONE, Job, Status, allocate, allocate_aligned
from fastnono._kernel.solve.pieces cimport Piece, block_area, high_of, low_of
from fastnono._kernel.solve.wide cimport LineKernels
from fastnono._kernel.sparse cimport Sparse


cdef enum:
    DIGIT_BITS = 48
    DIGIT_UNIT = 16     # digits in two of the widest vectors


cdef struct Recorder:
    # It is shown each block's total as it moves on to a multiple of `spacing` within its band.
    int spacing
    void (*record)(void* keeper, int j, int shift, const uint64_t* total) noexcept nogil
    void* keeper


cdef struct Sweep:
    # The steps of the recurrence for some blocks, in MODULAR or SCALED numbers.
    Layer* layer
    int first
    int stop
    const Piece* piece          # either over the bands of a piece,
    const Recorder* recorder    # (may be NULL)
    const Sparse* sparse        # or, unless this is NULL, over `shifts` of a sparse line,
    int64_t origin              # from this one on,
    int shifts
    uint64_t* totals            # taking and leaving a total for each block of the line


cdef struct Digits:
    # The layer of an exact sweep, for just the shifts of the current bands. A number is a run of
    # words, each a digit of DIGIT_BITS with room above for carries that have yet to move on.
    const Piece* piece
    int capacity        # digits in a number; any further carry is dropped
    size_t stride       # words from one number to the next; those before a number are 0
    int tiles           # of DIGIT_SHIFTS numbers; tile t is kept in place t % tiles
    int fresh           # the first tile that the sweep has yet to reach
    uint64_t* ring
    int* width          # for each place, the digits beyond which its numbers are 0
    uint64_t* totals    # a number for each block of a strip
    uint64_t* limbs     # room for one number in limbs


cdef struct Kernels:
    LineKernels lines
    Status (*sweep_wavefront)(Job* job, const Sweep* sweep) noexcept nogil
    Status (*relay_wavefront)(Job* job, const Sweep* sweep, Relay* relay) noexcept nogil
    Status (*relay_hops)(Job* job, const HopTable* table, Relay* relay) noexcept nogil
    Status (*sweep_digits)(
        Job* job, Digits* digits, int first, int stop, const Recorder* recorder
    ) noexcept nogil
    void (*count_short)(ShortLine** lines, int count, uint64_t modulus) noexcept nogil


cdef inline Status sweep_blocks(
    Job* job, Layer* layer, const Piece* piece, int first, int stop, const Kernels* level,
    const Recorder* recorder,
) noexcept nogil:
    cdef Sweep sweep
    sweep.layer, sweep.first, sweep.stop = layer, first, stop
    sweep.piece, sweep.recorder, sweep.sparse = piece, recorder, NULL
    return level.sweep_wavefront(job, &sweep)


cdef inline double area_between(const Piece* piece, int first, int stop) noexcept nogil:
    """Returns the part of a piece's area that a range of its blocks has."""
    cdef int64_t area = 0
    cdef int j
    for j in range(first, stop):
        area += block_area(piece, piece.first, j)
    return area


cdef inline int ring_tiles(const Piece* piece, int stop) noexcept nogil:
    """Returns how many tiles hold the widest layer of a sweep up to block `stop`."""
    cdef int j, span = 0
    for j in range(piece.first, stop):
        span = max(span, high_of(piece, min(j + DIGIT_STRIP, stop) - 1) - low_of(piece, j - 1))
    return span // DIGIT_SHIFTS + 2


cdef inline int digits_for(double bits) noexcept nogil:
    return (<int64_t>bits // (DIGIT_BITS * DIGIT_UNIT) + 1) * DIGIT_UNIT


cdef inline uint64_t digit_bytes(int tiles, double bits) noexcept nogil:
    return 8 * (<uint64_t>tiles * DIGIT_SHIFTS + DIGIT_STRIP + 1) * (digits_for(bits) + 8)


cdef inline Status open_digits(
    Job* job, Digits* digits, const Piece* piece, int tiles, double bits
) noexcept nogil:
    """Makes the layer before the first block, for numbers of up to so many bits."""
    cdef uint64_t* memory
    digits.piece, digits.capacity = piece, digits_for(bits)
    digits.stride = digits.capacity + 8  # an odd number of cache lines, so that few collide
    digits.tiles, digits.fresh = tiles, piece.least // DIGIT_SHIFTS + 1
    digits.width = <int*>allocate(job, digits.tiles, sizeof(int))
    digits.limbs = <uint64_t*>allocate(job, digits.stride, 8)
    memory = <uint64_t*>allocate_aligned(job, digit_bytes(digits.tiles, bits))
    if job.stopped:
        return job.stopped
    digits.totals = memory + 8
    digits.ring = digits.totals + DIGIT_STRIP * digits.stride
    digits_at(digits, piece.least)[0] = 1
    digits.width[piece.least // DIGIT_SHIFTS % digits.tiles] = 1
    return DONE


cdef inline uint64_t* digits_at(const Digits* digits, int shift) noexcept nogil:
    return digits.ring + shift % (digits.tiles * DIGIT_SHIFTS) * digits.stride


cdef inline const uint64_t* to_limbs(
    const Digits* digits, const uint64_t* number, int width, uint64_t* limbs
) noexcept nogil:
    """Converts a number, of which each four digits make three limbs."""
    cdef uint64_t digit[4]
    cdef uint64_t carry = 0
    cdef int fours = (min(width + 1, digits.capacity) + 3) >> 2, i, d
    for i in range(fours):
        for d in range(4):
            digit[d] = number[4 * i + d] + carry
            carry = digit[d] >> DIGIT_BITS
            digit[d] &= low_bits(DIGIT_BITS)
        limbs[3 * i + 1] = digit[0] | digit[1] << 48
        limbs[3 * i + 2] = digit[1] >> 16 | digit[2] << 32
        limbs[3 * i + 3] = digit[2] >> 32 | digit[3] << 16
    trim(limbs, 3 * fours)
    return limbs


cdef inline const uint64_t* read_entry(
    const Digits* digits, int shift, uint64_t* limbs
) noexcept nogil:
    """Returns the layer's number at a shift in the band of the last block swept."""
    cdef int width = digits.width[shift // DIGIT_SHIFTS % digits.tiles]
    return to_limbs(digits, digits_at(digits, shift), width, limbs)
