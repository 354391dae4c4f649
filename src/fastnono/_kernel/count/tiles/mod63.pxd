# Moduli up to 2**63.

from fastnono._kernel.vectors cimport (
    Lanes64, add_mod63 as add, gate64 as gate, spread64 as spread
)

ctypedef Lanes64 Word

include "tile.pxi"
