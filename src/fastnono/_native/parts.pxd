cimport cython
from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.count.arithmetic cimport Arithmetic
from fastnono._kernel.count.plan cimport Product
from fastnono._kernel.job cimport Job
from fastnono._kernel.solve.bands cimport Bands
from fastnono._kernel.solve.pieces cimport Piece
from fastnono._native.cells cimport OwnedLine


@cython.final
cdef class Banded:
    cdef Job job
    cdef OwnedLine owner
    cdef Bands bands
    cdef Piece whole
    cdef Piece image
    cdef readonly bint has_placement
    cdef Piece mirrored(self, const Piece* piece) except *


@cython.final
cdef class Part:
    cdef Banded banded
    cdef Piece piece
    cdef readonly int64_t area


cdef Arithmetic kind_of(arithmetic) except *
cdef uint64_t modulus_of(arithmetic) except? 0
cdef object spell_product(const Product* product)
cdef object spell_entry(Arithmetic kind, const uint64_t* entry)
