# comb(slack + blocks, blocks), the count of a blank piece, in each arithmetic.
#
# It is the product of (slack + i) / i for i from 1 to `blocks`. Modulo m, dividing needs an i that
# shares no prime with m. So m's small primes are taken out of every factor, and counted apart.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport highest_bit, uint128_t
from fastnono._kernel.count.arithmetic cimport Scaled, invert_mod, multiply_mod, reduce, rescaled
from fastnono._kernel.count.limbs cimport divide_by_word, multiply_by_word
from fastnono._kernel.job cimport Job, allocate, spend


cdef enum:
    MOST_PRIMES = 15    # that divide one word


cdef struct Stripped:
    # The primes of a modulus that can divide some i, and the power of each in the product so far.
    int primes
    uint64_t prime[MOST_PRIMES]
    int64_t power[MOST_PRIMES]


cdef inline void find_primes(
    Stripped* stripped, uint64_t modulus, uint64_t most, uint64_t trials
) noexcept nogil:
    """Finds the modulus's primes up to `most`, as far as divisors up to `trials` show them."""
    cdef uint64_t rest = modulus if modulus else 2, divisor = 2
    memset(stripped, 0, sizeof(Stripped))
    while divisor <= (most if divisor == rest else trials) and rest > 1:
        if rest % divisor == 0:
            stripped.prime[stripped.primes] = divisor
            stripped.primes += 1
            while rest % divisor == 0:
                rest //= divisor
        if divisor * divisor > rest:
            divisor = rest  # which is prime
        else:
            divisor += 1 if divisor == 2 else 2


cdef inline uint64_t strip(Stripped* stripped, uint64_t factor, int sign) noexcept nogil:
    cdef int i
    for i in range(stripped.primes):
        while factor % stripped.prime[i] == 0:
            factor //= stripped.prime[i]
            stripped.power[i] += sign
    return factor


cdef inline uint64_t restore(
    const Stripped* stripped, uint64_t number, uint64_t modulus
) noexcept nogil:
    """Multiplies the primes back in. By Kummer's theorem, each power fits a word."""
    cdef uint64_t power
    cdef int i
    for i in range(stripped.primes):
        power = 1
        for _ in range(stripped.power[i]):
            power *= stripped.prime[i]
        number = multiply_mod(number, power, modulus)
    return number


cdef inline uint64_t stripped_product(
    Job* job, Stripped* stripped, uint64_t start, uint64_t stop, int sign, uint64_t modulus
) noexcept nogil:
    """Multiplies the numbers of a range. As many as fit a word share one reduction."""
    cdef int at_once = 64 // (highest_bit(stop) + 1), i
    cdef uint64_t product = 1, some
    while start < stop and not spend(job, 10):
        some = 1
        for i in range(<int>min(<uint64_t>at_once, stop - start)):
            some *= start + i
        product = multiply_mod(product, strip(stripped, some, sign), modulus)
        start += at_once
    return product


cdef inline uint64_t binomial_mod(
    Job* job, int64_t blocks, int64_t slack, uint64_t modulus
) noexcept nogil:
    cdef int64_t few = min(blocks, slack), many = max(blocks, slack)
    cdef Stripped stripped
    cdef uint64_t top, bottom
    find_primes(&stripped, modulus, few, few)
    top = stripped_product(job, &stripped, many + 1, many + few + 1, 1, modulus)
    bottom = stripped_product(job, &stripped, 1, few + 1, -1, modulus)
    if job.stopped:
        return 0
    return restore(&stripped, multiply_mod(top, invert_mod(bottom, modulus), modulus), modulus)


cdef inline void list_binomials_mod(
    uint64_t* binomial, int count, int64_t slack, const Stripped* primes, uint64_t modulus
) noexcept nogil:
    """Lists the binomial for each number of blocks below `count`, with one inversion in all."""
    cdef Stripped stripped = primes[0]
    cdef uint64_t top = 1, bottom = 1
    cdef int i
    binomial[0] = reduce(1, modulus)
    for i in range(1, count):
        top = multiply_mod(top, strip(&stripped, slack + i, 1), modulus)
        bottom = multiply_mod(bottom, strip(&stripped, i, -1), modulus)
        binomial[i] = restore(&stripped, top, modulus)
    bottom = invert_mod(bottom, modulus)
    for i in range(count - 1, 0, -1):
        binomial[i] = multiply_mod(binomial[i], bottom, modulus)
        bottom = multiply_mod(bottom, strip(&stripped, i, 0), modulus)


cdef inline Scaled next_binomial(Scaled before, int64_t blocks, int64_t slack) noexcept nogil:
    """Works out a binomial from that of one block fewer."""
    return rescaled(before.fraction * (<double>(slack + blocks) / blocks), before.exponent)


cdef inline Scaled binomial_scaled(Job* job, int64_t blocks, int64_t slack) noexcept nogil:
    cdef Scaled binomial = Scaled(fraction=1, exponent=0)
    cdef int64_t i
    for i in range(1, min(blocks, slack) + 1):
        binomial = next_binomial(binomial, i, max(blocks, slack))
        if spend(job, 5):
            break
    return binomial


cdef inline void binomial_limbs(uint64_t* binomial, int64_t blocks, int64_t slack) noexcept nogil:
    """Writes a small binomial, in quadratic time. It needs two limbs to spare."""
    cdef int64_t few = min(blocks, slack), many = max(blocks, slack), done = 0, i
    cdef int at_once = 64 // (highest_bit(blocks + slack + 1) + 1)
    cdef uint64_t top, bottom
    binomial[0] = binomial[1] = 1
    while done < few:
        top = bottom = 1
        for i in range(done + 1, min(done + at_once, few) + 1):
            top, bottom = top * (many + i), bottom * i
        multiply_by_word(binomial, top)
        divide_by_word(binomial, bottom)
        done += at_once


cdef inline void cancel_prime(
    uint64_t* terms, int64_t count, uint64_t start, uint64_t prime
) noexcept nogil:
    """Takes the prime's power in count! out of the terms, which were start, start + 1 and so on.

    Both have a multiple of each power of the prime in every run of that length.
    """
    cdef uint64_t power = prime
    cdef int64_t first, i
    while power <= <uint64_t>count:
        first = (power - start % power) % power
        for i in range(count // <int64_t>power):
            terms[first + i * power] //= prime
        power *= prime


cdef inline int64_t factor_binomial(
    Job* job, int64_t blocks, int64_t slack, uint64_t** factors
) noexcept nogil:
    """Writes words whose product is the binomial, and returns how many. It takes no long
    division."""
    cdef int64_t few = min(blocks, slack), count = 0, i, multiple
    cdef uint64_t start = max(blocks, slack) + 1
    cdef uint64_t* terms = <uint64_t*>allocate(job, few, 8)
    cdef char* is_composite = <char*>allocate(job, few + 1, 1)
    if job.stopped:
        return 0
    for i in range(few):
        terms[i] = start + i
    for i in range(2, few + 1):
        if spend(job, 1 if is_composite[i] else 20 * (few // i)):
            return 0
        if not is_composite[i]:
            cancel_prime(terms, few, start, i)
            for multiple in range(i, few // i + 1):
                is_composite[multiple * i] = True
    for i in range(few):
        if count and not <uint128_t>terms[count - 1] * terms[i] >> 64:
            terms[count - 1] *= terms[i]
        else:
            terms[count], count = terms[i], count + 1
    factors[0] = terms
    return count
