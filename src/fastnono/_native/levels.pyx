"""Picks the CPU level whose builds of the vector code are used."""

import os
from importlib import import_module

from cpython.pycapsule cimport PyCapsule_GetPointer

from fastnono._base.errors import InvalidInput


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
