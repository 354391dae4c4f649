# Vector lanes for batches of one-colour lines of up to 126 cells.

cdef enum:
    WORDS = 2
    MAX_CELLS = 126

include "long_lanes.pxi"
