# The one-word line solver for up to 126 cells.

from fastnono._kernel.bits cimport uint128_t

ctypedef uint128_t Word

cdef enum:
    BITS = 128
    DOUBLINGS = 7
    MAX_CELLS = 126

include "word.pxi"
