# The kinds of number that placements are counted in. limbs.pxd has the exact ones.
#
# Throughout, a modulus of 0 stands for 2**64.

from libc.math cimport ldexp, log
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport low_bits, uint128_t


cdef enum Arithmetic:
    MODULAR
    SCALED      # floating point with a range that no count outgrows
    EXACT

cdef enum:
    SCALE_BITS = 256
    FRACTION_BITS = 52  # of a double, below its exponent,
    EXPONENT_BIAS = 1023


cdef struct Scaled:
    # fraction * 2**(SCALE_BITS * exponent). The fraction is from 1 up to 2**SCALE_BITS, or else
    # both are 0. Sums round just as doubles would if their range had no end.
    double fraction
    int64_t exponent


cdef inline uint64_t reduce(uint128_t number, uint64_t modulus) noexcept nogil:
    return <uint64_t>(number % modulus if modulus else number)


cdef inline uint64_t add_mod(uint64_t a, uint64_t b, uint64_t modulus) noexcept nogil:
    """Written this way, neither gcc nor clang branches. A branch takes three times as long."""
    cdef uint64_t room = modulus - b
    return a - room + (modulus if a < room else 0)


cdef inline uint64_t multiply_mod(uint64_t a, uint64_t b, uint64_t modulus) noexcept nogil:
    return reduce(<uint128_t>a * b, modulus)


cdef inline uint64_t invert_mod(uint64_t unit, uint64_t modulus) noexcept nogil:
    """Inverts by Euclid's algorithm, whose coefficients alternate in sign."""
    cdef uint128_t whole = <uint128_t>(modulus - 1) + 1
    cdef uint128_t a = whole, b = reduce(unit, modulus), x = 0, y = 1, quotient
    cdef bint negative = False
    while b > 1:
        quotient = a // b
        a, b = b, a - quotient * b
        x, y = y, x + quotient * y
        negative = not negative
    return reduce(whole - y if negative else y, modulus)


cdef inline uint64_t convolve_mod(
    const uint64_t* a, const uint64_t* b, int count, uint64_t modulus
) noexcept nogil:
    """Returns the sum of a[i] * b[-i]."""
    cdef uint128_t total = 0, product
    cdef uint64_t overflows = 0
    cdef int i
    for i in range(count):
        product = <uint128_t>a[i] * b[-i]
        total += product
        overflows += total < product
    overflows = reduce(<uint128_t>overflows << 64 | <uint64_t>(total >> 64), modulus)
    return reduce(<uint128_t>overflows << 64 | <uint64_t>total, modulus)


cdef inline Scaled as_scaled(uint64_t bits, int64_t power) noexcept nogil:
    """Converts a whole number that is given as the bits of a double, times 2**power."""
    cdef uint64_t exponent = <int64_t>(bits >> FRACTION_BITS) - EXPONENT_BIAS + power
    cdef Scaled number = Scaled(fraction=0, exponent=0)
    if bits:
        bits &= low_bits(FRACTION_BITS)
        bits |= (exponent % SCALE_BITS + EXPONENT_BIAS) << FRACTION_BITS
        memcpy(&number.fraction, &bits, 8)
        number.exponent = exponent // SCALE_BITS
    return number


cdef inline Scaled add_scaled(Scaled a, Scaled b) noexcept nogil:
    cdef double unit = ldexp(1, SCALE_BITS)
    if a.exponent < b.exponent:
        a, b = b, a
    if a.exponent == b.exponent:
        a.fraction += b.fraction
    elif a.exponent == b.exponent + 1:
        a.fraction += b.fraction / unit
    if a.fraction >= unit:
        a.fraction /= unit
        a.exponent += 1
    return a


cdef inline Scaled rescaled(double fraction, int64_t exponent) noexcept nogil:
    """Brings a fraction into range, from at most one step outside it."""
    cdef double unit = ldexp(1, SCALE_BITS)
    if fraction >= unit:
        return Scaled(fraction=fraction / unit, exponent=exponent + 1)
    if fraction < 1:
        return Scaled(fraction=fraction * unit, exponent=exponent - 1 if fraction else 0)
    return Scaled(fraction=fraction, exponent=exponent)


cdef inline Scaled multiply_scaled(Scaled a, Scaled b) noexcept nogil:
    return rescaled(a.fraction * b.fraction, a.exponent + b.exponent)


cdef inline Scaled convolve_scaled(const Scaled* a, const Scaled* b, int count) noexcept nogil:
    """Returns the sum of a[i] * b[-i], without multiplying terms too small to change it."""
    cdef Scaled total = Scaled(fraction=0, exponent=0)
    cdef int i
    for i in range(count):
        if a[i].exponent + b[-i].exponent + 3 > total.exponent:
            total = add_scaled(total, multiply_scaled(a[i], b[-i]))
    return total


cdef inline double quotient_of(Scaled part, Scaled whole) noexcept nogil:
    """Returns the quotient, which is 0 only if the part is, however small that may be."""
    cdef int steps = min(whole.exponent - part.exponent, 8)
    if not part.fraction:
        return 0
    return max(ldexp(part.fraction / whole.fraction, -SCALE_BITS * steps), ldexp(1, -1074))


cdef inline double log_of(Scaled number) noexcept nogil:
    return log(number.fraction) + number.exponent * SCALE_BITS * log(2.0)


cdef inline double bits_in(Scaled number) noexcept nogil:
    """Returns at least as many bits as the whole number has, despite rounding."""
    return max(0.0, log_of(number)) / log(2.0) + 2
