# Moduli up to 2**31, in twice as many lanes.

from libc.stdint cimport uint32_t

from fastnono._base.thresholds cimport STRIP_REGISTERS
from fastnono._kernel.vectors cimport (
    Lanes32, add_mod31 as add, add_kept_mod31 as add_kept, keep32 as keep, spread32 as spread,
    turn32 as turn
)

ctypedef Lanes32 Word
ctypedef uint32_t Lane

cdef enum:
    TRACES = 0

include "steps.pxi"
