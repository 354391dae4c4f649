/* The few scalar and byte operations that Cython cannot express. */
#pragma once
#include <stdint.h>
#include <string.h>
#ifdef __SSE2__
#include <immintrin.h>
#endif

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || !defined(__SIZEOF_INT128__)
#error "fastnono needs a 64-bit little-endian processor, and gcc or clang"
#endif

/* States what a kernel takes for granted. Only the sanitizer build checks it. */
#ifdef FN_CHECKED
#undef NDEBUG
#include <assert.h>
#define fn_assume(condition) assert(condition)
#define FN_IS_CHECKED 1
#else
#define fn_assume(condition) (void)sizeof(condition)
#define FN_IS_CHECKED 0
#endif

typedef unsigned __int128 fn_uint128;

#define fn_fetch_add(number, added) __atomic_fetch_add(number, added, __ATOMIC_SEQ_CST)
static inline void fn_lower_to(int64_t *number, int64_t bound) {
    int64_t seen = __atomic_load_n(number, __ATOMIC_SEQ_CST);
    while (bound < seen && !__atomic_compare_exchange_n(number, &seen, bound, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {}
}

/* Bit i is set where cells[i] == value, for i < count <= 64. Reads nothing past count. */
static inline uint64_t fn_cells_equal(const int8_t *cells, int count, int8_t value) {
#ifdef __AVX512BW__
    __mmask64 inside = _bzhi_u64(~0ULL, count);
    return _mm512_mask_cmpeq_epi8_mask(inside, _mm512_maskz_loadu_epi8(inside, cells),
                                       _mm512_set1_epi8(value));
#else
    uint64_t found = 0;
    int i = 0;
#ifdef __AVX2__
    if (count > 32) { /* the two halves overlap */
        __m256i wanted = _mm256_set1_epi8(value);
        __m256i low = _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)cells), wanted);
        __m256i high = _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)(cells + count - 32)), wanted);
        return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << (count - 32);
    }
    if (count >= 16) { /* and so do these */
        __m256i both = _mm256_loadu2_m128i((const __m128i *)(cells + count - 16), (const __m128i *)cells);
        found = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(both, _mm256_set1_epi8(value)));
        return (found & 0xffff) | found >> 16 << (count - 16);
    }
#endif
#ifdef __SSE2__
    for (; count >= 16 && i < count; i += 16) {
        int at = i + 16 > count ? count - 16 : i; /* the last load overlaps the one before */
        __m128i some = _mm_loadu_si128((const __m128i *)(cells + at));
        found |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(some, _mm_set1_epi8(value))) << at;
    }
#endif
    for (; i < count; i++) found |= (uint64_t)(cells[i] == value) << i;
    return found;
#endif
}

/* Byte i of the result is bit i of the low byte of `bits`. For 0b101, lowest byte first:
 *   copied to each byte      05 05 05 05 ...
 *   byte i keeps bit i       01 00 04 00 ...
 *   plus 7f, so that any     80 7f 83 7f ...
 *   bit reaches the top      01 00 01 00 ... */
static inline uint64_t fn_bits_to_bytes(uint64_t bits) {
    uint64_t picked = (bits & 255) * 0x0101010101010101ULL & 0x8040201008040201ULL;
    return (picked + 0x7f7f7f7f7f7f7f7fULL) >> 7 & 0x0101010101010101ULL;
}

#ifdef __AVX2__
/* Byte i of the result is -1 where bit i of `bits` is set, else 0. */
static inline __m128i fn_bits_to_flags(uint16_t bits) {
    __m128i own = _mm_set1_epi64x(0x8040201008040201ULL);
    __m128i halves = _mm_shuffle_epi8(_mm_cvtsi32_si128(bits), _mm_set_epi64x(0x0101010101010101LL, 0));
    return _mm_cmpeq_epi8(_mm_and_si128(halves, own), own);
}
static inline __m256i fn_bits_to_wide_flags(uint32_t bits) {
    __m256i own = _mm256_set1_epi64x(0x8040201008040201ULL);
    __m256i byte = _mm256_set_epi64x(0x0303030303030303LL, 0x0202020202020202LL, 0x0101010101010101LL, 0);
    return _mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi32(bits), byte), own), own);
}
#endif

/* Writes count <= 64 cells: -1 under `unknown`, else 1 under `filled`, else 0. */
static inline void fn_expand_cells(int8_t *cells, int count, uint64_t unknown, uint64_t filled) {
#ifdef __AVX512BW__
    __m512i all = _mm512_mask_set1_epi8(_mm512_maskz_set1_epi8(filled, 1), unknown, -1);
    _mm512_mask_storeu_epi8(cells, _bzhi_u64(~0ULL, count), all);
#else
    int i = 0;
#ifdef __AVX2__
    for (; count >= 32 && i < count; i += 32) {
        int at = i + 32 > count ? count - 32 : i;
        __m256i some = _mm256_and_si256(fn_bits_to_wide_flags(filled >> at), _mm256_set1_epi8(1));
        _mm256_storeu_si256((__m256i *)(cells + at), _mm256_or_si256(some, fn_bits_to_wide_flags(unknown >> at)));
    }
    for (; count >= 16 && i < count; i += 16) {
        int at = i + 16 > count ? count - 16 : i;
        __m128i some = _mm_and_si128(fn_bits_to_flags(filled >> at), _mm_set1_epi8(1));
        _mm_storeu_si128((__m128i *)(cells + at), _mm_or_si128(some, fn_bits_to_flags(unknown >> at)));
    }
#endif
    for (; count >= 8 && i < count; i += 8) {
        int at = i + 8 > count ? count - 8 : i;
        uint64_t some = fn_bits_to_bytes(filled >> at) | fn_bits_to_bytes(unknown >> at) * 255;
        memcpy(cells + at, &some, 8);
    }
    for (; i < count; i++) cells[i] = unknown >> i & 1 ? -1 : (int8_t)(filled >> i & 1);
#endif
}

/* *sum = a + b + carry; returns the carry out. */
static inline unsigned char fn_add_carry(unsigned char carry, uint64_t a, uint64_t b, uint64_t *sum) {
#ifdef __x86_64__
    typedef unsigned long long __attribute__((may_alias)) word;
    return _addcarry_u64(carry, a, b, (word *)sum);
#else
    fn_uint128 total = (fn_uint128)a + b + carry;
    *sum = (uint64_t)total;
    return (unsigned char)(total >> 64);
#endif
}

/* Writes 64 cells, each the bit of the mask that stands for it. */
static inline void fn_expand_mask(int8_t *cells, uint64_t mask) {
#ifdef __AVX512BW__
    _mm512_storeu_si512(cells, _mm512_maskz_set1_epi8(mask, 1));
#elif defined(__AVX2__)
    __m256i all = _mm256_set1_epi64x(mask), own = _mm256_set1_epi64x(0x8040201008040201ULL);
    __m256i byte = _mm256_set_epi64x(0x0303030303030303LL, 0x0202020202020202LL, 0x0101010101010101LL, 0);
    for (int i = 0; i < 64; i += 32, byte = _mm256_add_epi8(byte, _mm256_set1_epi8(4))) {
        __m256i bits = _mm256_and_si256(_mm256_shuffle_epi8(all, byte), own);
        _mm256_storeu_si256((__m256i *)(cells + i), _mm256_min_epu8(bits, _mm256_set1_epi8(1)));
    }
#else
    fn_expand_cells(cells, 64, 0, mask);
#endif
}
