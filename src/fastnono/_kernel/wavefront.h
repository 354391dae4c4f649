/* The vector operations of count/wavefront.pxd and count/carry_save.pxd. */
#pragma once
#include "vectors.h"

/* a + b in each lane, modulo m: of up to 2**31, up to 2**63, or any size; then modulo 2**64, and
 * as doubles, neither of which reads m. */
static inline fn_lanes32 fn_add_mod31(fn_lanes32 a, fn_lanes32 b, fn_lanes32 m) {
    fn_lanes32 sum = a + b, less = sum - m;
#if defined(__AVX512F__)
    return (fn_lanes32)_mm512_min_epu32((__m512i)sum, (__m512i)less);
#elif defined(__AVX2__)
    return (fn_lanes32)_mm256_min_epu32((__m256i)sum, (__m256i)less);
#else
    return less + (m & -(less >> 31));
#endif
}
static inline fn_lanes64 fn_add_mod63(fn_lanes64 a, fn_lanes64 b, fn_lanes64 m) {
    fn_lanes64 sum = a + b, less = sum - m;
#if defined(__AVX512F__)
    return (fn_lanes64)_mm512_min_epu64((__m512i)sum, (__m512i)less);
#elif defined(__AVX2__)
    fn_lanes64 reduced = (fn_lanes64)_mm256_blendv_pd((__m256d)less, (__m256d)sum, (__m256d)less);
    __asm__("" : "+x"(reduced)); /* or gcc keeps a second copy as doubles, and runs out of registers */
    return reduced;
#else
    return less + (m & -(less >> 63));
#endif
}
static inline fn_lanes64 fn_add_mod64(fn_lanes64 a, fn_lanes64 b, fn_lanes64 m) {
    fn_lanes64 room = m - b;
    return a - room + (m & (fn_lanes64)(a < room));
}
typedef double fn_doubles FN_VECTOR(FN_VECTOR_BYTES, 8);
#define fn_add_words(a, b, m) ((void)(m), (a) + (b))
#define fn_add_doubles(a, b, m) ((void)(m), (a) + (b))

typedef uint16_t __attribute__((may_alias)) fn_aliased16;

/* fn_keep zeroes each lane whose bit in *mask is clear: AVX-512 loads that into a mask register,
 * and the others look it up in `table`. fn_add_kept adds such a vector. fn_add_flagged is a + b
 * where *flag is all ones, and 0 where it is 0. */
#ifdef __AVX512F__
#define FN_MASK_REGISTERS 1
#ifndef fn_mask8 /* gcc would load a mask by way of a general register */
#define fn_load_mask(type, stored, address) \
    ({ type mask_ = *(const stored *)(address); __asm__("" : "+k"(mask_)); mask_; })
#define fn_mask8(address) fn_load_mask(__mmask8, uint8_t, address)
#define fn_mask16(address) fn_load_mask(__mmask16, fn_aliased16, address)
#endif
#define fn_keep32(v, mask, table) \
    ((void)(table), (fn_lanes32)_mm512_maskz_mov_epi32(fn_mask16(mask), (__m512i)(v)))
#define fn_keep64(v, mask, table) ((void)(table), (fn_lanes64)_mm512_maskz_mov_epi64(fn_mask8(mask), (__m512i)(v)))
#define fn_add_kept32(a, b, mask, table) \
    ((void)(table), (fn_lanes32)_mm512_mask_add_epi32((__m512i)(a), fn_mask16(mask), (__m512i)(a), (__m512i)(b)))
#define fn_add_kept_words(a, b, mask, table, m) \
    (fn_lanes64)_mm512_mask_add_epi64((__m512i)(a), fn_mask8(mask), (__m512i)(a), (__m512i)(b))
#define fn_add_kept_doubles(a, b, mask, table, m) \
    (fn_doubles)_mm512_mask_add_pd((__m512d)(a), fn_mask8(mask), (__m512d)(a), (__m512d)(b))
#define fn_add_flagged(a, b, flag) (fn_lanes64)_mm512_maskz_add_epi64(fn_mask8(flag), (__m512i)(a), (__m512i)(b))
#else
#define FN_MASK_REGISTERS 0
#define fn_look_up(mask, table) (*(const fn_lanes64 *)((const char *)(table) + *(const fn_aliased16 *)(mask)))
#define fn_keep32(v, mask, table) ((v) & (fn_lanes32)fn_look_up(mask, table))
#define fn_keep64(v, mask, table) ((v) & fn_look_up(mask, table))
#define fn_add_kept32(a, b, mask, table) ((a) + fn_keep32(b, mask, table))
#define fn_add_kept_words(a, b, mask, table, m) ((a) + fn_keep64(b, mask, table))
#define fn_add_kept_doubles(a, b, mask, table, m) ((a) + fn_keep_doubles(b, mask, table))
#define fn_add_flagged(a, b, flag) (((a) + (b)) & (fn_lanes64)fn_spread32(*(flag)))
#endif
#define fn_keep_doubles(v, mask, table) (fn_doubles)fn_keep64((fn_lanes64)(v), mask, table)
#define fn_spread_doubles(x) ((void)(x), (fn_doubles){0})
#define fn_turn_doubles(v, in, out) (fn_doubles)fn_turn64((fn_lanes64)(v), in, out)
#define fn_add_kept_mod31(a, b, mask, table, m) fn_add_mod31(fn_add_kept32(a, b, mask, table), fn_spread32(0), m)
#define fn_add_kept_mod63(a, b, mask, table, m) fn_add_mod63(fn_add_kept_words(a, b, mask, table, m), fn_spread64(0), m)
#define fn_add_kept_mod64(a, b, mask, table, m) fn_add_mod64(a, fn_keep64(b, mask, table), m)

/* Moves each lane one up. The last goes to *out, and *in becomes the first. */
static inline fn_lanes32 fn_turn32(fn_lanes32 v, const uint64_t *in, uint64_t *out) {
#if defined(__AVX512F__)
    fn_lanes32 turned = (fn_lanes32)_mm512_alignr_epi32((__m512i)v, (__m512i)v, 15);
    *out = turned[0];
    return (fn_lanes32)_mm512_mask_set1_epi32((__m512i)turned, 1, (int)*in);
#elif defined(__AVX2__)
    __m256i turned = _mm256_permutevar8x32_epi32((__m256i)v, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6));
    __builtin_memcpy(out, &turned, 4);
    return (fn_lanes32)_mm256_blend_epi32(turned, _mm256_set1_epi32((int)*in), 1);
#else
    *out = v[3];
    return (fn_lanes32){(uint32_t)*in, v[0], v[1], v[2]};
#endif
}
static inline fn_lanes64 fn_turn64(fn_lanes64 v, const uint64_t *in, uint64_t *out) {
#if defined(__AVX512F__)
    fn_lanes64 turned = (fn_lanes64)_mm512_alignr_epi64((__m512i)v, (__m512i)v, 7);
    *out = turned[0];
    return (fn_lanes64)_mm512_mask_set1_epi64((__m512i)turned, 1, *in);
#elif defined(__AVX2__)
    __m256i turned = _mm256_permute4x64_epi64((__m256i)v, 0x93);
    _mm_storel_epi64((__m128i *)out, _mm256_castsi256_si128(turned));
    return (fn_lanes64)_mm256_blend_epi32(turned, _mm256_set1_epi64x(*in), 3);
#else
    *out = v[1];
    return (fn_lanes64){*in, v[0]};
#endif
}
