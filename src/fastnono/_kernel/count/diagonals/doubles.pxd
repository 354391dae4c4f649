# Doubles, all on one scale.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport STRIP_REGISTERS
from fastnono._kernel.vectors cimport (
    Doubles, add_doubles as add, add_kept_doubles as add_kept, keep_doubles as keep, spread_doubles
    as spread, turn_doubles as turn
)

ctypedef Doubles Word
ctypedef uint64_t Lane

cdef enum:
    TRACES = 0

include "steps.pxi"
