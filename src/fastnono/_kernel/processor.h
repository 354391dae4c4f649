/* Finds the best CPU level that the processor runs: 0 portable, 1 AVX2, 2 AVX-512.
 * building/flags.py compiles those two for the features that are tested here.
 *
 * It asks CPUID itself, since __builtin_cpu_supports is always false under zig. The bits are those
 * of Intel's Software Developer's Manual, volume 1, 14.3 and 15.2. */
#pragma once

#ifdef __x86_64__
#include <cpuid.h>

#define fn_has_all(found, wanted) (((found) & (wanted)) == (wanted))

static int fn_best_level(void) {
    unsigned a, b, c, d, saved; /* `saved` has a bit for each kind of register that the system saves */
    if (!__get_cpuid(1, &a, &b, &c, &d) || !fn_has_all(c, bit_OSXSAVE | bit_AVX | bit_POPCNT)) return 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!__get_cpuid(0x80000001, &a, &b, &c, &d) || !fn_has_all(c, bit_LZCNT)) return 0;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !fn_has_all(saved, 0x06)) return 0;
    if (!fn_has_all(b, bit_AVX2 | bit_BMI | bit_BMI2)) return 0;
    return fn_has_all(saved, 0xe0) && fn_has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL) ? 2 : 1;
}
#else
#define fn_best_level() 0
#endif
