/* The vector operations of count/hop_matrix.pxd and count/hop_lanes.pxd. */
#pragma once
#include "vectors.h"

/* Each lane of these holds one of a vector's 32-bit digits in its low half, and anything in its
 * high half. The last is for the first of two vectors: below AVX-512 those share a cache line, and
 * a load from one digit further on saves a shuffle. AVX-512 shuffles for nothing as it loads, but
 * without `volatile` gcc would load once for both. */
#if defined(__AVX512F__)
#define fn_even_digits(digits) (*(const volatile fn_lanes64 *)(digits))
#define fn_odd_digits(digits) (fn_lanes64)_mm512_movehdup_ps(_mm512_loadu_ps(digits))
#define fn_odd_digits_of_first(digits) fn_odd_digits(digits)
#else
#define fn_even_digits(digits) (*(const fn_lanes64 *)(digits))
#if defined(__AVX2__)
#define fn_odd_digits(digits) (fn_lanes64)_mm256_movehdup_ps(_mm256_loadu_ps((const float *)(digits)))
#else
#define fn_odd_digits(digits) (fn_even_digits(digits) >> 32)
#endif
#define fn_odd_digits_of_first(digits) (fn_lanes64)(*(const fn_lanes32 *)((digits) + 1))
#endif

/* Puts a digit in every lane as it is loaded. gcc would take it through a plain register first. */
#if defined(__AVX2__) && !defined(__AVX512F__)
#define fn_spread_digit(digit) (fn_lanes64)_mm256_broadcast_ss((const float *)(digit))
#else
#define fn_spread_digit(digit) (fn_lanes64)fn_spread32(*(digit))
#endif

/* Hides where a pointer came from. Otherwise gcc keeps a register for each vector that is read
 * through it, and runs out of them in the innermost loop. */
static inline const uint32_t *fn_unrelated(const uint32_t *digits) {
    __asm__("" : "+r"(digits));
    return digits;
}

/* In each lane, the whole product of the low halves. */
#if defined(__AVX512F__)
#define fn_times_low(a, b) (fn_lanes64)_mm512_mul_epu32((__m512i)(a), (__m512i)(b))
#elif defined(__AVX2__)
#define fn_times_low(a, b) (fn_lanes64)_mm256_mul_epu32((__m256i)(a), (__m256i)(b))
#elif defined(__SSE2__)
#define fn_times_low(a, b) (fn_lanes64)_mm_mul_epu32((__m128i)(a), (__m128i)(b))
#elif defined(__aarch64__)
#include <arm_neon.h>
#define fn_times_low(a, b) (fn_lanes64)vmull_u32(vmovn_u64((uint64x2_t)(a)), vmovn_u64((uint64x2_t)(b)))
#else
#define fn_times_low(a, b) (((a) & 0xffffffffu) * ((b) & 0xffffffffu))
#endif

/* The low halves of one vector's lanes, with the high halves of another's. */
static inline fn_lanes32 fn_join_halves(fn_lanes64 low, fn_lanes64 high) {
#if defined(__AVX2__) && !defined(__AVX512F__)
    return (fn_lanes32)_mm256_blend_epi32((__m256i)low, (__m256i)high, 0xaa);
#else
    return (fn_lanes32)((low & 0xffffffffULL) | (high & ~0xffffffffULL));
#endif
}

/* Moves each lane one up, and takes the last of `below` as the first. */
static inline fn_lanes32 fn_lanes_up(fn_lanes32 v, fn_lanes32 below) {
#if defined(__AVX512F__)
    return (fn_lanes32)_mm512_alignr_epi32((__m512i)v, (__m512i)below, 15);
#elif defined(__AVX2__)
    return (fn_lanes32)_mm256_alignr_epi8((__m256i)v, _mm256_permute2x128_si256((__m256i)below, (__m256i)v, 0x21), 12);
#else
    return (fn_lanes32){below[3], v[0], v[1], v[2]};
#endif
}

/* In each lane, at least 25 bits of a mask, from the lane's own start on. */
static inline fn_lanes32 fn_windows_at(const uint64_t *mask, fn_lanes32 starts) {
#if defined(__AVX512F__)
    return (fn_lanes32)_mm512_i32gather_epi32((__m512i)(starts >> 3), mask, 1) >> (starts & 7);
#elif defined(__AVX2__)
    return (fn_lanes32)_mm256_i32gather_epi32((const int *)mask, (__m256i)(starts >> 3), 1) >> (starts & 7);
#else
    uint32_t found[4];
    for (int i = 0; i < 4; i++) {
        __builtin_memcpy(found + i, (const char *)mask + (starts[i] >> 3), 4);
        found[i] >>= starts[i] & 7;
    }
    return (fn_lanes32){found[0], found[1], found[2], found[3]};
#endif
}

/* Zeroes each lane of v whose lane in `masks` lacks the one bit that `bit` has. */
#if defined(__AVX512F__)
#define fn_keep_if_set(v, masks, bit) \
    (fn_lanes32)_mm512_maskz_mov_epi32(_mm512_test_epi32_mask((__m512i)(masks), (__m512i)(bit)), (__m512i)(v))
#else
#define fn_keep_if_set(v, masks, bit) ((v) & (fn_lanes32)(((masks) & (bit)) == (bit)))
#endif

/* These three are for lanes below 2**31. A flag is all ones where a < b, and else 0. */
typedef int32_t fn_signed32 FN_VECTOR(FN_VECTOR_BYTES, 4);
#define fn_flag_below(a, b) (fn_lanes32)((fn_signed32)(a) < (fn_signed32)(b))
static inline fn_lanes32 fn_lesser(fn_lanes32 a, fn_lanes32 b) {
#if defined(__AVX512F__)
    return (fn_lanes32)_mm512_min_epu32((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
    return (fn_lanes32)_mm256_min_epu32((__m256i)a, (__m256i)b);
#else
    return b ^ ((a ^ b) & fn_flag_below(a, b));
#endif
}
static inline uint32_t fn_least_lane(fn_lanes32 v) {
#if defined(__AVX512F__)
    return _mm512_reduce_min_epu32((__m512i)v);
#else
    uint32_t least = v[0];
    for (int i = 1; i < FN_VECTOR_BYTES / 4; i++) least = v[i] < least ? v[i] : least;
    return least;
#endif
}

static inline int fn_has_any_bit(fn_lanes32 v) {
#if defined(__AVX512F__)
    return _mm512_test_epi32_mask((__m512i)v, (__m512i)v) != 0;
#elif defined(__AVX2__)
    return !_mm256_testz_si256((__m256i)v, (__m256i)v);
#else
    return (((fn_lanes64)v)[0] | ((fn_lanes64)v)[1]) != 0;
#endif
}
