cimport cython
from fastnono._kernel.job cimport Job
from fastnono._kernel.listing.lattice cimport Lattice, Leaf
from fastnono._kernel.listing.walks cimport Walker
from fastnono._native.parts cimport Part


@cython.final
cdef class RankTable:
    cdef Job job
    cdef Part part
    cdef Lattice lattice
    cdef Leaf leaf
    cdef size_t words       # of an index
    cdef cython.pymutex lock
    cdef int walk(self, Walker* walkers, size_t count, bint ranking) except -1
    cdef int unrank_into(self, index, int* shifts) except -1
    cdef object index_of(self, const int* shifts)


cpdef size_t whole_table_bytes(Part part) except? 0
