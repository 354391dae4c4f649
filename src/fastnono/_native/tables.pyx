"""Lattices over a part of a line: exact ones for indices, and rough ones that steer samples.

Shifts come and go in buffers of C ints, with one for each block of the whole line.
"""

cimport cython
from fastnono._kernel.bits cimport window, words_for
from fastnono._kernel.count.arithmetic cimport LIMBS, SCALED
from fastnono._kernel.count.limbs cimport trim
from fastnono._kernel.count.plan cimport limbs_for
from fastnono._kernel.count.sweeps cimport digit_bytes, ring_tiles
from fastnono._kernel.job cimport (
    DONE, INTERRUPTED, Bookmark, Job, afford, bookmark, pass_on, release, release_since, spend
)
from fastnono._kernel.line cimport Block, Line, arrange, mask_of, open_line, slack_of
from fastnono._kernel.listing.lattice cimport (
    ONE_LEAF, Lattice, Leaf, choose_spacing, kept_bytes, open_lattice, open_leaf, place_leaf
)
from fastnono._kernel.listing.odds cimport draw_across, greatest_error, weigh_leaf
from fastnono._kernel.listing.ranks cimport count_leaf, rank_across, table_bytes, unrank_across
from fastnono._kernel.listing.walks cimport Walker, next_corner, start_walker
from fastnono._kernel.solve.pieces cimport Piece, first_cell
from fastnono._native.cells cimport OwnedLine, data_of, read_mask, spell_mask
from fastnono._native.jobs cimport allocate_or_raise, begin, raise_for
from fastnono._native.levels cimport lanes
from fastnono._native.parts cimport Part
from libc.stdint cimport uint64_t
from libc.string cimport memcpy


cpdef size_t whole_table_bytes(Part part) except? 0:
    cdef Lattice lattice
    cdef Leaf leaf
    lattice.piece, lattice.spacing = part.banded.mirrored(&part.piece), ONE_LEAF
    place_leaf(&lattice, &leaf, lattice.piece.stop, lattice.piece.greatest)
    return table_bytes(&lattice, &leaf)


cpdef int spacing_for_ranks(Part part, double bits) except -1:
    """Refuses a part whose lattice would not fit, given the bits in its count."""
    cdef Job job
    begin(&job)
    cdef int spacing = choose_spacing(part.area, LIMBS, bits, job.limit)
    cdef double sweep = digit_bytes(ring_tiles(&part.piece, part.piece.stop), bits)
    cdef double needed = max(sweep, kept_bytes(part.area, spacing, bits / 8))
    raise_for(&job, afford(&job, needed), "use sample, or ")
    return spacing


cdef inline void reflect_part(const Piece* piece, const int* shifts, int* image) noexcept nogil:
    """Turns the shifts of a piece's blocks into those of its mirror image, or back."""
    cdef int i, blocks = piece.stop - piece.first
    for i in range(blocks):
        image[blocks - 1 - i] = slack_of(piece.line) - shifts[i]


cdef int* shifts_in(buffer, const Line* line, size_t rows) except? NULL:
    if memoryview(buffer).nbytes != rows * line.blocks * sizeof(int):
        raise ValueError("the buffer does not suit the line")
    return <int*>data_of(buffer)


@cython.final
cdef class RankTable:
    """For a part with so many placements. With `is_whole` it keeps every node, and is read-only."""

    def __cinit__(self, Part part not None, size, bint is_whole):
        cdef Piece image = part.banded.mirrored(&part.piece)
        cdef double bits = size.bit_length()
        cdef int spacing = ONE_LEAF
        begin(&self.job)
        open_leaf(&self.leaf, &self.job)
        self.part, self.words = part, limbs_for(bits)
        if not is_whole:
            spacing = spacing_for_ranks(part, bits)
        with nogil:
            open_lattice(&self.job, &self.lattice, &image, LIMBS, spacing, bits, lanes)
            if is_whole and not self.job.stopped:
                count_leaf(&self.lattice, &self.leaf, image.stop, image.greatest)
        raise_for(&self.job, pass_on(&self.job, &self.leaf.job))

    def __dealloc__(self):
        release(&self.job)
        release(&self.leaf.job)

    @property
    def nbytes(self):
        return self.job.allocated + self.leaf.job.allocated

    cdef int walk(self, Walker* walkers, size_t count, bint ranking) except -1:
        cdef Job job
        cdef Walker corner
        cdef size_t i
        begin(&job)
        with self.lock, nogil:
            while not job.stopped and next_corner(&self.lattice, walkers, count, &corner):
                if self.lattice.spacing != ONE_LEAF and count_leaf(
                    &self.lattice, &self.leaf, corner.level, corner.shift
                ):
                    pass_on(&job, &self.leaf.job)
                    self.leaf.job.stopped, self.leaf.capacity = DONE, 0  # a later call may succeed
                for i in range(count):
                    if spend(&job, 20 * self.words * (self.leaf.bottom + 1 - self.leaf.top)):
                        break
                    (rank_across if ranking else unrank_across)(
                        &self.lattice, &self.leaf, walkers + i
                    )
        return raise_for(&job, job.stopped)

    cdef int unrank_into(self, index, int* shifts) except -1:
        """Of one index, which must be in range."""
        cdef Job job
        cdef Walker walker
        begin(&job)
        try:
            open_walkers(&job, &walker, 1, &self.lattice.piece, self.words)
            read_number(index, walker.numbers, self.words)
            if self.lattice.spacing == ONE_LEAF:
                unrank_across(&self.lattice, &self.leaf, &walker)
            else:
                self.walk(&walker, 1, False)
            reflect_part(&self.lattice.piece, walker.shifts, shifts + self.part.piece.first)
        finally:
            release(&job)
        return 0

    cdef object index_of(self, const int* shifts):
        """Of a true placement."""
        cdef Job job
        cdef Walker walker
        begin(&job)
        try:
            open_walkers(&job, &walker, 1, &self.lattice.piece, self.words)
            reflect_part(&self.part.piece, shifts + self.part.piece.first, walker.shifts)
            if self.lattice.spacing == ONE_LEAF:
                rank_across(&self.lattice, &self.leaf, &walker)
            else:
                self.walk(&walker, 1, True)
            return spell_mask(walker.numbers + 1, walker.numbers[0])
        finally:
            release(&job)

    def rank(self, shifts):
        return self.index_of(shifts_in(shifts, self.part.piece.line, 1))

    def unrank(self, list indices not None, shifts):
        """Writes the part's blocks in a row of `shifts` for each index."""
        cdef Job job
        cdef size_t count = len(indices), blocks = self.part.piece.line.blocks, i
        cdef int* rows = shifts_in(shifts, self.part.piece.line, count)
        cdef int first = self.part.piece.first
        cdef Walker* walkers
        begin(&job)
        try:
            walkers = <Walker*>allocate_or_raise(&job, count, sizeof(Walker))
            open_walkers(&job, walkers, count, &self.lattice.piece, self.words)
            for i in range(count):
                read_number(indices[i], walkers[i].numbers, self.words)
            self.walk(walkers, count, False)
            for i in range(count):
                reflect_part(&self.lattice.piece, walkers[i].shifts, rows + i * blocks + first)
        finally:
            release(&job)


cdef int open_walkers(
    Job* job, Walker* walkers, size_t count, const Piece* piece, size_t words
) except -1:
    """Each gets room for a number, and for the shifts of just the piece's blocks."""
    cdef size_t blocks = piece.stop - piece.first, i
    cdef int* shifts = <int*>allocate_or_raise(job, count * blocks, sizeof(int))
    cdef uint64_t* numbers = <uint64_t*>allocate_or_raise(job, count * words, 8)
    for i in range(count):
        start_walker(walkers + i, piece)
        walkers[i].shifts = shifts + i * blocks
        walkers[i].numbers = numbers + i * words
    return 0


cdef int read_number(index, uint64_t* number, size_t words) except -1:
    if not read_mask(index, min(64 * (words - 1), 2**31 - 64), number + 1):
        raise ValueError("the index is out of range")
    trim(number, words - 1)
    return 0


cdef OwnedLine line_before(const Piece* piece, int j, int shift):
    """The line whose placements are the paths to a node."""
    cdef OwnedLine owner = OwnedLine()
    cdef Line* line = &owner.line
    cdef int start = first_cell(piece), value, w
    line.blocks, line.values = j - piece.first, piece.line.values
    line.block = <Block*>allocate_or_raise(&owner.job, line.blocks + 1, sizeof(Block))
    memcpy(line.block, piece.line.block + piece.first, line.blocks * sizeof(Block))
    arrange(line.block, line.blocks)
    line.length = line.block[line.blocks].offset + shift - piece.least
    raise_for(&owner.job, open_line(&owner.job, line, line.length, NULL))
    for value in range(line.values):
        for w in range(words_for(line.length)):
            mask_of(line, value)[w] &= window(mask_of(piece.line, value), start + 64 * w)
    return owner


cdef int ask_referee(void* table, int j, int shift, uint64_t drawn) noexcept with gil:
    cdef OddsTable odds = <OddsTable>table
    cdef const Piece* piece = &odds.lattice.piece
    try:
        return odds.referee(line_before(piece, j, shift), line_before(piece, j, shift - 1), drawn)
    except BaseException as error:
        odds.error = error
        return -1


@cython.final
cdef class OddsTable:
    """For one thread.

    `referee(whole, sliding, drawn)` says whether a walk places, where the odds are within `doubt`
    more than their error of the 64 bits drawn. It is given the lines whose placements are all the
    paths to the node, and those that slide in.
    """
    cdef Job job
    cdef Part part
    cdef Lattice lattice
    cdef Leaf leaf
    cdef double doubt
    cdef object referee, error

    def __cinit__(self, Part part not None, referee, double doubt, bint is_whole):
        cdef int spacing = ONE_LEAF
        begin(&self.job)
        open_leaf(&self.leaf, &self.job)
        self.part, self.referee, self.doubt = part, referee, doubt + greatest_error(&part.piece)
        if not is_whole:
            spacing = choose_spacing(part.area, SCALED, 0, self.job.limit)
            raise_for(&self.job, afford(&self.job, kept_bytes(part.area, spacing, 0)))
        with nogil:
            open_lattice(&self.job, &self.lattice, &part.piece, SCALED, spacing, 0, lanes)
        raise_for(&self.job, self.job.stopped)

    def __dealloc__(self):
        release(&self.job)
        release(&self.leaf.job)

    def draw(self, words, shifts):
        """Writes the part's blocks in each row of `shifts`. `words` has a row of uint64 for each,
        with a random word for every block and every spare cell of the part."""
        cdef const Piece* piece = &self.lattice.piece
        cdef size_t count = len(words), steps = self.part.blocks + self.part.slack, i
        cdef int* rows = shifts_in(shifts, piece.line, count)
        cdef uint64_t* random = <uint64_t*>data_of(words)
        cdef Bookmark mark = bookmark(&self.job)
        cdef Walker* walkers = <Walker*>allocate_or_raise(&self.job, count, sizeof(Walker))
        cdef Walker corner
        assert words.nbytes == 8 * count * steps
        with nogil:
            for i in range(count):
                start_walker(walkers + i, piece)
                walkers[i].shifts = rows + i * piece.line.blocks + piece.first
                walkers[i].numbers = random + i * steps
            while not self.job.stopped and next_corner(&self.lattice, walkers, count, &corner):
                weigh_leaf(&self.lattice, &self.leaf, corner.level, corner.shift)
                for i in range(0 if pass_on(&self.job, &self.leaf.job) else count):
                    if draw_across(
                        &self.lattice, &self.leaf, walkers + i, self.doubt, ask_referee, <void*>self
                    ):
                        self.job.stopped = INTERRUPTED
                    if spend(&self.job, 10 * (self.leaf.bottom + 1 - self.leaf.top)):
                        break
        if self.error is not None:
            raise self.error
        raise_for(&self.job, release_since(&self.job, mark))
