from fastnono._kernel.job cimport Job
from fastnono._kernel.line cimport Line


cdef int read_clue(Job* job, Line* line, clue) except -1
cdef bint is_sequence(value) noexcept
