# Vector lanes for lines in colour of up to 62 cells.

from libc.stdint cimport uint64_t

from fastnono._kernel.vectors cimport Lanes64, spread64 as spread, top_bits64 as top_bits

ctypedef Lanes64 Word
ctypedef uint64_t Lane

cdef enum:
    BITS = 64
    DOUBLINGS = 6
    COLORED = 1

include "lanes.pxi"
