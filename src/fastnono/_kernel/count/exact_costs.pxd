# About how many nanoseconds of one core each way to an exact count takes, by rates.pxd.

from libc.math cimport INFINITY, log2

from fastnono._base.thresholds cimport SERIES_BLOCKS
from fastnono._kernel.count.costs cimport Shape, masking_cost, window_width
from fastnono._kernel.count.hop_routes cimport HOP_GROUP, HopWork
from fastnono._kernel.count.hop_tables cimport HOP_DIGIT_BITS
from fastnono._kernel.count.rates cimport Rates
from fastnono._kernel.sparse cimport Sparse, sparse_slack


cdef enum:
    # The bytes of Python's objects in _lines/series.py.
    SERIES_BLOCK_BYTES = 150
    SERIES_TERM_BYTES = 600     # and one more for each cell of the window


cdef struct SeriesWork:
    double pairs    # of a state and a crossing that it can reach; see _lines/crossings.py
    double states   # the most at any known cell


cdef inline double meeting_cost(const Rates* rates, double terms, double bits) noexcept nogil:
    """Returns the cost of so many products, of two halves of a count of so many bits."""
    cdef double limbs = bits / 2 / 64
    return rates.limb_product * terms * limbs * limbs


cdef inline double carry_save_cost(const Shape* shape, double bits, double size) noexcept nogil:
    """Returns the cost of both sweeps. `bits` are the longer half's, and `size` is in bytes."""
    cdef const Rates* rates = &shape.rates
    cdef double states = shape.area * (rates.carry_state + rates.carry_bit * bits)
    return masking_cost(shape) + states + rates.fresh_byte * size


cdef inline double matrices_cost(const Rates* rates, const HopWork* work) noexcept nogil:
    """Returns the part of the hops' cost that does not depend on the digits."""
    return rates.hop_number * work.numbers + rates.entry_step * work.entry_steps


cdef inline double hops_cost(const Shape* shape, const HopWork* work, double bits) noexcept nogil:
    """Each route's numbers grow to half of the count's bits, and are padded by half a group."""
    cdef double digits = work.grown_products * bits / 2 / HOP_DIGIT_BITS
    digits += work.products * HOP_GROUP / 2
    return masking_cost(shape) + matrices_cost(&shape.rates, work) + (
        shape.rates.digit_product * digits
    )


cdef inline double prime_hops_cost(
    const Shape* shape, const HopWork* work, double primes
) noexcept nogil:
    """Returns the cost of one pass with so many primes."""
    return matrices_cost(&shape.rates, work) + shape.rates.prime_product * work.products * primes


cdef inline SeriesWork series_work(const Sparse* line) noexcept nogil:
    """At an empty cell there is a state for each block that can come next, and at a filled one also
    for each way in which one covers it. It reaches those within the cells up to the next."""
    cdef double advance = <double>line.offset[line.blocks] / line.blocks
    cdef double earlier_states = 1, states, blocks, reach
    cdef SeriesWork work = SeriesWork(pairs=0, states=1)
    cdef int first = 0, stop = 0, i
    for i in range(line.known):
        while line.offset[first + 1] + line.high[first] <= line.position[i]:
            first += 1
        while stop < line.blocks and line.offset[stop] + line.low[stop] <= line.position[i]:
            stop += 1
        states = blocks = stop - first + 1
        if line.cell[i]:
            states += min(
                <double>line.offset[stop] - line.offset[first], blocks * sparse_slack(line)
            )
        reach = (line.position[i] - (line.position[i - 1] if i else 0)) / advance + 2
        work.pairs += 3 + earlier_states * states * min(1.0, reach / blocks)
        work.states, earlier_states = max(work.states, states), states
    work.pairs += earlier_states
    return work


cdef inline double series_cost(const Shape* shape, double limit) noexcept nogil:
    """Returns the cost, which is infinite if the terms would not fit so many bytes."""
    cdef const Sparse* line = shape.sparse
    cdef const Rates* rates = &shape.rates
    if not line or not line.known:
        return INFINITY
    cdef SeriesWork work = series_work(line)
    # A state holds a term for each number of blocks that the window can have taken.
    cdef double sources = min(work.states, 1 + window_width(line) / 2.0)
    cdef double terms = work.states * sources
    cdef double ratio_bits = line.offset[line.blocks] * sources * log2(line.length)
    # It holds the terms at two known cells, for up to twice the blocks that enter at once.
    cdef double held = 2 * terms * min(1.0, 2.0 * SERIES_BLOCKS / line.blocks)
    cdef double term_bytes = SERIES_TERM_BYTES + window_width(line)
    if <double>SERIES_BLOCK_BYTES * line.blocks + held * term_bytes > limit:
        return INFINITY
    return work.pairs * (rates.series_pair + rates.series_source * sources) + (
        rates.series_term * terms + rates.series_bit * ratio_bits
    )
