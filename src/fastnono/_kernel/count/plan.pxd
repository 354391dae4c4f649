# The plan for counting a line: cut it into pieces, count each by its cheapest method, and multiply.
#
# This is the one place that chooses among the methods in machine words. It also counts light lines
# exactly. For each piece of a heavy one, exact_plan.pxd goes on to name a way to the exact number.

from libc.math cimport INFINITY, log
from libc.stdint cimport int64_t, uint64_t

from fastnono._base.thresholds cimport (
    BYTES_PER_AREA, CELLS_PER_ITEM, FAVOUR_CONVOLUTION, FAVOUR_TRANSFER, FAVOUR_WAVEFRONT,
    LANES_FROM, LIGHT_AREA, LONG_BLANK, SMALL_TABLE, TWO_ENDED, WORD_BINOMIALS, WORD_BITS
)
from fastnono._kernel.count.arithmetic cimport EXACT, MODULAR, SCALED, Arithmetic, log_of
from fastnono._kernel.count.binomials cimport binomial_limbs, binomial_mod, binomial_scaled
from fastnono._kernel.count.both_ends cimport times_both_ends, times_one_sweep
from fastnono._kernel.count.conversions cimport count_known, list_known, make_masks
from fastnono._kernel.count.convolution cimport count_by_convolution
from fastnono._kernel.count.costs cimport (
    Shape, convolution_cost, has_few_known, recurrence_bytes, recurrence_cost, scalar_cost,
    transfer_cost, wavefront_cost
)
from fastnono._kernel.count.limbs cimport limbs_for
from fastnono._kernel.count.product cimport (
    Product, begin_product, close_limbs, open_limbs, times_limbs, times_number, times_scaled,
    times_word
)
from fastnono._kernel.count.rates cimport tuned_rates
from fastnono._kernel.count.recurrence cimport count_line_in_word, count_piece_in_word, most_bits
from fastnono._kernel.count.short cimport ShortLine, is_short, read_short
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.count.transfer cimport count_by_transfer
from fastnono._kernel.job cimport (
    DONE, Bookmark, Job, Status, allocate, bookmark, release_since, report
)
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.line cimport Line, is_blank, slack_of
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands
from fastnono._kernel.solve.pieces cimport (
    Piece, area_of, cell_after, first_cell, is_blank_piece, next_piece, piece_slack, whole_line
)
from fastnono._kernel.sparse cimport Sparse
from fastnono._kernel.threads cimport run_tasks


cdef enum CountMethod:
    RECURRENCE
    CONVOLUTION
    TRANSFER
    COUNT_METHODS


cdef enum Handling:
    # What a caller that has many lines to count does with one.
    IN_LANES        # it puts the line in the queue of short.pxd
    AT_ONCE         # it calls `count_line`, which is quick
    ON_ITS_OWN      # it leaves the line to a call that can use threads and GMP


cdef struct Plan:
    # One piece that is not blank, in the forms that its methods take. It points into itself, so a
    # copy lasts only as long as the original.
    Shape shape
    Sparse sparse   # if `shape.sparse` points here
    Piece masks     # for a piece of a sparse line, only after `need_masks`
    Line line       # which these two then hold
    Bands bands


cdef inline bint is_worth_listing(const Shape* shape, const Piece* piece) noexcept nogil:
    """Says whether a piece that has masks should be held as a sparse line too."""
    if shape.area <= LIGHT_AREA:
        return False
    return has_few_known(shape, count_known(piece), cell_after(piece) - first_cell(piece))


cdef inline Status open_plan(Job* job, Plan* plan, const Piece* piece) noexcept nogil:
    cdef Shape* shape = &plan.shape
    shape.blocks, shape.slack = piece.stop - piece.first, piece_slack(piece)
    shape.area, shape.cells_to_mask, shape.sparse = area_of(piece), 0, NULL
    shape.rates, plan.masks = tuned_rates(), piece[0]
    if piece.sparse or is_worth_listing(shape, piece):
        list_known(job, &plan.sparse, piece)
        shape.sparse = &plan.sparse
    if piece.sparse:
        shape.cells_to_mask = plan.sparse.length
    return job.stopped


cdef inline Status need_masks(Job* job, Plan* plan) noexcept nogil:
    """Gives the plan masks, if it has none. The recurrence must have a finite cost."""
    if not plan.masks.sparse:
        return job.stopped
    took("count: masks for a sparse piece")
    if make_masks(job, &plan.line, &plan.sparse) or open_bands(job, &plan.bands, &plan.line):
        return job.stopped
    if find_bands(job, &plan.bands, &plan.line) == DONE:
        plan.masks = whole_line(&plan.line, &plan.bands)
    return job.stopped


cdef inline bint has_room_for(const Job* job, double size) noexcept nogil:
    return job.allocated + size <= job.limit


cdef inline double cost_of(
    const Job* job, const Shape* shape, CountMethod method, Arithmetic arithmetic
) noexcept nogil:
    """Returns a method's cost, which is infinite where it cannot be used."""
    if method == RECURRENCE:
        if shape.sparse and not has_room_for(job, recurrence_bytes(shape, arithmetic)):
            return INFINITY  # a convolution can stand in, and needs no room for each cell
        return recurrence_cost(shape, arithmetic)
    if method == CONVOLUTION:
        return convolution_cost(shape, arithmetic) / FAVOUR_CONVOLUTION
    return transfer_cost(shape, arithmetic, job.limit) / FAVOUR_TRANSFER


cdef inline CountMethod cheapest_method(
    const Job* job, const Shape* shape, Arithmetic arithmetic, int methods
) noexcept nogil:
    """Chooses among the first so many methods."""
    cdef CountMethod best = RECURRENCE
    cdef double least = INFINITY, cost
    cdef int method
    if not shape.sparse:
        return RECURRENCE
    for method in range(methods):
        cost = cost_of(job, shape, <CountMethod>method, arithmetic)
        if cost < least:
            best, least = <CountMethod>method, cost
    return best


cdef inline void times_blank(Job* job, Product* product, int blocks, int64_t slack) noexcept nogil:
    cdef uint64_t small[4]
    cdef uint64_t* limbs
    if blocks + slack <= WORD_BINOMIALS:
        took("count: a binomial in a word")
        binomial_limbs(small, blocks, slack)
        times_word(product, small[1])
    elif product.arithmetic == SCALED:
        took("count: a binomial in floating point")
        times_scaled(product, binomial_scaled(job, blocks, slack))
    elif product.arithmetic == MODULAR:
        took("count: a binomial's remainder")
        times_word(product, binomial_mod(job, blocks, slack, product.modulus))
    else:
        took("count: a binomial in limbs")
        limbs = <uint64_t*>allocate(job, limbs_for(most_bits(blocks, slack)), 8)
        if limbs:
            binomial_limbs(limbs, blocks, slack)
            times_limbs(product, limbs)


cdef inline void times_recurrence(
    Job* job, Product* product, const Plan* plan, const Kernels* level
) noexcept nogil:
    """Where lanes would not help, words come first, since most such pieces have small counts."""
    cdef const Shape* shape = &plan.shape
    cdef Arithmetic arithmetic = product.arithmetic
    cdef uint64_t word
    cdef bint fits_a_word
    if scalar_cost(shape) < wavefront_cost(shape) / FAVOUR_WAVEFRONT:
        took("count: the recurrence a number at a time")
        fits_a_word = count_piece_in_word(job, &plan.masks, product.modulus, &word)
        if fits_a_word or arithmetic == MODULAR:
            times_word(product, word)
            return
    if arithmetic != EXACT and shape.area > LIGHT_AREA and shape.blocks >= TWO_ENDED:
        times_both_ends(job, product, &plan.masks, level)
    else:
        if arithmetic == EXACT and most_bits(shape.blocks, shape.slack) < WORD_BITS:
            arithmetic = MODULAR
        times_one_sweep(job, product, &plan.masks, arithmetic, level)


cdef inline void times_by(
    Job* job, Product* product, Plan* plan, CountMethod method, const Kernels* level
) noexcept nogil:
    cdef Arithmetic arithmetic = product.arithmetic
    cdef const uint64_t* total = NULL
    if method == TRANSFER:
        took("count: a transfer matrix")
        total = count_by_transfer(job, &plan.sparse, arithmetic, product.modulus)
        if not total and not job.stopped:  # the rare modulus that it cannot take
            took("count: another method in place of a transfer matrix")
            method = cheapest_method(job, &plan.shape, arithmetic, TRANSFER)
    if method == CONVOLUTION:
        took("count: a convolution")
        total = count_by_convolution(job, &plan.sparse, arithmetic, product.modulus, level)
    if total:
        times_number(product, total)
    elif method == RECURRENCE and not need_masks(job, plan):
        times_recurrence(job, product, plan, level)


cdef inline void times_planned(
    Job* job, Product* product, Plan* plan, const Kernels* level
) noexcept nogil:
    """Multiplies by the count of a piece, by its cheapest method. Only the recurrence is exact."""
    cdef CountMethod method = RECURRENCE
    if product.arithmetic != EXACT:
        method = cheapest_method(job, &plan.shape, product.arithmetic, COUNT_METHODS)
    times_by(job, product, plan, method, level)


cdef inline void times_piece(
    Job* job, Product* product, const Piece* piece, const Kernels* level
) noexcept nogil:
    cdef Plan plan
    if is_blank_piece(piece):
        times_blank(job, product, piece.stop - piece.first, piece_slack(piece))
    elif not open_plan(job, &plan, piece):
        times_planned(job, product, &plan, level)


cdef inline Status count_in_turn(
    Job* job, Product* product, const Piece* pieces, const Kernels* level
) noexcept nogil:
    """Gives a product that was just begun the count of some pieces. EXACT is for light ones."""
    cdef Piece piece
    cdef Bookmark mark
    if pieces.first < pieces.stop:
        open_limbs(job, product, most_bits(pieces.stop - pieces.first, piece_slack(pieces)))
    mark, piece.stop = bookmark(job), pieces.first
    while piece.stop < pieces.stop and not job.stopped:
        piece = next_piece(pieces, piece.stop, 0)
        if piece_slack(&piece):
            times_piece(job, product, &piece, level)
            release_since(job, mark)
    return close_limbs(job, product)


cdef struct Factor:
    # What one thread counts at a time: a heavy piece, or several light ones.
    Piece pieces
    Product product
    double share
    int workers
    const Kernels* level


cdef inline void count_factor(Job* job, void* factors, int number) noexcept nogil:
    cdef Factor* factor = <Factor*>factors + number
    job.share, job.workers = factor.share, factor.workers
    count_in_turn(job, &factor.product, &factor.pieces, factor.level)
    report(job, 1)


cdef inline Status count_side_by_side(
    Job* job, Product* product, const Piece* whole, const Kernels* level
) noexcept nogil:
    """Counts pieces on several threads, in MODULAR or SCALED numbers. The factors, and so the
    rounding, do not depend on the threads."""
    cdef double area = area_of(whole), share = job.share, weight
    # Any two factors in a row pass the light area.
    cdef int room = <int>min(<double>whole.stop - whole.first, 2 * area / LIGHT_AREA + 2), count = 0
    cdef Factor* factors = <Factor*>allocate(job, room, sizeof(Factor))
    cdef Factor* factor
    cdef int first = whole.first, i
    if job.stopped:
        return job.stopped
    took("count: pieces side by side")
    while first < whole.stop:
        factor, count = factors + count, count + 1
        factor.pieces, factor.level = next_piece(whole, first, LIGHT_AREA), level
        begin_product(&factor.product, product.arithmetic, product.modulus)
        first, weight = factor.pieces.stop, area_of(&factor.pieces) / area
        factor.share = share * weight
        job.share -= factor.share
        # One thread would still be at so heavy a factor when all the others had finished.
        factor.workers = job.workers if weight * job.workers > 0.5 else 1
    if run_tasks(job, count_factor, factors, count, job.workers):
        return job.stopped
    for i in range(count):
        if product.arithmetic == SCALED:
            times_scaled(product, factors[i].product.scaled)
        else:
            times_word(product, factors[i].product.word)
    return DONE


cdef inline Status count_pieces(
    Job* job, Product* product, const Piece* whole, const Kernels* level
) noexcept nogil:
    if product.arithmetic == EXACT or area_of(whole) <= LIGHT_AREA:
        return count_in_turn(job, product, whole, level)
    return count_side_by_side(job, product, whole, level)


cdef inline int64_t light_area(const Job* job) noexcept nogil:
    """Returns the area up to which an exact count needs neither GMP nor a look at the limit."""
    return min(<size_t>LIGHT_AREA, job.limit // BYTES_PER_AREA)


cdef inline bint is_light(const Job* job, const Line* line) noexcept nogil:
    return <int64_t>line.blocks * slack_of(line) <= light_area(job)


cdef inline bint needs_exact_plan(
    const Job* job, const Line* line, Arithmetic arithmetic
) noexcept nogil:
    """Says whether a count is beyond `count_line`."""
    return arithmetic == EXACT and not is_light(job, line)


cdef inline Handling handling_of(const Job* job, const Line* line) noexcept nogil:
    if is_short(line):
        return IN_LANES
    return AT_ONCE if is_light(job, line) else ON_ITS_OWN


cdef inline bint is_worth_masks(int64_t length, int64_t items) noexcept nogil:
    """Says whether to read a line into masks, given how many blocks and known cells it has."""
    return length <= LONG_BLANK or length <= min(<int64_t>MAX_LENGTH, CELLS_PER_ITEM * items)


cdef inline Status count_blank(
    Job* job, Product* product, int blocks, int64_t slack
) noexcept nogil:
    """Gives a product that was just begun the count of a blank line of any length."""
    if slack < 0:
        times_word(product, 0)
    elif blocks + slack <= WORD_BINOMIALS or not open_limbs(job, product, most_bits(blocks, slack)):
        times_blank(job, product, blocks, slack)
    return close_limbs(job, product)


cdef inline Status count_line(
    Job* job, Product* product, const Line* line, const Kernels* level
) noexcept nogil:
    """Gives a product that was just begun the line's count, which may be 0.

    EXACT is only for light lines.
    """
    cdef uint64_t word
    cdef ShortLine transitions
    cdef ShortLine* lone = &transitions
    cdef Bands bands
    cdef Piece whole
    cdef bint is_small = <int64_t>(line.blocks + 1) * slack_of(line) <= SMALL_TABLE
    if slack_of(line) < 0 or is_blank(line):
        return count_blank(job, product, line.blocks, slack_of(line))
    if line.length > LANES_FROM and is_short(line):
        took("count: one short line in a lane")
        read_short(lone, line, &word)
        level.count_short(&lone, 1, 0)
    elif is_small and count_line_in_word(job, line, &word):
        took("count: a small line without bands")
    elif open_bands(job, &bands, line) or find_bands(job, &bands, line):
        word = 0  # it has no placement, unless the job has stopped
    else:
        whole = whole_line(line, &bands)
        return count_pieces(job, product, &whole, level)
    times_word(product, word)
    return job.stopped


cdef inline bint count_word(
    Job* job, const Line* line, const Kernels* level, uint64_t* count
) noexcept nogil:
    """Writes the count of any line modulo 2**64, and says whether that is all of it."""
    cdef Product product
    begin_product(&product, EXACT if is_light(job, line) else MODULAR, 0)
    count_line(job, &product, line, level)
    count[0] = product.word
    if product.arithmetic == EXACT or most_bits(line.blocks, slack_of(line)) < WORD_BITS:
        return product.limbs == NULL
    begin_product(&product, SCALED, 0)
    count_line(job, &product, line, level)
    return log_of(product.scaled) < log(count[0] + 2.0**63)
