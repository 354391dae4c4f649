# Doubles, held as their bits.

from fastnono._kernel.vectors cimport (
    Lanes64, add_doubles as add, gate64 as gate, spread64 as spread
)

ctypedef Lanes64 Word

include "tile.pxi"
