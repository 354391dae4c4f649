# Picks the CPU level whose build of the vector code is used.

import os

from cpython.pycapsule cimport PyCapsule_GetPointer

from fastnono._base.errors import InvalidInput

from fastnono._kernel.level cimport Level


cdef extern from "processor.h":
    int best_level "fn_best_level"()
    const int BUILT_LEVELS "FN_LEVELS"  # a bit for each, from setup.py

cdef const Level* level


def supported_levels():
    """The levels that this processor runs and that were built, from the plainest to the fastest."""
    names = ("portable", "avx2", "avx512")[:1 + best_level()]
    return tuple([name for rank, name in enumerate(names) if BUILT_LEVELS >> rank & 1])


def use_level(str name):
    """Makes all later calls use the kernels of a supported level. Tests try each in turn."""
    global level
    build = __import__(f"fastnono._native.{name}", fromlist=["KERNELS"])
    level = <const Level*>PyCapsule_GetPointer(build.KERNELS, "level")


if not supported_levels():
    raise ImportError("fastnono was built for one FASTNONO_LEVEL, which this processor lacks")
LEVEL = os.environ.get("FASTNONO_CPU", "").strip().lower() or supported_levels()[-1]
if LEVEL not in supported_levels():
    raise InvalidInput(
        f"FASTNONO_CPU is {LEVEL!r}, but this processor runs: {', '.join(supported_levels())}"
    )
use_level(LEVEL)
