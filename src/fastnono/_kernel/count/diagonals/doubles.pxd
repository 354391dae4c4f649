# Doubles, held as their bits.

from libc.stdint cimport uint64_t

from fastnono._kernel.vectors cimport (
    Lanes64, add_doubles as add, add_kept_doubles as add_kept, keep64 as keep, spread64 as spread,
    turn64 as turn
)

ctypedef Lanes64 Word
ctypedef uint64_t Lane

cdef enum:
    TRACES = 1

include "steps.pxi"
