# Numbers of any size. A number in limbs is a word that counts them, then the limbs, lowest first.
# Zero has none.

from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.bits cimport add_carry, uint128_t


cdef inline size_t limbs_for(double bits) noexcept nogil:
    """Returns the words for a number of so many bits, with its count and limbs to spare."""
    return <size_t>(bits / 64) + 4


cdef inline void add_product(uint64_t* limbs, const uint64_t* a, const uint64_t* b) noexcept nogil:
    """Adds a * b to `limbs`, a column at a time. `limbs` has no count, and is wide enough."""
    cdef uint128_t column = 0, product
    cdef uint64_t overflows
    cdef int64_t a_used = a[0], b_used = b[0], k = 0, i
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


cdef inline void trim(uint64_t* number, size_t limbs) noexcept nogil:
    """Sets the count of a number that has room for `limbs`."""
    while limbs and not number[limbs]:
        limbs -= 1
    number[0] = limbs


cdef inline void sum_into(uint64_t* number, const uint64_t* a, const uint64_t* b) noexcept nogil:
    """Writes a + b to `number`, which may be either of the two, and needs a limb to spare."""
    cdef unsigned char carry = 0
    cdef size_t i, shared, used
    if a[0] < b[0]:
        a, b = b, a
    shared, used = b[0], a[0]
    for i in range(1, (shared & ~3) + 1, 4):  # unrolled, so that the carry stays in its flag
        carry = add_carry(carry, a[i], b[i], number + i)
        carry = add_carry(carry, a[i + 1], b[i + 1], number + i + 1)
        carry = add_carry(carry, a[i + 2], b[i + 2], number + i + 2)
        carry = add_carry(carry, a[i + 3], b[i + 3], number + i + 3)
    for i in range((shared & ~3) + 1, used + 1):
        carry = add_carry(carry, a[i], b[i] if i <= shared else 0, number + i)
    number[used + 1] = carry
    number[0] = used + carry


cdef inline void multiply_by_word(uint64_t* number, uint64_t factor) noexcept nogil:
    cdef uint128_t carry = 0
    cdef size_t i
    for i in range(1, number[0] + 1):
        carry = (carry >> 64) + <uint128_t>number[i] * factor
        number[i] = <uint64_t>carry
    number[number[0] + 1] = <uint64_t>(carry >> 64)
    trim(number, number[0] + 1)


cdef inline void divide_by_word(uint64_t* number, uint64_t divisor) noexcept nogil:
    cdef uint128_t rest = 0
    cdef size_t i
    for i in range(number[0], 0, -1):
        rest = rest << 64 | number[i]
        number[i] = <uint64_t>(rest // divisor)
        rest -= <uint128_t>number[i] * divisor
    trim(number, number[0])


cdef inline bint is_less(const uint64_t* number, const uint64_t* other) noexcept nogil:
    cdef size_t i = number[0]
    if number[0] != other[0]:
        return number[0] < other[0]
    while i and number[i] == other[i]:
        i -= 1
    return number[i] < other[i]


cdef inline void subtract(uint64_t* number, const uint64_t* other) noexcept nogil:
    """Takes `other`, which must not be the larger, from `number`."""
    cdef unsigned char carry = 1
    cdef size_t i
    for i in range(1, number[0] + 1):
        carry = add_carry(carry, number[i], ~(other[i] if i <= other[0] else 0), number + i)
    trim(number, number[0])
