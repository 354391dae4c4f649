"""What the processor can run."""

cdef extern from *:
    """
    #ifdef __x86_64__
    #define fn_has(feature) __builtin_cpu_supports(feature)
    #else
    #define fn_has(feature) 0
    #endif
    #define fn_has_avx2 (fn_has("avx2") && fn_has("bmi") && fn_has("bmi2") && fn_has("popcnt"))
    #define fn_has_avx512 \
        (fn_has("avx512f") && fn_has("avx512bw") && fn_has("avx512dq") && fn_has("avx512vl"))
    """
    const bint fn_has_avx2
    const bint fn_has_avx512


def supported_levels():
    """From the plainest to the fastest."""
    return ("portable", "avx2", "avx512")[:1 + fn_has_avx2 + (fn_has_avx2 and fn_has_avx512)]
