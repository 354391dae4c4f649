# The kernels that use vector lanes, as one CPU level builds them. offer.pxd fills this in.

from fastnono._kernel.batch cimport SolveShortLines
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.grid.interface cimport GridKernels
from fastnono._kernel.job cimport Job
from fastnono._kernel.listing.flow cimport ClearFlow
from fastnono._kernel.listing.tails cimport Lister

ctypedef size_t (*FillRows)(Job* job, Lister* lister, char* rows, size_t room) noexcept nogil


cdef struct Level:
    Kernels kernels
    GridKernels grids
    FillRows fill_rows
    FillRows fill_expanded
    ClearFlow flow_across_clear
    SolveShortLines solve_short_lines
