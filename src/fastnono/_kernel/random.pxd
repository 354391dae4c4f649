# Random numbers from xoshiro256** (Blackman and Vigna, "Scrambled linear pseudorandom number
# generators", 2021), and uniform choices made from them.

from libc.stdint cimport int64_t, uint64_t

from fastnono._base.thresholds cimport DENSE_CHOICE
from fastnono._kernel.bits cimport uint128_t
from fastnono._kernel.job cimport Job, spend
from fastnono._kernel.probes cimport took


cdef struct Generator:
    uint64_t state[4]


cdef inline uint64_t rotated(uint64_t word, int by) noexcept nogil:
    return word << by | word >> (64 - by)


cdef inline uint64_t peek_word(const Generator* generator) noexcept nogil:
    """Shows what `next_word` will give."""
    return rotated(generator.state[1] * 5, 7) * 9


cdef inline uint64_t next_word(Generator* generator) noexcept nogil:
    cdef uint64_t* s = generator.state
    cdef uint64_t word = peek_word(generator), shifted = s[1] << 17
    s[2] ^= s[0]
    s[3] ^= s[1]
    s[1] ^= s[2]
    s[0] ^= s[3]
    s[2] ^= shifted
    s[3] = rotated(s[3], 45)
    return word


cdef inline void spawn(Generator* parent, Generator* child) noexcept nogil:
    cdef int i
    for i in range(4):
        child.state[i] = next_word(parent)


cdef inline uint64_t next_below(Generator* generator, uint64_t bound) noexcept nogil:
    """Picks a number below the bound with no bias (Lemire, "Fast random integer generation in an
    interval", 2019)."""
    cdef uint128_t product = <uint128_t>next_word(generator) * bound
    while <uint64_t>product < bound and <uint64_t>product < (0 - bound) % bound:
        product = <uint128_t>next_word(generator) * bound
    return <uint64_t>(product >> 64)


cdef inline void sort_numbers(
    Job* job, int64_t* numbers, int count, int64_t least, int64_t greatest
) noexcept nogil:
    """Sorts numbers that lie in a range by halving the range (radix exchange; Knuth, TAOCP 5.2.2).
    Unlike `qsort`, it stops when the job does."""
    cdef int64_t middle = least + (greatest - least) // 2, number
    cdef int lower = 0, i
    if count < 2 or least == greatest or spend(job, <int64_t>2 * count):
        return
    for i in range(count):  # with no branch, which would be mispredicted half of the time
        number = numbers[i]
        numbers[i] = numbers[lower]
        numbers[lower] = number
        lower += 1 if number <= middle else 0
    sort_numbers(job, numbers, lower, least, middle)
    sort_numbers(job, numbers + lower, count - lower, middle + 1, greatest)


cdef inline void choose_numbers(
    Job* job, Generator* generator, int64_t* chosen, int count, int64_t bound
) noexcept nogil:
    """Writes `count` different numbers below the bound, rising. All such sets are as likely."""
    cdef int64_t number = 0
    cdef int taken = 0, i
    cdef bint is_chosen
    if bound <= <int64_t>DENSE_CHOICE * count:
        # Selection sampling (Knuth, TAOCP 3.4.2, Algorithm S).
        took("choice: selection sampling")
        while taken < count and not spend(job, 3):
            is_chosen = next_below(generator, bound - number) < <uint64_t>(count - taken)
            chosen[taken] = number  # or else the next one takes its place
            taken += 1 if is_chosen else 0
            number += 1
        return
    took("choice: sorting")
    while taken < count and not spend(job, <int64_t>5 * count):  # repeats are picked again
        for i in range(taken, count):
            chosen[i] = next_below(generator, bound)
        sort_numbers(job, chosen, count, 0, bound - 1)
        taken = 1
        for i in range(1, count):
            if chosen[i] != chosen[taken - 1]:
                chosen[taken] = chosen[i]
                taken += 1
