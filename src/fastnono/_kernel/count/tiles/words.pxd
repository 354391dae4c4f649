# Modulo 2**64.

from fastnono._kernel.vectors cimport (
    Lanes64, add_words as add, gate64 as gate, spread64 as spread
)

ctypedef Lanes64 Word

include "tile.pxi"
