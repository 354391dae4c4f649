# Vector lanes for batches of one-colour lines of up to 254 cells.

cdef enum:
    WORDS = 4
    MAX_CELLS = 254

include "long_lanes.pxi"
