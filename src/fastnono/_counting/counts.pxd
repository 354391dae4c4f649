from libc.stdint cimport uint64_t

from fastnono._native.cells cimport OwnedLine


cdef uint64_t read_modulus(mod) except? 0
cdef object count_owned(OwnedLine owner)
