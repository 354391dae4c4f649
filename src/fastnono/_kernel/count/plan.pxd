# The plan for counting a line, as far as it goes without Python: cut the line into pieces, count
# each by the cheapest method, and multiply. _counting/plan.py takes over for heavy pieces.

from libc.math cimport log
from libc.stdint cimport UINT64_MAX, int64_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport uint128_t
from fastnono._kernel.count.arithmetic cimport (
    LIMBS, MODULAR, SCALED, WORDS, Arithmetic, Scaled, log_of, multiply_scaled, sum_modular,
    sum_scaled, sum_words
)
from fastnono._kernel.count.binomials cimport binomial_limbs, binomial_mod, binomial_scaled, reduce
from fastnono._kernel.count.costs cimport (
    LIGHT_AREA, has_few_known, recurrence_cost, stretches_cost, suits_waves
)
from fastnono._kernel.count.limbs cimport add_product, multiply_by_word, sum_into, trim
from fastnono._kernel.count.short cimport ShortLine, is_short, read_short
from fastnono._kernel.count.sparse cimport Sparse, list_known
from fastnono._kernel.count.stretches cimport count_stretches
from fastnono._kernel.count.sweeps cimport Digits, Lanes, Wave, open_digits, read_entry, ring_tiles
from fastnono._kernel.count.tally cimport (
    Tally, Witness, entry_of, most_bits, open_tally, tally_blocks, tally_line
)
from fastnono._kernel.job cimport (
    DONE, IMPOSSIBLE, Bookmark, Job, Status, allocate, bookmark, release_since
)
from fastnono._kernel.line cimport Line, is_blank, slack_of
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands
from fastnono._kernel.solve.pieces cimport Piece, area_of, is_blank_piece, next_piece, whole_line


cdef enum:
    SMALL_TABLE = 2048  # up to so many blocks times shifts, planning costs more than it saves


cdef struct Product:
    # A count, as its factors come in. For LIMBS, `word` holds small ones not yet in `limbs`.
    Arithmetic arithmetic   # any but WORDS
    uint64_t modulus
    uint64_t word
    Scaled scaled
    uint64_t* limbs         # NULL while the word is all
    uint64_t* spare


cdef inline void begin_product(
    Product* product, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    product.arithmetic, product.modulus, product.limbs = arithmetic, modulus, NULL
    product.word, product.scaled = modulus != 1, Scaled(fraction=1, exponent=0)


cdef inline void times_word(Product* product, uint64_t factor) noexcept nogil:
    cdef uint128_t both = <uint128_t>product.word * factor
    if product.arithmetic == SCALED:
        product.scaled = multiply_scaled(product.scaled, Scaled(fraction=factor, exponent=0))
    elif product.arithmetic == MODULAR:
        product.word = reduce(both, product.modulus)
    elif both >> 64:
        multiply_by_word(product.limbs, product.word)
        product.word = factor
    else:
        product.word = <uint64_t>both


cdef inline void times_limbs(Product* product, const uint64_t* factor) noexcept nogil:
    cdef size_t limbs = product.limbs[0] + factor[0]
    memset(product.spare, 0, 8 * (1 + limbs))
    add_product(product.spare + 1, product.limbs, factor)
    trim(product.spare, limbs)
    product.limbs, product.spare = product.spare, product.limbs


cdef inline void times_entry(Product* product, const uint64_t* entry) noexcept nogil:
    if product.arithmetic == SCALED:
        product.scaled = multiply_scaled(product.scaled, (<const Scaled*>entry)[0])
    else:
        times_word(product, entry[0])


cdef inline size_t limbs_for(double bits) noexcept nogil:
    """With the count, and limbs to spare."""
    return <size_t>(bits / 64) + 4


cdef inline double bits_of(const Piece* piece) noexcept nogil:
    return most_bits(piece.stop - piece.first, piece.greatest - piece.least)


cdef inline const uint64_t* sum_last_row(Tally* tally, const Piece* piece) noexcept nogil:
    cdef uint64_t total = 0, ones = UINT64_MAX
    cdef Scaled scaled = Scaled(fraction=0, exponent=0)
    cdef int low = piece.low[piece.stop - 1], count = piece.greatest + 1 - low, i
    for i in range(0, count, 64):
        if tally.arithmetic == WORDS:
            tally.overflowed |= sum_words(
                entry_of(tally, low + i), min(64, count - i), ones, ones, &total
            )
        elif tally.arithmetic == MODULAR:
            sum_modular(
                entry_of(tally, low + i), min(64, count - i), ones, ones, &total, tally.modulus
            )
        else:
            sum_scaled(<Scaled*>entry_of(tally, low + i), min(64, count - i), ones, ones, &scaled)
    return entry_of(tally, piece.greatest)


cdef inline Status sweep_blocks(
    Job* job, Tally* tally, const Piece* piece, int first, int stop, const Lanes* lanes,
    const Witness* witness,
) noexcept nogil:
    """`tally_blocks` in vector lanes."""
    cdef Wave wave
    wave.tally, wave.first, wave.stop = tally, first, stop
    wave.piece, wave.witness, wave.sparse = piece, witness, NULL
    return lanes.sweep_wave(job, &wave)


cdef inline void times_blank(Job* job, Product* product, int blocks, int64_t slack) noexcept nogil:
    cdef uint64_t small[4]
    cdef uint64_t* limbs
    if blocks + slack <= 67:
        binomial_limbs(small, blocks, slack)
        times_word(product, small[1])
    elif product.arithmetic == SCALED:
        product.scaled = multiply_scaled(product.scaled, binomial_scaled(blocks, slack))
    elif product.arithmetic == MODULAR:
        times_word(product, binomial_mod(job, blocks, slack, product.modulus))
    else:
        limbs = <uint64_t*>allocate(job, limbs_for(most_bits(blocks, slack)), 8)
        if limbs:
            binomial_limbs(limbs, blocks, slack)
            times_limbs(product, limbs)


cdef inline void times_digits(
    Job* job, Product* product, const Piece* piece, const Lanes* lanes
) noexcept nogil:
    cdef Digits digits
    cdef uint64_t* total = <uint64_t*>allocate(job, limbs_for(bits_of(piece)), 8)
    cdef int shift
    if (
        open_digits(job, &digits, piece, ring_tiles(piece, piece.stop), bits_of(piece))
        or lanes.sweep_digits(job, &digits, piece.first, piece.stop, NULL)
    ):
        return
    for shift in range(piece.low[piece.stop - 1], piece.greatest + 1):
        sum_into(total, total, read_entry(&digits, shift, digits.limbs))
    times_limbs(product, total)


cdef inline bint times_stretches(
    Job* job, Product* product, const Piece* piece, int64_t area, const Lanes* lanes
) noexcept nogil:
    """False if the recurrence would cost less."""
    cdef Arithmetic arithmetic = product.arithmetic
    cdef const uint64_t* total
    cdef Sparse sparse
    if not has_few_known(piece, area) or list_known(job, &sparse, piece):
        return False
    if stretches_cost(&sparse, arithmetic) > recurrence_cost(sparse.blocks, area, arithmetic):
        return False
    total = count_stretches(job, &sparse, arithmetic, product.modulus, lanes)
    if total:
        times_entry(product, total)
    return True


cdef inline void times_piece(
    Job* job, Product* product, const Piece* piece, const Lanes* lanes
) noexcept nogil:
    """Words come first where lanes would not help, since most such pieces have small counts."""
    cdef int blocks = piece.stop - piece.first
    cdef int64_t area = area_of(piece)
    cdef bint in_waves = suits_waves(blocks, area), is_exact = product.arithmetic == LIMBS
    cdef const uint64_t* total
    cdef Tally tally
    if is_blank_piece(piece):
        times_blank(job, product, blocks, piece.greatest - piece.least)
        return
    if area > LIGHT_AREA and not is_exact and times_stretches(job, product, piece, area, lanes):
        return
    if not in_waves and product.arithmetic != MODULAR:
        if open_tally(job, &tally, piece.least, piece.greatest, WORDS, 0):
            return
        tally_blocks(job, &tally, piece, piece.first, piece.stop)
        total = sum_last_row(&tally, piece)
        if not tally.overflowed:
            times_word(product, total[0])
            return
    if is_exact and bits_of(piece) >= 64:
        times_digits(job, product, piece, lanes)
        return
    if open_tally(
        job, &tally, piece.least, piece.greatest, MODULAR if is_exact else product.arithmetic,
        product.modulus,
    ):
        return
    if in_waves:
        sweep_blocks(job, &tally, piece, piece.first, piece.stop, lanes, NULL)
    else:
        tally_blocks(job, &tally, piece, piece.first, piece.stop)
    times_entry(product, sum_last_row(&tally, piece))


cdef inline Status open_limbs(Job* job, Product* product, double bits) noexcept nogil:
    if product.arithmetic == LIMBS:
        product.limbs = <uint64_t*>allocate(job, limbs_for(bits), 8)
        product.spare = <uint64_t*>allocate(job, limbs_for(bits), 8)
        if not job.stopped:
            product.limbs[0] = product.limbs[1] = 1
    return job.stopped


cdef inline Status close_limbs(Job* job, Product* product) noexcept nogil:
    if product.limbs and not job.stopped:
        multiply_by_word(product.limbs, product.word)
        product.word = product.limbs[1]
        if product.limbs[0] == 1:
            product.limbs = NULL
    return job.stopped


cdef inline Status count_part(
    Job* job, Product* product, const Piece* part, const Lanes* lanes
) noexcept nogil:
    """Gives a product that was just begun the count of some pieces."""
    cdef Piece piece
    cdef Bookmark mark
    open_limbs(job, product, bits_of(part))
    mark, piece.stop = bookmark(job), part.first
    while piece.stop < part.stop and not job.stopped:
        piece = next_piece(part, piece.stop)
        if piece.least < piece.greatest:
            times_piece(job, product, &piece, lanes)
            release_since(job, mark)
    return close_limbs(job, product)


cdef inline bint is_light(const Line* line) noexcept nogil:
    return <int64_t>line.blocks * slack_of(line) <= LIGHT_AREA


cdef inline Status count_line(
    Job* job, Product* product, const Line* line, const Lanes* lanes
) noexcept nogil:
    """Gives a product that was just begun the line's count, which may be 0.

    LIMBS is only for light lines.
    """
    cdef const uint64_t* total
    cdef Tally tally
    cdef uint64_t word
    cdef ShortLine gates
    cdef ShortLine* lone = &gates
    cdef Bands bands
    cdef Piece whole
    cdef Status status = IMPOSSIBLE
    if slack_of(line) >= 0:
        if is_blank(line):
            if line.blocks + slack_of(line) > 67:
                open_limbs(job, product, most_bits(line.blocks, slack_of(line)))
            if not job.stopped:
                times_blank(job, product, line.blocks, slack_of(line))
            return close_limbs(job, product)
        if line.length > 40 and is_short(line):
            read_short(lone, line, &word)
            lanes.count_short(&lone, 1, 0)
            times_word(product, word)
            return DONE
        if <int64_t>(line.blocks + 1) * slack_of(line) <= SMALL_TABLE:
            total = tally_line(job, &tally, line, WORDS, 0)
            if total:
                times_word(product, total[0])
                return DONE
        status = open_bands(job, &bands, line) or find_bands(job, &bands, line)
    if status == IMPOSSIBLE:
        product.word, product.scaled.fraction = 0, 0
    if status:
        return job.stopped
    whole = whole_line(line, &bands)
    return count_part(job, product, &whole, lanes)


cdef inline bint count_word(
    Job* job, const Line* line, const Lanes* lanes, uint64_t* count
) noexcept nogil:
    """Writes the count of any line modulo 2**64, and says whether that is all of it."""
    cdef Product product
    begin_product(&product, LIMBS if is_light(line) else MODULAR, 0)
    count_line(job, &product, line, lanes)
    count[0] = product.word
    if product.arithmetic == LIMBS:
        return product.limbs == NULL
    begin_product(&product, SCALED, 0)
    count_line(job, &product, line, lanes)
    return log_of(product.scaled) < log(count[0] + 2.0**63)
