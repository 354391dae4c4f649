# A count, as the factors of its pieces come in.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport uint128_t
from fastnono._kernel.count.arithmetic cimport (
    EXACT, MODULAR, SCALED, Arithmetic, Scaled, multiply_scaled, reduce
)
from fastnono._kernel.count.limbs cimport add_product, limbs_for, multiply_by_word, trim
from fastnono._kernel.job cimport Job, Status, allocate


cdef struct Product:
    Arithmetic arithmetic
    uint64_t modulus
    uint64_t word       # if EXACT, the small factors that are not yet in `limbs`
    Scaled scaled
    uint64_t* limbs     # NULL while the word is all
    uint64_t* spare


cdef inline void begin_product(
    Product* product, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    product.arithmetic, product.modulus, product.limbs = arithmetic, modulus, NULL
    product.word, product.scaled = 0 if modulus == 1 else 1, Scaled(fraction=1, exponent=0)


cdef inline Status open_limbs(Job* job, Product* product, double bits) noexcept nogil:
    """An exact product needs this before it passes a word, and `close_limbs` at the end."""
    if product.arithmetic == EXACT:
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


cdef inline void times_word(Product* product, uint64_t factor) noexcept nogil:
    cdef uint128_t both = <uint128_t>product.word * factor
    if product.arithmetic == SCALED:
        times_scaled(product, Scaled(fraction=factor, exponent=0))
    elif product.arithmetic == MODULAR:
        product.word = reduce(both, product.modulus)
    elif both >> 64:
        multiply_by_word(product.limbs, product.word)
        product.word = factor
    else:
        product.word = <uint64_t>both


cdef inline void times_scaled(Product* product, Scaled factor) noexcept nogil:
    product.scaled = multiply_scaled(product.scaled, factor)


cdef inline void times_limbs(Product* product, const uint64_t* factor) noexcept nogil:
    cdef size_t limbs = product.limbs[0] + factor[0]
    memset(product.spare, 0, 8 * (1 + limbs))
    add_product(product.spare + 1, product.limbs, factor)
    trim(product.spare, limbs)
    product.limbs, product.spare = product.spare, product.limbs


cdef inline void times_number(Product* product, const uint64_t* number) noexcept nogil:
    """Multiplies by a number of the product's own kind: a word, or a `Scaled`."""
    if product.arithmetic == SCALED:
        times_scaled(product, (<const Scaled*>number)[0])
    else:
        times_word(product, number[0])
