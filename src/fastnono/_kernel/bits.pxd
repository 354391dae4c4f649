# Bit tricks on one word, and on masks of several words.
#
# The layout of every mask: cell i is bit i % 64 of word i // 64, and the bits past the last cell
# are 0. Pictures put cell 0 on the left, so `<<` and carries move right in them, and `>>` left.
# They show words of 8 bits, with a space between words and `.` for 0. Ranges are half-open.

from libc.stdint cimport int8_t, int64_t, uint64_t


cdef extern from "intrinsics.h" nogil:
    ctypedef unsigned long long uint128_t "fn_uint128"

    const bint IS_CHECKED "FN_IS_CHECKED"
    void assume "fn_assume"(bint condition)
    # These two are undefined for a word of 0.
    int lowest_bit "__builtin_ctzll"(uint64_t word)
    int leading_zeros "__builtin_clzll"(uint64_t word)
    int count_bits "__builtin_popcountll"(uint64_t word)
    uint64_t reverse_bytes "__builtin_bswap64"(uint64_t word)
    void prefetch "__builtin_prefetch"(const void* address)
    int64_t fetch_add "fn_fetch_add"(int64_t* number, int64_t added)  # atomic
    void lower_to "fn_lower_to"(int64_t* number, int64_t bound)  # atomic
    unsigned char add_carry "fn_add_carry"(
        unsigned char carry, uint64_t a, uint64_t b, uint64_t* total
    )
    uint64_t cells_equal "fn_cells_equal"(const int8_t* cells, int count, int8_t value)
    void expand_cells "fn_expand_cells"(int8_t* cells, int count, uint64_t unknown, uint64_t filled)
    void expand_mask "fn_expand_mask"(int8_t* cells, uint64_t mask)


cdef inline uint64_t bit(int i) noexcept nogil:
    assume(0 <= i < 64)
    return <uint64_t>1 << i


cdef inline uint64_t low_bits(int count) noexcept nogil:
    """The lowest `count` bits; `count` may be 0, or 64 and more."""
    return bit(count) - 1 if count < 64 else ~<uint64_t>0


cdef inline int highest_bit(uint64_t word) noexcept nogil:
    assume(word != 0)
    return 63 - leading_zeros(word)


cdef inline uint64_t all_if(uint64_t word) noexcept nogil:
    """Gives every bit if the lowest bit of `word` is set, and else none: a branch-free `if`."""
    return 0 - (word & 1)


cdef inline uint64_t reverse_bits(uint64_t word) noexcept nogil:
    """Swaps ever larger neighbours: abcdefgh, badcfehg, dcbahgfe, hgfedcba, and then the bytes."""
    word = (word & 0x5555555555555555ULL) << 1 | (word >> 1 & 0x5555555555555555ULL)
    word = (word & 0x3333333333333333ULL) << 2 | (word >> 2 & 0x3333333333333333ULL)
    word = (word & 0x0f0f0f0f0f0f0f0fULL) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0fULL)
    return reverse_bytes(word)


cdef inline int words_for(int cells) noexcept nogil:
    return (cells + 63) >> 6


cdef inline bint has_bit(const uint64_t* mask, int i) noexcept nogil:
    return mask[i >> 6] >> (i & 63) & 1


cdef inline void set_bit(uint64_t* mask, int i) noexcept nogil:
    mask[i >> 6] |= bit(i & 63)


cdef inline void clear_bit(uint64_t* mask, int i) noexcept nogil:
    mask[i >> 6] &= ~bit(i & 63)


cdef inline uint64_t window(const uint64_t* mask, int start) noexcept nogil:
    """The 64 cells from `start` on. Reads the word after the one that holds `start`.

    mask            abcdefgh ijklmnop
    window at 3     defghijk

    The second word moves in two shifts, since one shift by 64 is undefined.
    """
    assume(start >= 0)
    mask += start >> 6
    return mask[0] >> (start & 63) | mask[1] << 1 << (63 - (start & 63))


cdef inline void set_window(uint64_t* mask, int start, uint64_t cells) noexcept nogil:
    """Adds `cells` to the window at `start`."""
    assume(start >= 0)
    mask += start >> 6
    mask[0] |= cells << (start & 63)
    mask[1] |= cells >> 1 >> (63 - (start & 63))


cdef inline uint64_t range_in_word(int start, int stop) noexcept nogil:
    """The part of a range that lies in the word where it starts: 5 to 11 gives .....111"""
    return low_bits(stop - start) << (start & 63)


cdef inline void set_range(uint64_t* mask, int start, int stop) noexcept nogil:
    while start < stop:
        mask[start >> 6] |= range_in_word(start, stop)
        start = (start | 63) + 1


cdef inline void clear_range(uint64_t* mask, int start, int stop) noexcept nogil:
    while start < stop:
        mask[start >> 6] &= ~range_in_word(start, stop)
        start = (start | 63) + 1


cdef inline int next_unlike(
    const uint64_t* mask, int start, int stop, uint64_t skipped
) noexcept nogil:
    cdef uint64_t found
    while start < stop:
        found = (mask[start >> 6] ^ skipped) >> (start & 63)
        if found:
            return min(start + lowest_bit(found), stop)
        start = (start | 63) + 1
    return stop


cdef inline int next_set(const uint64_t* mask, int start, int stop) noexcept nogil:
    """The first set bit of the range, or `stop`."""
    return next_unlike(mask, start, stop, 0)


cdef inline int next_clear(const uint64_t* mask, int start, int stop) noexcept nogil:
    """The first clear bit of the range, or `stop`."""
    return next_unlike(mask, start, stop, ~<uint64_t>0)


cdef inline int last_unlike(
    const uint64_t* mask, int start, int stop, uint64_t skipped
) noexcept nogil:
    cdef uint64_t found
    cdef int i = stop - 1
    while i >= start:
        found = (mask[i >> 6] ^ skipped) << (63 - (i & 63))
        if found:
            return i - leading_zeros(found)
        i = (i & ~63) - 1
    return i


cdef inline int last_set(const uint64_t* mask, int start, int stop) noexcept nogil:
    """The last set bit of the range, or something below `start`."""
    return last_unlike(mask, start, stop, 0)


cdef inline int last_clear(const uint64_t* mask, int start, int stop) noexcept nogil:
    """The last clear bit of the range, or something below `start`."""
    return last_unlike(mask, start, stop, ~<uint64_t>0)
