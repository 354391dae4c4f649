# Moduli up to 2**31, in twice as many lanes.

from fastnono._kernel.vectors cimport (
    Lanes32, add_mod31 as add, gate32 as gate, spread32 as spread
)

ctypedef Lanes32 Word

include "tile.pxi"
