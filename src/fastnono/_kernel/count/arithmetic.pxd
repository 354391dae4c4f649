# The kinds of number that placements are counted in, each with the inner loop of tally.pxd.
#
# Every loop runs over up to 64 consecutive shifts. Bit i of `fits` says whether the block fits
# at the i-th, and bit i of `empty` whether it may move on from there, leaving a cell empty:
#
#     total += row[i];  row[i] = total if fits else 0;  total = total if empty else 0

from libc.math cimport ldexp, log
from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.bits cimport all_if


cdef enum Arithmetic:
    WORDS       # exact until a word overflows
    MODULAR
    SCALED      # floating point with a range that no count outgrows
    LIMBS       # exact

cdef enum:
    SCALE_BITS = 256


cdef struct Scaled:
    # fraction * 2**(SCALE_BITS * exponent). The fraction is from 1 up to 2**SCALE_BITS, or else
    # both are 0. Sums round just as doubles would if their range had no end.
    double fraction
    int64_t exponent


cdef inline bint sum_words(
    uint64_t* row, int count, uint64_t fits, uint64_t empty, uint64_t* running
) noexcept nogil:
    """Returns whether a sum overflowed."""
    cdef uint64_t total = running[0], overflows = 0
    cdef int i
    for i in range(count):
        total += row[i]
        overflows += total < row[i]
        row[i] = total & all_if(fits)
        total &= all_if(empty)
        fits >>= 1
        empty >>= 1
    running[0] = total
    return overflows != 0


cdef inline void sum_modular(
    uint64_t* row, int count, uint64_t fits, uint64_t empty, uint64_t* running, uint64_t modulus
) noexcept nogil:
    """A modulus of 0 stands for 2**64."""
    cdef uint64_t total = running[0], room
    cdef int i
    for i in range(count):
        room = modulus - row[i]
        # Spelt this way, neither gcc nor clang branches. A branch takes three times as long.
        total = total - room + (modulus if total < room else 0)
        row[i] = total & all_if(fits)
        total &= all_if(empty)
        fits >>= 1
        empty >>= 1
    running[0] = total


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
    """For a fraction that is 0, or at most one step out of range."""
    cdef double unit = ldexp(1, SCALE_BITS)
    if fraction >= unit:
        return Scaled(fraction=fraction / unit, exponent=exponent + 1)
    if fraction < 1:
        return Scaled(fraction=fraction * unit, exponent=exponent - 1 if fraction else 0)
    return Scaled(fraction=fraction, exponent=exponent)


cdef inline Scaled multiply_scaled(Scaled a, Scaled b) noexcept nogil:
    return rescaled(a.fraction * b.fraction, a.exponent + b.exponent)


cdef inline double log_of(Scaled number) noexcept nogil:
    return log(number.fraction) + number.exponent * SCALE_BITS * log(2.0)


cdef inline void sum_scaled(
    Scaled* row, int count, uint64_t fits, uint64_t empty, Scaled* running
) noexcept nogil:
    cdef Scaled total = running[0], zero = Scaled(fraction=0, exponent=0)
    cdef int i
    for i in range(count):
        total = add_scaled(total, row[i])
        row[i] = total if fits >> i & 1 else zero
        if not empty >> i & 1:
            total = zero
    running[0] = total
