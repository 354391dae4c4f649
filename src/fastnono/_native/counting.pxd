from libc.stdint cimport uint64_t

from fastnono._kernel.line cimport Line


cdef uint64_t read_modulus(mod) except? 0
cdef object count_line(const Line* line, mod)
