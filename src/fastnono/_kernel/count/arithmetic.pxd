# The kinds of number that placements are counted in, each with the inner loop of tally.pxd.
#
# Every loop runs over up to 64 consecutive shifts. Bit i of `fits` says whether the block fits
# at the i-th, and bit i of `empty` whether it may move on from there, leaving a cell empty:
#
#     total += row[i];  row[i] = total if fits else 0;  total = total if empty else 0

from libc.math cimport ldexp, log
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport add_carry, all_if, uint128_t


cdef enum Arithmetic:
    WORDS       # exact until a word overflows
    MODULAR
    SCALED      # floating point with a range that no count outgrows
    LIMBS       # exact

cdef enum:
    SCALE_BITS = 256


cdef struct Scaled:
    # fraction * 2**(SCALE_BITS * exponent). The fraction is 0, or from 1 up to 2**SCALE_BITS.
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


# A number in limbs is a word that counts them, then the limbs, lowest first. Zero has none.

cdef inline size_t add_limbs(
    uint64_t* limbs, size_t used, const uint64_t* other, size_t other_used
) noexcept nogil:
    """limbs += other. Returns the limbs now in use."""
    cdef unsigned char carry = 0
    cdef size_t i
    for i in range(used, other_used):
        limbs[i] = 0
    used = max(used, other_used)
    for i in range(0, other_used & ~3, 4):  # unrolled, so that the carry stays in its flag
        carry = add_carry(carry, limbs[i], other[i], limbs + i)
        carry = add_carry(carry, limbs[i + 1], other[i + 1], limbs + i + 1)
        carry = add_carry(carry, limbs[i + 2], other[i + 2], limbs + i + 2)
        carry = add_carry(carry, limbs[i + 3], other[i + 3], limbs + i + 3)
    for i in range(other_used & ~3, other_used):
        carry = add_carry(carry, limbs[i], other[i], limbs + i)
    i = other_used
    while carry and i < used:
        limbs[i] += 1
        carry = limbs[i] == 0
        i += 1
    if carry:
        limbs[used] = 1
    return used + carry


cdef inline void add_product(uint64_t* limbs, const uint64_t* a, const uint64_t* b) noexcept nogil:
    """limbs += a * b, a column at a time. `limbs` has no count, and is wide enough."""
    cdef uint128_t column = 0, product
    cdef uint64_t overflows
    cdef int a_used = a[0], b_used = b[0], k = 0, i
    while k < a_used + b_used or column:
        column += limbs[k]
        overflows = 0
        for i in range(max(0, k + 1 - b_used), min(k + 1, a_used)):
            product = <uint128_t>a[1 + i] * b[1 + k - i]
            column += product
            overflows += column < product
        limbs[k] = <uint64_t>column
        column = column >> 64 | <uint128_t>overflows << 64
        k += 1


cdef inline bint is_less(const uint64_t* number, const uint64_t* other) noexcept nogil:
    cdef size_t i = number[0]
    if number[0] != other[0]:
        return number[0] < other[0]
    while i and number[i] == other[i]:
        i -= 1
    return number[i] < other[i]


cdef inline void subtract(uint64_t* number, const uint64_t* other) noexcept nogil:
    """number -= other, which must not be the larger."""
    cdef unsigned char carry = 1
    cdef size_t i
    for i in range(1, number[0] + 1):
        carry = add_carry(carry, number[i], ~(other[i] if i <= other[0] else 0), number + i)
    while number[0] and not number[number[0]]:
        number[0] -= 1


cdef struct RunningLimbs:
    # The total lives in the entry last added to, even where that entry now reads as zero.
    const uint64_t* limbs
    size_t used


cdef inline void sum_limbs(
    uint64_t* row, int count, uint64_t fits, uint64_t empty, RunningLimbs* running, size_t stride
) noexcept nogil:
    cdef const uint64_t* limbs = running.limbs
    cdef size_t used = running.used
    cdef int i
    for i in range(count):
        if row[0]:
            used = add_limbs(row + 1, row[0], limbs, used)
            limbs = row + 1
        elif used and fits >> i & 1:
            memcpy(row + 1, limbs, 8 * used)
        row[0] = used & all_if(fits >> i)
        used &= all_if(empty >> i)
        row += stride
    running.limbs, running.used = limbs, used
