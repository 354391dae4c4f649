# Between the placements of a piece and their indices.
#
# Shifts come and go in buffers of C ints, with one for each block of the whole line.

cimport cython
from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport QUICK_STEPS
from fastnono._kernel.count.limbs cimport trim
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.listing.checkpoints cimport open_region
from fastnono._kernel.listing.indexing cimport (
    Index, checkpoint_bytes, open_index, rank, unrank, whole_table_bytes
)


cdef int* shifts_in(buffer, int blocks) except? NULL:
    if <size_t>len(buffer) != blocks * sizeof(int) or type(buffer) is not bytearray:
        raise ValueError("the buffer does not suit the line")
    return <int*>data_of(buffer)


def index_bytes(OwnedPiece piece not None, bits):
    """About the memory of its checkpoints, for a count of so many bits; or, for None, of the table
    that has every node."""
    cdef Job job
    piece.line.masks()
    begin(&job)
    try:
        if bits is None:
            return whole_table_bytes(&job, &piece.piece)
        return checkpoint_bytes(&job, &piece.piece, bits)
    finally:
        release(&job)


@cython.final
cdef class IndexTable:
    """For a piece with so many placements. With `is_whole` it keeps every node."""
    cdef Job job
    cdef OwnedPiece piece
    cdef Index index
    cdef bint is_whole
    cdef cython.pymutex lock

    def __cinit__(self, OwnedPiece piece not None, size, bint is_whole):
        cdef double bits = size.bit_length()
        begin(&self.job)
        open_region(&self.index.region, &self.job)
        piece.line.masks()
        self.piece, self.is_whole = piece, is_whole
        with nogil:
            open_index(&self.job, &self.index, &piece.piece, bits, is_whole, &level.kernels)
        raise_for(&self.job, self.job.stopped)

    def __dealloc__(self):
        release(&self.job)
        release(&self.index.region.job)

    @property
    def nbytes(self):
        return self.job.allocated + self.index.region.job.allocated

    cdef inline bint is_quick(self) noexcept:
        return self.is_whole and self.index.words * self.piece.line.length < QUICK_STEPS

    def rank(self, shifts):
        """Of a true placement."""
        cdef const int* own = shifts_in(shifts, self.piece.line.blocks)
        cdef const uint64_t* number
        cdef Job job
        begin(&job)
        try:
            if self.is_quick():
                number = rank(&job, &self.index, own)
            else:
                with self.lock, nogil:
                    number = rank(&job, &self.index, own)
            raise_for(&job, job.stopped)
            return int_of_words(number + 1, number[0])
        finally:
            release(&job)

    def unrank(self, index, shifts):
        """Writes the piece's blocks among the shifts. The index must be in range."""
        cdef int* own = shifts_in(shifts, self.piece.line.blocks)
        cdef size_t words = self.index.words
        cdef uint64_t* number
        cdef Job job
        begin(&job)
        try:
            number = <uint64_t*>allocate_or_raise(&job, words, 8)
            if not read_mask(index, min(64 * (words - 1), 2**31 - 64), number + 1):
                raise ValueError("the index is out of range")
            trim(number, words - 1)
            if self.is_quick():
                unrank(&job, &self.index, number, own)
            else:
                with self.lock, nogil:
                    unrank(&job, &self.index, number, own)
            raise_for(&job, job.stopped)
        finally:
            release(&job)
