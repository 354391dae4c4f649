# Vector lanes for lines in colour of up to 30 cells.

from libc.stdint cimport uint32_t

from fastnono._kernel.vectors cimport Lanes32, spread32 as spread, top_bits32 as top_bits

ctypedef Lanes32 Word
ctypedef uint32_t Lane

cdef enum:
    BITS = 32
    DOUBLINGS = 5
    COLORED = 1

include "lanes.pxi"
