"""The kernels in vector lanes. compiling.py renames `fn_offer` for each CPU level."""

from fastnono._kernel.level cimport Level
from fastnono._kernel.offer cimport offer_kernels


cdef public void fn_offer(void* table) noexcept nogil:
    """Hands out only the kernels that the C interface calls. The compiler drops the rest."""
    cdef Level* level = <Level*>table
    cdef Level every
    offer_kernels(&every)
    level.kernels = every.kernels
    level.grids.deduce = every.grids.deduce
    level.grids.store = every.grids.store
    level.grids.find_solutions = every.grids.find_solutions
    level.grids.close = every.grids.close
