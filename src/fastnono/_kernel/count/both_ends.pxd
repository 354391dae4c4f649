# The recurrence over a whole piece: in one sweep, or from both ends to a block in the middle.
#
# Meeting in the middle gives two threads work, and halves the length of the exact numbers that are
# added. Either half takes in the middle block, so the count is the sum, over that block's shifts,
# of the two layers' products.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport BLOCKS_PER_REPORT
from fastnono._kernel.count.arithmetic cimport (
    EXACT, SCALED, Arithmetic, Scaled, add_mod, add_scaled, bits_in, convolve_mod, multiply_scaled
)
from fastnono._kernel.count.limbs cimport add_product, limbs_for, sum_into, trim
from fastnono._kernel.count.product cimport Product, times_limbs, times_scaled, times_word
from fastnono._kernel.count.recurrence cimport (
    MARGIN, Layer, most_bits, open_layer, scaled_at, ways_at
)
from fastnono._kernel.count.sweeps cimport (
    Digits, Kernels, digit_bytes, open_digits, read_entry, ring_tiles, sweep_blocks
)
from fastnono._kernel.job cimport Job, Status, allocate, report, spend
from fastnono._kernel.line cimport slack_of
from fastnono._kernel.solve.pieces cimport Piece, area_of, block_area, mirror_piece
from fastnono._kernel.threads cimport run_tasks


cdef struct Half:
    Piece piece
    int stop        # the block after its last
    double bits     # that its exact numbers need
    Layer layer
    Digits digits


cdef struct Halves:
    Half half[2]    # the second is of the mirror image
    Arithmetic arithmetic
    const Kernels* level
    double share    # of the progress, for each
    uint64_t* sums  # of each thread that multiplies exact numbers, `sum_words` apart
    size_t sum_words
    int threads


cdef inline int middle_of(const Piece* piece) noexcept nogil:
    """The block that has half of the area on either side."""
    cdef double rest = area_of(piece) / 2
    cdef int j = piece.first
    while j + 1 < piece.stop and rest > block_area(piece, piece.first, j):
        rest -= block_area(piece, piece.first, j)
        j += 1
    return j


cdef inline Status split_at(Job* job, Halves* halves, const Piece* piece, int j) noexcept nogil:
    """Each half's `bits` start at the bound for a blank piece."""
    cdef Half* half
    cdef int i
    halves.half[0].piece, halves.half[0].stop = piece[0], j + 1
    halves.half[1].piece, halves.half[1].stop = mirror_piece(job, piece), piece.line.blocks - j
    for i in range(2):
        half = halves.half + i
        half.bits = most_bits(half.stop - half.piece.first, piece.greatest - piece.least)
    return job.stopped


cdef inline double exact_bytes(const Halves* halves) noexcept nogil:
    cdef const Half* half = &halves.half[0]
    return digit_bytes(ring_tiles(&half.piece, half.stop), half.bits) + (
        digit_bytes(ring_tiles(&half[1].piece, half[1].stop), half[1].bits)
    )


cdef inline Status open_half(
    Job* job, Half* half, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    cdef const Piece* piece = &half.piece
    if arithmetic == EXACT:
        return open_digits(job, &half.digits, piece, ring_tiles(piece, half.stop), half.bits)
    return open_layer(
        job, &half.layer, piece.least, piece.high[half.stop - 1], arithmetic, modulus, MARGIN
    )


cdef inline double step_weight(const Half* half, Arithmetic arithmetic, int j) noexcept nogil:
    """Exact numbers grow on the way."""
    cdef double area = block_area(&half.piece, half.piece.first, j)
    return area * (j + 1 - half.piece.first) if arithmetic == EXACT else area


cdef inline void sweep_half(
    Job* job, Half* half, Arithmetic arithmetic, const Kernels* level
) noexcept nogil:
    cdef int first = half.piece.first, stop, j
    cdef double left = 0, done
    for j in range(first, half.stop if job.progress else 0):
        left += step_weight(half, arithmetic, j)
    while first < half.stop and not job.stopped:
        stop, done = min(first + BLOCKS_PER_REPORT, half.stop), 0
        if arithmetic == EXACT:
            level.sweep_digits(job, &half.digits, first, stop, NULL)
        else:
            sweep_blocks(job, &half.layer, &half.piece, first, stop, level, NULL)
        for j in range(first, stop if job.progress else 0):
            done += step_weight(half, arithmetic, j)
        report(job, done / max(left, done, 1.0))
        first, left = stop, left - done


cdef inline void sweep_one_half(Job* job, void* context, int number) noexcept nogil:
    cdef Halves* halves = <Halves*>context
    job.share = halves.share
    sweep_half(job, halves.half + number, halves.arithmetic, halves.level)


cdef inline Status sweep_halves(
    Job* job, Halves* halves, Arithmetic arithmetic, uint64_t modulus, const Kernels* level
) noexcept nogil:
    halves.arithmetic, halves.level, halves.share, job.share = arithmetic, level, job.share / 2, 0
    return (
        open_half(job, halves.half, arithmetic, modulus)
        or open_half(job, halves.half + 1, arithmetic, modulus)
        or run_tasks(job, sweep_one_half, halves, 2, job.workers)
    )


cdef inline int least_middle_shift(const Halves* halves) noexcept nogil:
    return halves.half[0].piece.low[halves.half[0].stop - 1]


cdef inline int greatest_middle_shift(const Halves* halves) noexcept nogil:
    return halves.half[0].piece.high[halves.half[0].stop - 1]


cdef inline int mirrored_shift(const Halves* halves, int shift) noexcept nogil:
    return slack_of(halves.half[0].piece.line) - shift


cdef inline Scaled placements_through(const Halves* halves, int shift) noexcept nogil:
    """After a SCALED sweep: those that have the middle block at a shift."""
    return multiply_scaled(
        scaled_at(&halves.half[0].layer, shift),
        scaled_at(&halves.half[1].layer, mirrored_shift(halves, shift)),
    )


cdef inline Scaled meet_scaled(Halves* halves) noexcept nogil:
    """Also lowers each half's `bits` to those of the numbers that some placement uses."""
    cdef Scaled total = Scaled(fraction=0, exponent=0), term, own
    cdef Scaled largest[2]
    cdef int shift, i
    largest[0] = largest[1] = total
    for shift in range(least_middle_shift(halves), greatest_middle_shift(halves) + 1):
        term = placements_through(halves, shift)
        total = add_scaled(total, term)
        for i in range(2 if term.fraction else 0):
            own = scaled_at(&halves.half[i].layer, mirrored_shift(halves, shift) if i else shift)
            largest[i] = add_scaled(largest[i], own)
    for i in range(2):
        halves.half[i].bits = min(halves.half[i].bits, bits_in(largest[i]))
    return total


cdef inline void multiply_some(Job* job, void* context, int number) noexcept nogil:
    """Adds up one thread's share of the exact products."""
    cdef const Halves* halves = <const Halves*>context
    cdef const Digits* left = &halves.half[0].digits
    cdef const Digits* right = &halves.half[1].digits
    cdef uint64_t* a = <uint64_t*>allocate(job, left.stride, 8)
    cdef uint64_t* b = <uint64_t*>allocate(job, right.stride, 8)
    cdef uint64_t* total = halves.sums + number * halves.sum_words
    cdef int shift = least_middle_shift(halves) + number
    while shift <= greatest_middle_shift(halves) and not job.stopped:
        if read_entry(left, shift, a)[0] and read_entry(right, mirrored_shift(halves, shift), b)[0]:
            add_product(total + 1, a, b)
            spend(job, 20 + a[0] * b[0])
        shift += halves.threads
    trim(total, halves.sum_words - 2)


cdef inline const uint64_t* meet_exactly(Job* job, Halves* halves) noexcept nogil:
    """In limbs, unless the job stops."""
    cdef int i
    halves.threads = min(job.workers, 8)
    halves.sum_words = halves.half[0].digits.stride + halves.half[1].digits.stride + 2
    halves.sums = <uint64_t*>allocate(job, halves.threads * halves.sum_words, 8)
    if job.stopped or run_tasks(job, multiply_some, halves, halves.threads, halves.threads):
        return NULL
    for i in range(1, halves.threads):
        sum_into(halves.sums, halves.sums, halves.sums + i * halves.sum_words)
    return halves.sums


cdef inline void times_both_ends(
    Job* job, Product* product, const Piece* piece, const Kernels* level
) noexcept nogil:
    """In MODULAR or SCALED numbers."""
    cdef Halves halves
    cdef int low, high
    if split_at(job, &halves, piece, middle_of(piece)) or sweep_halves(
        job, &halves, product.arithmetic, product.modulus, level
    ):
        return
    low, high = least_middle_shift(&halves), greatest_middle_shift(&halves)
    if product.arithmetic == SCALED:
        times_scaled(product, meet_scaled(&halves))
    else:
        times_word(product, convolve_mod(
            ways_at(&halves.half[0].layer, low),
            ways_at(&halves.half[1].layer, mirrored_shift(&halves, low)),
            high + 1 - low, product.modulus,
        ))


cdef inline void times_one_sweep(
    Job* job, Product* product, const Piece* piece, Arithmetic arithmetic, const Kernels* level
) noexcept nogil:
    """An exact product may take a MODULAR sweep, if the count is known to fit a word."""
    cdef Scaled scaled = Scaled(fraction=0, exponent=0)
    cdef uint64_t word = 0
    cdef Half whole
    cdef int shift
    whole.piece, whole.stop = piece[0], piece.stop
    whole.bits = most_bits(piece.stop - piece.first, piece.greatest - piece.least)
    cdef uint64_t* limbs = <uint64_t*>allocate(job, limbs_for(whole.bits), 8)
    if not open_half(job, &whole, arithmetic, product.modulus):
        sweep_half(job, &whole, arithmetic, level)
    if job.stopped:
        return
    for shift in range(piece.low[piece.stop - 1], piece.greatest + 1):
        if arithmetic == EXACT:
            sum_into(limbs, limbs, read_entry(&whole.digits, shift, whole.digits.limbs))
        elif arithmetic == SCALED:
            scaled = add_scaled(scaled, scaled_at(&whole.layer, shift))
        else:
            word = add_mod(word, ways_at(&whole.layer, shift)[0], product.modulus)
    if arithmetic == EXACT:
        times_limbs(product, limbs)
    elif arithmetic == SCALED:
        times_scaled(product, scaled)
    else:
        times_word(product, word)
