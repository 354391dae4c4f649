"""The kernels in vector lanes. compiling.py renames `fn_offer` for each CPU level."""

from fastnono._kernel.level cimport Level
from fastnono._kernel.offer cimport offer_kernels


cdef public void fn_offer(void* level) noexcept nogil:
    offer_kernels(<Level*>level)
