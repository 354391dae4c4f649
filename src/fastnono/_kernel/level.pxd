# The kernels that use vector lanes, as one CPU level builds them. offer.pxd fills this in.

from fastnono._kernel.batch cimport SolveShortLines
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.grid.interface cimport GridKernels
from fastnono._kernel.job cimport Job
from fastnono._kernel.listing.flow cimport ClearFlow
from fastnono._kernel.listing.tails cimport Lister


cdef struct Level:
    Kernels kernels
    GridKernels grids
    size_t (*fill_rows)(Job* job, Lister* lister, char* rows, size_t room) noexcept nogil
    ClearFlow flow_across_clear
    SolveShortLines solve_short_lines
