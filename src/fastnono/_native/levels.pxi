# Picks the CPU level whose build of the vector code is used.

from cpython.pycapsule cimport PyCapsule_GetPointer

from fastnono._kernel.level cimport Level


cdef extern from "processor.h":
    int best_level "fn_best_level"()

cdef const Level* level


def supported_levels():
    """Those that this processor runs and that were built, from the plainest to the fastest."""
    return ("portable", "avx2", "avx512")[:1 + best_level()]


def use_level(str name):
    """Of a supported level. Tests call it again, to try them all."""
    global level
    build = __import__(f"fastnono._native.{name}", fromlist=["KERNELS"])
    level = <const Level*>PyCapsule_GetPointer(build.KERNELS, "level")


LEVEL = os.environ.get("FASTNONO_CPU", "").strip().lower() or supported_levels()[-1]
if LEVEL not in supported_levels():
    raise InvalidInput(
        f"FASTNONO_CPU is {LEVEL!r}, but this processor runs: {', '.join(supported_levels())}"
    )
use_level(LEVEL)
