# The numbers of a count, as Python gives and takes them.
#
# Uses values/numbers.pxi, values/jobs.pxi.

from libc.stdint cimport int64_t, uint64_t

from fastnono._base.errors import InvalidInput, show

from fastnono._kernel.count.arithmetic cimport EXACT, MODULAR, SCALED, log_of
from fastnono._kernel.count.binomials cimport factor_binomial
from fastnono._kernel.count.limbs cimport multiply_by_word
from fastnono._kernel.count.product cimport Product, begin_product
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.job cimport Job, release, spend


cdef enum:
    WORDS_PER_FACTOR = 32

LOGARITHM = object()  # in the place of a modulus


cdef uint64_t read_modulus(mod) except? 0:
    """Checks a modulus. One of 2**64 comes back as 0."""
    mod = read_amount(mod, "mod")
    if not 1 <= mod <= 2**64:
        raise InvalidInput(f"mod must be from 1 to 2**64, not {show(mod)}")
    return mod & 0xffffffffffffffff


cdef inline int read_arithmetic(Product* product, mod) except -1:
    """Begins a product. `mod` is a modulus, None for an exact count, or LOGARITHM."""
    if mod is None:
        begin_product(product, EXACT, 0)
    elif type(mod) is object and mod is LOGARITHM:
        begin_product(product, SCALED, 0)
    else:
        begin_product(product, MODULAR, read_modulus(mod))
    return 0


cdef object value_of(Job* job, const Product* product):
    finish(job)
    if product.arithmetic == SCALED:
        return log_of(product.scaled)
    return int_of_words(product.limbs + 1, product.limbs[0]) if product.limbs else product.word


def bound_bits(double blocks, double slack):
    """No count of so many blocks, with so many cells to spare, has more bits than this returns."""
    return most_bits(blocks, slack)


def binomial_factors(int blocks, int64_t slack, deadline):
    """Returns numbers of about 2,000 bits, whose product is the count of that blank line."""
    cdef Job job
    cdef uint64_t* words = NULL
    cdef uint64_t limbs[WORDS_PER_FACTOR + 3]
    cdef int64_t count, first, i
    cdef list factors = []
    begin_until(&job, deadline)
    try:
        with nogil:
            count = factor_binomial(&job, blocks, slack, &words)
        for first in range(0, count, WORDS_PER_FACTOR):
            limbs[0] = limbs[1] = 1
            for i in range(first, min(first + WORDS_PER_FACTOR, count)):
                multiply_by_word(limbs, words[i])
            factors.append(int_of_words(limbs + 1, limbs[0]))
            raise_for(&job, spend(&job, 1000))
        raise_for(&job, job.stopped)
        return factors
    finally:
        release(&job)
