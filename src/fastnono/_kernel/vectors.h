/* Vector types as wide as the build's CPU level allows, and the few operations on them that
 * Cython cannot express. Arithmetic operators work lane by lane. */
#pragma once
#include <stdint.h>
#ifdef __SSE2__
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define FN_VECTOR_BYTES 64
#elif defined(__AVX2__)
#define FN_VECTOR_BYTES 32
#else
#define FN_VECTOR_BYTES 16
#endif

/* Whether each lane can shift by its own count in one instruction. */
#if defined(__AVX2__) || defined(__aarch64__)
#define FN_LANE_SHIFTS 1
#else
#define FN_LANE_SHIFTS 0
#endif

#define FN_VECTOR(bytes, unit) __attribute__((vector_size(bytes), aligned(unit), may_alias))
typedef uint32_t fn_lanes32 FN_VECTOR(FN_VECTOR_BYTES, 4);
typedef uint64_t fn_lanes64 FN_VECTOR(FN_VECTOR_BYTES, 8);
typedef float fn_floats FN_VECTOR(FN_VECTOR_BYTES, 4);

#define fn_spread32(x) ((fn_lanes32){0} + (uint32_t)(x))
#define fn_spread64(x) ((fn_lanes64){0} + (uint64_t)(x))
#define fn_spread_float(x) ((fn_floats){0} + (float)(x))

/* Bit i of the result is the top bit of lane i. */
#if defined(__AVX512F__)
#define fn_top_bits32(v) _mm512_movepi32_mask((__m512i)(v))
#define fn_top_bits64(v) _mm512_movepi64_mask((__m512i)(v))
#elif defined(__AVX2__)
#define fn_top_bits32(v) _mm256_movemask_ps((__m256)(v))
#define fn_top_bits64(v) _mm256_movemask_pd((__m256d)(v))
#else
static inline unsigned fn_top_bits32(fn_lanes32 v) {
    return v[0] >> 31 | v[1] >> 31 << 1 | v[2] >> 31 << 2 | v[3] >> 31 << 3;
}
static inline unsigned fn_top_bits64(fn_lanes64 v) { return v[0] >> 63 | v[1] >> 63 << 1; }
#endif

/* Zeroes lane i unless bit i of `bits` is set. */
static inline fn_floats fn_keep_lanes(fn_floats v, uint32_t bits) {
#ifdef __AVX512F__
    return (fn_floats)_mm512_maskz_mov_ps(bits, (__m512)v);
#else
    static const uint32_t own[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (fn_floats)((fn_lanes32)v & (fn_lanes32)((*(const fn_lanes32 *)own & bits) != 0));
#endif
}

/* Transposes four rows of four floats. */
typedef float fn_four_floats FN_VECTOR(16, 4);
static inline void fn_transpose_four(const float *from, int from_stride, float *to, int to_stride) {
    fn_four_floats row[4];
    for (int i = 0; i < 4; i++) row[i] = *(const fn_four_floats *)(from + i * from_stride);
#ifdef __SSE2__
    _MM_TRANSPOSE4_PS(row[0], row[1], row[2], row[3]);
    for (int i = 0; i < 4; i++) *(fn_four_floats *)(to + i * to_stride) = row[i];
#else
    for (int i = 0; i < 16; i++) to[i / 4 * to_stride + i % 4] = row[i % 4][i / 4];
#endif
}

/* Writes count <= 32 sizes as bytes padded to 32 with 0, and a bit for each that is not 0.
 * Returns the OR of the sizes; unless that is below 128, the rest is meaningless. */
static inline uint64_t fn_narrow_sizes(const uint64_t *sizes, int count, uint8_t *narrow,
                                       uint32_t *nonzero) {
    uint64_t all = 0;
    uint32_t found = 0;
    int i = 0;
    __builtin_memset(narrow, 0, 32);
#if defined(__AVX512F__)
    __m512i some = _mm512_setzero_si512();
    for (; i < count; i += 8) {
        __m512i eight = _mm512_maskz_loadu_epi64(_bzhi_u32(255, count - i), sizes + i);
        _mm_storel_epi64((__m128i *)(narrow + i), _mm512_cvtepi64_epi8(eight));
        found |= (uint32_t)_mm512_test_epi64_mask(eight, eight) << i;
        some |= eight;
    }
    all = _mm512_reduce_or_epi64(some);
#elif defined(__AVX2__)
    __m256i some = _mm256_setzero_si256(), even = _mm256_set_epi32(0, 0, 0, 0, 6, 4, 2, 0);
    for (; count >= 4 && i < count; i += 4) {
        int at = i + 4 > count ? count - 4 : i; /* the last load overlaps the one before */
        __m256i four = _mm256_loadu_si256((const __m256i *)(sizes + at));
        __m128i low = _mm256_castsi256_si128(_mm256_permutevar8x32_epi32(four, even));
        int bytes = _mm_cvtsi128_si32(_mm_shuffle_epi8(low, _mm_cvtsi32_si128(0x0c080400)));
        __builtin_memcpy(narrow + at, &bytes, 4);
        found |= (uint32_t)_mm256_movemask_pd((__m256d)-(fn_lanes64)four) << at;
        some |= four;
    }
    all = some[0] | some[1] | some[2] | some[3];
#endif
    for (; i < count; i++) {
        narrow[i] = sizes[i];
        found |= (uint32_t)(sizes[i] != 0) << i;
        all |= sizes[i];
    }
    *nonzero = found;
    return all;
}

/* Makes subnormal floats count as zero, since they are slow on many processors. Returns the mode
 * to restore. */
#if defined(__SSE2__)
#define fn_restore_floats(mode) _mm_setcsr(mode)
static inline uint64_t fn_flush_subnormals(void) {
    uint64_t mode = _mm_getcsr();
    _mm_setcsr(mode | 0x8040);
    return mode;
}
#else
#define fn_restore_floats(mode) (void)(mode)
#define fn_flush_subnormals() 0
#endif

/* Lane i is bit i of `bits`: as 0 or 1, and as 0 or all ones. */
static inline fn_lanes64 fn_bit_lanes64(uint64_t bits) {
    static const uint64_t own[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return fn_spread64(bits) >> *(const fn_lanes64 *)own & 1;
}
static inline fn_lanes32 fn_flag_lanes32(uint32_t bits) {
    static const uint32_t own[16] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return (fn_lanes32)((*(const fn_lanes32 *)own & bits) != 0);
}

/* In each lane, the 64 bits from bit 0 <= i < 64 of `low` on, going on into `high`. */
static inline fn_lanes64 fn_join_lanes(fn_lanes64 low, fn_lanes64 high, int i) {
#if defined(__AVX2__) && !defined(__AVX512F__) /* where a shift by 64 gives 0 */
    return (fn_lanes64)(_mm256_srlv_epi64((__m256i)low, _mm256_set1_epi64x(i)) |
                        _mm256_sllv_epi64((__m256i)high, _mm256_set1_epi64x(64 - i)));
#else
    return low >> i | high << 1 << (63 - i);
#endif
}

/* Zeroes each lane of v whose lane in `masks` lacks bit i. */
#if defined(__AVX512F__)
#define fn_keep_by_bit(v, masks, i) \
    (fn_lanes64)_mm512_maskz_mov_epi64(_mm512_test_epi64_mask((__m512i)(masks), (__m512i)fn_spread64(1ULL << (i))), (__m512i)(v))
#elif defined(__AVX2__)
static inline __m256d fn_hidden_zero(void) { /* gcc spends two instructions on a blend with plain 0 */
    __m256d zero = {0};
    __asm__("" : "+x"(zero));
    return zero;
}
#define fn_keep_by_bit(v, masks, i) \
    (fn_lanes64)_mm256_blendv_pd(fn_hidden_zero(), (__m256d)(v), (__m256d)_mm256_sllv_epi64((__m256i)(masks), _mm256_set1_epi64x(63 - (i))))
#else
#define fn_keep_by_bit(v, masks, i) ((v) & -((masks) >> (i) & 1))
#endif
