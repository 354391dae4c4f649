# The recurrence over a whole piece: in one sweep, or from both ends to a block in the middle.
#
# Meeting in the middle gives two threads work, and halves the length of the exact numbers that are
# added. Either half takes in the middle block, so the count is the sum, over that block's shifts,
# of the two layers' products.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport AREA_PER_THREAD, BLOCKS_PER_REPORT, SHIFTS_PER_THREAD
from fastnono._kernel.count.arithmetic cimport (
    EXACT, SCALED, Arithmetic, Scaled, add_mod, add_scaled, bits_in, convolve_mod, multiply_scaled
)
from fastnono._kernel.count.limbs cimport limbs_for, sum_into
from fastnono._kernel.count.meeting cimport sum_of_products
from fastnono._kernel.count.product cimport Product, times_limbs, times_scaled, times_word
from fastnono._kernel.count.recurrence cimport (
    MARGIN, Layer, most_bits, open_layer, scaled_at, ways_at
)
from fastnono._kernel.count.relay cimport Relay, Staffing, run_relay, staff_halves
from fastnono._kernel.count.sweeps cimport (
    Digits, Kernels, Sweep, area_between, open_digits, read_entry, ring_tiles
)
from fastnono._kernel.job cimport Job, Status, add_progress, allocate, take_share
from fastnono._kernel.line cimport slack_of
from fastnono._kernel.probes cimport took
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
    int runners     # threads for each


cdef struct Wavefront:
    # What the threads that sweep one layer share.
    Sweep sweep
    Relay relay
    const Kernels* level


cdef inline int middle_of(const Piece* piece) noexcept nogil:
    """Returns the block that has half of the area on either side."""
    cdef double rest = area_of(piece) / 2
    cdef int j = piece.first
    while j + 1 < piece.stop and rest > block_area(piece, piece.first, j):
        rest -= block_area(piece, piece.first, j)
        j += 1
    return j


cdef inline Status split_at(Job* job, Halves* halves, const Piece* piece, int j) noexcept nogil:
    """Makes two halves that meet at block j, with the `bits` that they would need if blank."""
    cdef Half* half
    cdef int i
    halves.half[0].piece, halves.half[0].stop = piece[0], j + 1
    halves.half[1].piece, halves.half[1].stop = mirror_piece(job, piece), piece.line.blocks - j
    for i in range(2):
        half = halves.half + i
        half.bits = most_bits(half.stop - half.piece.first, piece.greatest - piece.least)
    return job.stopped


cdef inline Status open_half(
    Job* job, Half* half, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    cdef const Piece* piece = &half.piece
    if arithmetic == EXACT:
        return open_digits(job, &half.digits, piece, ring_tiles(piece, half.stop), half.bits)
    return open_layer(
        job, &half.layer, piece.least, piece.high[half.stop - 1], arithmetic, modulus, MARGIN
    )


cdef inline double digits_weight(const Piece* piece, int first, int stop) noexcept nogil:
    """Returns the part that some blocks have in the progress. Exact numbers grow on the way."""
    cdef double weight = 0
    cdef int j
    for j in range(first, stop):
        weight += <double>block_area(piece, piece.first, j) * (j + 1 - piece.first)
    return weight


cdef inline void sweep_exactly(Job* job, Half* half, const Kernels* level) noexcept nogil:
    cdef int first = half.piece.first, stop
    cdef double share = take_share(job)
    if share:
        share /= digits_weight(&half.piece, first, half.stop)
    while first < half.stop and not job.stopped:
        stop = min(first + BLOCKS_PER_REPORT, half.stop)
        level.sweep_digits(job, &half.digits, first, stop, NULL)
        if share:
            add_progress(job, share * digits_weight(&half.piece, first, stop))
        first = stop


cdef inline int most_runners(const Half* half) noexcept nogil:
    """Returns how many threads the wavefront can keep busy."""
    cdef double area = area_between(&half.piece, half.piece.first, half.stop)
    cdef double shifts = area / (half.stop - half.piece.first)
    return <int>max(1.0, min(shifts / SHIFTS_PER_THREAD, area / AREA_PER_THREAD))


cdef inline Staffing staff_wavefronts(const Halves* halves, int workers) noexcept nogil:
    if workers <= 2:
        return staff_halves(workers, 1)
    return staff_halves(workers, min(most_runners(halves.half), most_runners(halves.half + 1)))


cdef inline void run_wavefront(Job* job, void* context, int _) noexcept nogil:
    cdef Wavefront* shared = <Wavefront*>context
    shared.level.relay_wavefront(job, &shared.sweep, &shared.relay)


cdef inline void sweep_half(
    Job* job, Half* half, Arithmetic arithmetic, int runners, const Kernels* level
) noexcept nogil:
    """Takes the steps for all of a half's blocks. Exact numbers get only one thread."""
    if arithmetic == EXACT:
        sweep_exactly(job, half, level)
        return
    cdef Wavefront shared
    cdef Sweep* sweep = &shared.sweep
    cdef double area = area_between(&half.piece, half.piece.first, half.stop) if job.share else 1
    sweep.layer, sweep.first, sweep.stop = &half.layer, half.piece.first, half.stop
    sweep.piece, sweep.recorder, sweep.sparse, shared.level = &half.piece, NULL, NULL, level
    run_relay(job, &shared.relay, run_wavefront, &shared, runners, area)


cdef inline void sweep_one_half(Job* job, void* context, int number) noexcept nogil:
    cdef Halves* halves = <Halves*>context
    job.share = halves.share
    sweep_half(job, halves.half + number, halves.arithmetic, halves.runners, halves.level)


cdef inline Status sweep_halves(
    Job* job, Halves* halves, Arithmetic arithmetic, uint64_t modulus, const Kernels* level
) noexcept nogil:
    cdef Staffing staffing = staff_halves(job.workers, 1)
    cdef int i
    if arithmetic != EXACT:
        staffing = staff_wavefronts(halves, job.workers)
    halves.arithmetic, halves.level = arithmetic, level
    halves.share, halves.runners = take_share(job) / 2, staffing.runners
    for i in range(2):
        if open_half(job, halves.half + i, arithmetic, modulus):
            return job.stopped
    return run_tasks(job, sweep_one_half, halves, 2, staffing.halves_at_once)


cdef inline int least_middle_shift(const Halves* halves) noexcept nogil:
    return halves.half[0].piece.low[halves.half[0].stop - 1]


cdef inline int greatest_middle_shift(const Halves* halves) noexcept nogil:
    return halves.half[0].piece.high[halves.half[0].stop - 1]


cdef inline int mirrored_shift(const Halves* halves, int shift) noexcept nogil:
    return slack_of(halves.half[0].piece.line) - shift


cdef inline Scaled placements_through(const Halves* halves, int shift) noexcept nogil:
    """Counts the placements that have the middle block at a shift, after a SCALED sweep."""
    return multiply_scaled(
        scaled_at(&halves.half[0].layer, shift),
        scaled_at(&halves.half[1].layer, mirrored_shift(halves, shift)),
    )


cdef inline Scaled meet_scaled(Halves* halves) noexcept nogil:
    """Returns the count, and lowers each half's `bits` to those that some placement uses."""
    cdef Scaled total = Scaled(fraction=0, exponent=0), term, own
    cdef Scaled largest[2]
    cdef int shift, i
    largest[0] = largest[1] = total
    for shift in range(least_middle_shift(halves), greatest_middle_shift(halves) + 1):
        term = placements_through(halves, shift)
        if not term.fraction:
            continue
        total = add_scaled(total, term)
        for i in range(2):
            own = scaled_at(&halves.half[i].layer, mirrored_shift(halves, shift) if i else shift)
            largest[i] = add_scaled(largest[i], own)
    for i in range(2):
        halves.half[i].bits = min(halves.half[i].bits, bits_in(largest[i]))
    return total


cdef inline void read_middle(void* context, int side, int term, uint64_t* limbs) noexcept nogil:
    cdef const Halves* halves = <const Halves*>context
    cdef int shift = least_middle_shift(halves) + term
    read_entry(&halves.half[side].digits, mirrored_shift(halves, shift) if side else shift, limbs)


cdef inline const uint64_t* meet_exactly(Job* job, Halves* halves) noexcept nogil:
    """Returns the count in limbs, or NULL if the job stops."""
    return sum_of_products(
        job, read_middle, halves, greatest_middle_shift(halves) + 1 - least_middle_shift(halves),
        halves.half[0].digits.stride, halves.half[1].digits.stride,
    )


cdef inline void times_both_ends(
    Job* job, Product* product, const Piece* piece, const Kernels* level
) noexcept nogil:
    """Multiplies a MODULAR or SCALED product by the count of a piece."""
    cdef Halves halves
    cdef int low, high
    took("count: the recurrence from both ends")
    if split_at(job, &halves, piece, middle_of(piece)):
        return
    if sweep_halves(job, &halves, product.arithmetic, product.modulus, level):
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
    """Multiplies a product by the count of a piece. An exact one may take a MODULAR sweep, if the
    count is known to fit a word."""
    cdef Scaled scaled = Scaled(fraction=0, exponent=0)
    cdef uint64_t word = 0
    cdef Half whole
    cdef int runners = 1, shift
    took("count: the recurrence from one end")
    whole.piece, whole.stop = piece[0], piece.stop
    whole.bits = most_bits(piece.stop - piece.first, piece.greatest - piece.least)
    cdef uint64_t* limbs = <uint64_t*>allocate(job, limbs_for(whole.bits), 8)
    if job.workers > 1:
        runners = min(job.workers, most_runners(&whole))
    if not open_half(job, &whole, arithmetic, product.modulus):
        sweep_half(job, &whole, arithmetic, runners, level)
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
