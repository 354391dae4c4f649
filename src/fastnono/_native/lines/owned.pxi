# A line that outlives a call.
#
# Uses values/containers.pxi, values/numbers.pxi, values/jobs.pxi, values/clues.pxi,
# values/cells.pxi.

import sys

cimport cython
from libc.stdint cimport int8_t, int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._base.errors import LimitExceeded

from fastnono._base.thresholds cimport MASKED_LENGTH, QUICK_STEPS
from fastnono._kernel.job cimport DONE, Job, Status, release
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.line cimport Block, Line
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands
from fastnono._kernel.solve.pieces cimport Piece, whole_line, whole_sparse_line
from fastnono._kernel.solve.sparse_bands cimport find_sparse_bands
from fastnono._kernel.sparse cimport Sparse, link_cells, open_sparse, size_of


cdef int64_t listed_length(given) except -2:
    """Returns the length of a line that is given as one or as a `SparseLine`, and else -1."""
    if type(given) is str or is_sequence(given):
        return -1
    if is_number(given):
        return read_huge_length(given)
    return given.length if is_sparse(given) else -1


cdef int read_sparse_line(Job* job, Sparse* line, clue, given) except -1:
    """Reads a line that is given in one of those two forms, at any length."""
    cdef Line blocks
    cdef bytes positions = b"", known = b""
    if is_sparse(given):
        _, positions, known = sys.modules["fastnono._base.sparse"].packed(given)
    read_clue(job, &blocks, clue)
    raise_for(job, open_sparse(job, line, blocks.blocks, len(known), listed_length(given)))
    line.block = blocks.block
    true_offsets(&blocks, clue, line.offset)
    memcpy(line.position, <const char*>positions, len(positions))
    memcpy(line.cell, <const char*>known, len(known))
    link_cells(line)
    return 0


@cython.final
@cython.no_gc
cdef class OwnedLine:
    """A checked clue and line, and their bands. Read-only."""
    cdef Job job
    cdef Line line
    cdef Cells cells
    cdef Bands bands
    cdef Sparse sparse      # in place of those three, unless it `has_masks`
    cdef Piece whole
    cdef readonly bint has_masks, has_placement
    cdef readonly int64_t length
    cdef readonly int blocks

    def __init__(self, clue, given, deadline=None, bint as_sparse=False):
        """A line past the limit on cells is always held as a sparse one."""
        assert not self.job.limit
        begin_until(&self.job, deadline)
        self.has_masks = not as_sparse and listed_length(given) <= MASKED_LENGTH
        if self.has_masks:
            read_line(&self.job, &self.line, &self.cells, clue, given)
        else:
            read_sparse_line(&self.job, &self.sparse, clue, given)
        self.complete()

    cdef int complete(self) except -1:
        cdef Status status
        self.length = self.line.length if self.has_masks else self.sparse.length
        self.blocks = self.line.blocks if self.has_masks else self.sparse.blocks
        if self.length < QUICK_STEPS:
            status = self.find_bands()
        else:
            with nogil:
                status = self.find_bands()
        raise_for(&self.job, self.job.stopped)
        renew(&self.job, None)
        self.has_placement = status == DONE
        return 0

    def __dealloc__(self):
        release(&self.job)

    cdef Status find_bands(self) noexcept nogil:
        if not self.has_masks:
            self.whole = whole_sparse_line(&self.sparse)
            return find_sparse_bands(&self.job, &self.sparse)
        cdef Status status = open_bands(&self.job, &self.bands, &self.line)
        self.whole = whole_line(&self.line, &self.bands)
        return status or find_bands(&self.job, &self.bands, &self.line)

    cdef const Line* masks(self) except NULL:
        if not self.has_masks:
            raise LimitExceeded(
                f"a line of {self.length} cells is past the limit of {MAX_LENGTH} for all but "
                '.size and .sample(form="starts")',
                limit=MAX_LENGTH,
            )
        return &self.line

    def need_masks(self):
        self.masks()

    def arguments(self):
        """Returns a clue and a line from which it can be read again."""
        cdef const Sparse* sparse = &self.sparse
        cdef int j, i
        if self.has_masks:
            from array import array
            clue = [(self.line.block[j].size, self.line.block[j].color) for j in range(self.blocks)]
            cells = <const char*>self.cells.value
            return clue, array("b", cells[:self.length]) if cells else self.length
        from fastnono._base.sparse import SparseLine
        clue = [(max(1, size_of(sparse, j)), sparse.block[j].color) for j in range(self.blocks)]
        known = {sparse.position[i]: sparse.cell[i] for i in range(sparse.known)}
        return clue, SparseLine(self.length, known)

    def __reduce__(self):
        return OwnedLine, (*self.arguments(), None, not self.has_masks)


cdef void* copied(Job* job, const void* memory, size_t size) except? NULL:
    return memcpy(allocate_or_raise(job, size, 1), memory, size) if memory else NULL


cdef OwnedLine adopt_line(const Job* job, const Line* line, const Cells* cells):
    """Copies a line that was read for one call, under that call's deadline."""
    cdef OwnedLine owner = OwnedLine.__new__(OwnedLine)
    cdef Job* own = &owner.job
    begin(own)
    own.deadline, own.cancelled = job.deadline, job.cancelled
    owner.line, owner.cells, owner.has_masks = line[0], cells[0], True
    owner.line.block = <Block*>copied(own, line.block, (line.blocks + 1) * sizeof(Block))
    owner.line.may = <uint64_t*>copied(own, line.may, <size_t>8 * line.values * line.words)
    owner.cells.value = <int8_t*>copied(own, cells.value, cells.length)
    owner.complete()
    return owner
