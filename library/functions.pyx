"""The C interface, with the two names that it takes from the bindings under Python.

No statement at the top level ever runs; see no_python.h. exports.c sets the two variables.
"""

from fastnono._kernel.job cimport Job, open_job
from fastnono._kernel.level cimport Level

cdef Level level "fn_level"
cdef size_t memory_limit "fn_memory_limit"


cdef void begin(Job* job) noexcept nogil:
    open_job(job, memory_limit)


include "fastnono/_native/grids/c_interface.pxi"
