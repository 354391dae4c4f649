# The kernels that use vector lanes, as one CPU level builds them. offer.pxd fills this in.

from fastnono._kernel.batch cimport SolveShortLines
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.grid.interface cimport GridKernels
from fastnono._kernel.listing.forms cimport RowForm
from fastnono._kernel.listing.tails cimport Tails
from fastnono._kernel.solve.pieces cimport Piece


cdef struct Level:
    Kernels kernels
    GridKernels grids
    size_t (*fill_rows)(Tails*, const Piece*, int*, RowForm, char*, size_t) noexcept nogil
    SolveShortLines solve_short_lines
