# Any modulus.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport STRIP_REGISTERS
from fastnono._kernel.vectors cimport (
    Lanes64, add_mod64 as add, add_kept_mod64 as add_kept, keep64 as keep, spread64 as spread,
    turn64 as turn
)

ctypedef Lanes64 Word
ctypedef uint64_t Lane

cdef enum:
    TRACES = 0

include "steps.pxi"
