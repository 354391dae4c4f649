# Between the placements of a piece and their indices.
#
# Uses values/numbers.pxi, values/jobs.pxi, values/levels.pxi, lines/owned.pxi, lines/forms.pxi,
# lines/pieces.pxi.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy

from fastnono._base.thresholds cimport QUICK_STEPS
from fastnono._kernel.count.limbs cimport trim
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.line cimport Line, slack_of
from fastnono._kernel.listing.checkpoints cimport open_region
from fastnono._kernel.listing.indexing cimport (
    Index, checkpoint_bytes, open_index, rank, unrank, whole_table_bytes
)
from fastnono._kernel.listing.odometer cimport last_reachable
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.bands cimport next_fit
from fastnono._kernel.solve.pieces cimport Piece


def index_bytes(OwnedPiece piece not None, bits):
    """Estimates the memory of a piece's checkpoints, for a count of so many bits; or, for None, of
    the table that has every node."""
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
    """Indexes a piece that has `size` placements. With `is_whole` it keeps every node."""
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
        """Finds the index of a true placement."""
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


cdef bint is_movable(const Piece* whole, int j, bint is_rightmost) noexcept:
    """Tells whether a block is likely to add to the placements of an ending that begins with it.

    It must have more than one place. Nor may a filled cell hold it at its leftmost, since it could
    then move on only once an earlier block had come to cover that cell.
    """
    cdef int low = whole.low[j]
    cdef int clear = low + whole.line.block[j].size  # the shift at which it has left all its cells
    if low == whole.high[j]:
        return False
    if is_rightmost:
        return True
    cdef int reach = last_reachable(whole.line, j, low, min(clear, whole.high[j]))
    return reach == clear or next_fit(whole.line, j, low + 1, reach) <= reach


def count_movable(OwnedPiece whole not None):
    """Counts the blocks of a line that are movable from their leftmost places."""
    cdef int movable = 0, j
    whole.line.masks()
    for j in range(whole.line.blocks):
        if is_movable(&whole.piece, j, is_rightmost=False):
            movable += 1
    return movable


@cython.final
cdef class Ending:
    """The last blocks of a line, so many of which are movable, while the others stay leftmost.

    Its placements are the first of the line's. With `is_rightmost` the others stay rightmost, and
    its placements are the last.
    """
    cdef OwnedLine owner
    cdef const int* fixed   # the shifts of the other blocks
    cdef int first          # of its blocks
    cdef int least          # the shift of the block before them

    def __cinit__(self, OwnedPiece whole not None, int movable, bint is_rightmost):
        whole.line.masks()
        self.owner, self.first = whole.line, whole.line.blocks
        while self.first > 0 and movable > 0:
            self.first -= 1
            if is_movable(&whole.piece, self.first, is_rightmost):
                movable -= 1
        self.fixed = whole.piece.high if is_rightmost else whole.piece.low
        self.least = self.fixed[self.first - 1] if self.first else 0

    @property
    def most_bits(self):
        """No count of its placements has more bits."""
        return most_bits(self.owner.blocks - self.first, slack_of(&self.owner.line) - self.least)

    def as_line(self):
        """Makes a line of its blocks, and of the cells that the others leave."""
        cdef const Line* line = &self.owner.line
        cdef const char* cells = <const char*>self.owner.cells.value
        cdef int start = line.block[self.first].offset + self.least, j
        took("index: an ending")
        clue = [(line.block[j].size, line.block[j].color) for j in range(self.first, line.blocks)]
        if not cells:
            return OwnedLine(clue, line.length - start)
        from array import array
        return OwnedLine(clue, array("b", cells[start:line.length]))

    def shifts_in_line(self, own):
        """Turns the shifts of a placement of `as_line` into those of the whole line."""
        cdef const int* inner = shifts_in(own, self.owner.blocks - self.first)
        shifts = bytearray(self.owner.blocks * sizeof(int))
        cdef int* outer = shifts_in(shifts, self.owner.blocks)
        cdef int j
        memcpy(outer, self.fixed, self.first * sizeof(int))
        for j in range(self.first, self.owner.blocks):
            outer[j] = inner[j - self.first] + self.least
        return shifts

    def own_shifts(self, shifts):
        """Does the reverse of `shifts_in_line`. It gives None if the other blocks are elsewhere."""
        cdef const int* outer = shifts_in(shifts, self.owner.blocks)
        cdef int j
        if memcmp(outer, self.fixed, self.first * sizeof(int)):
            return None
        own = bytearray((self.owner.blocks - self.first) * sizeof(int))
        cdef int* inner = shifts_in(own, self.owner.blocks - self.first)
        for j in range(self.first, self.owner.blocks):
            inner[j - self.first] = outer[j] - self.least
        return own
