from libc.stdint cimport int64_t

from fastnono._kernel.job cimport Job
from fastnono._kernel.line cimport Line


cdef int read_clue(Job* job, Line* line, clue) except -1
cdef int64_t true_offsets(const Line* line, clue, int64_t* offset) except -1
cdef tuple spell_clue(const Line* line, clue, bint paired)
cdef bint is_sequence(value) noexcept
