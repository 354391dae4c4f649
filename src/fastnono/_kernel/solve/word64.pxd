# The one-word line solver for up to 62 cells.

from libc.stdint cimport uint64_t

ctypedef uint64_t Word

cdef enum:
    BITS = 64
    DOUBLINGS = 6
    MAX_CELLS = 62

include "word.pxi"
