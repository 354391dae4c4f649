/* Makes a build for AVX2 compile the AVX-512 code, on SIMDe's portable intrinsics. */
#include <immintrin.h>
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define __AVX512F__ 1
#define __AVX512BW__ 1
#define fn_mask8(address) (*(const unsigned char *)(address))
#define fn_mask16(address) ({ unsigned short m_; __builtin_memcpy(&m_, (address), 2); m_; })

/* Debian's SIMDe lacks these. They follow Intel's Intrinsics Guide. */
#undef _mm512_alignr_epi32
#undef _mm512_alignr_epi64
#undef _mm512_cvtepi64_epi8
#undef _mm512_reduce_or_epi64
#undef _mm512_maskz_loadu_epi8
#undef _mm512_maskz_loadu_epi64
#undef _mm512_mask_storeu_epi8
#define emulated_alignr(high, low, bytes) ({ \
    __m512i both_[2] = {(low), (high)}, result_; \
    __builtin_memcpy(&result_, (char *)both_ + (bytes), 64); result_; })
#define _mm512_alignr_epi32(high, low, count) emulated_alignr(high, low, 4 * (count))
#define _mm512_alignr_epi64(high, low, count) emulated_alignr(high, low, 8 * (count))
#define _mm512_cvtepi64_epi8(v) ({ \
    __m512i v_ = (v); __v16qi bytes_ = {0}; \
    for (int i_ = 0; i_ < 8; i_++) bytes_[i_] = v_[i_]; \
    (__m128i)bytes_; })
#define _mm512_reduce_or_epi64(v) ({ \
    __m512i v_ = (v); v_[0] | v_[1] | v_[2] | v_[3] | v_[4] | v_[5] | v_[6] | v_[7]; })
#define emulated_copy(type, mask, to, from) \
    for (int i_ = 0; i_ < 64 / (int)sizeof(type); i_++) \
        if ((unsigned long long)(mask) >> i_ & 1) \
            __builtin_memcpy((type *)(to) + i_, (const type *)(from) + i_, sizeof(type))
#define emulated_load(type, mask, from) ({ __m512i v_ = {0}; emulated_copy(type, mask, &v_, from); v_; })
#define _mm512_maskz_loadu_epi8(mask, from) emulated_load(char, mask, from)
#define _mm512_maskz_loadu_epi64(mask, from) emulated_load(long long, mask, from)
#define _mm512_mask_storeu_epi8(to, mask, v) ({ __m512i v_ = (v); emulated_copy(char, mask, to, &v_); })
