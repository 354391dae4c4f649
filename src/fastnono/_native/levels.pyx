"""Picks the CPU level whose builds of the vector code are used."""

import os
from importlib import import_module

from cpython.pycapsule cimport PyCapsule_GetPointer

from fastnono._base.errors import InvalidInput


cdef extern from *:
    """
    #ifdef __x86_64__
    #include <cpuid.h>
    #define fn_has(feature) __builtin_cpu_supports(#feature)
    static int fn_has_lzcnt(void) {
        unsigned a, b, c, d;
        return __get_cpuid(0x80000001, &a, &b, &c, &d) && (c & bit_LZCNT);
    }
    #else
    #define fn_has(feature) 0
    #define fn_has_lzcnt() 0
    #endif
    """
    const bint FN_RUNS_AVX2     # setup.py defines these, from the features that it builds for
    const bint FN_RUNS_AVX512


def supported_levels():
    """From the plainest to the fastest."""
    return ("portable", "avx2", "avx512")[:1 + FN_RUNS_AVX2 + FN_RUNS_AVX512]


def use_lanes(str level):
    """Of a supported level. Tests call it again, to try them all."""
    global lanes, fill_rows
    build = import_module(f"fastnono._native.lanes.{level}")
    lanes = <const Lanes*>PyCapsule_GetPointer(build.LANES, "lanes")
    fill_rows = <FillRows>PyCapsule_GetPointer(build.FILL_ROWS, "fill_rows")


LEVEL = os.environ.get("FASTNONO_CPU", "").strip().lower() or supported_levels()[-1]
if LEVEL not in supported_levels():
    raise InvalidInput(
        f"FASTNONO_CPU is {LEVEL!r}, but this processor runs: {', '.join(supported_levels())}"
    )
use_lanes(LEVEL)
