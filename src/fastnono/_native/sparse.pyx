"""A clue and a line of any length, as the kernels for few known cells take them."""

cimport cython

from fastnono._base.sparse import packed

from fastnono._kernel.clue cimport finish_clue, open_clue, put_block
from fastnono._kernel.count.arithmetic cimport LIMBS, Arithmetic
from fastnono._kernel.count.costs cimport (
    count_pairs, has_few_known, patch_cost, patch_width, stretches_cost
)
from fastnono._kernel.count.patch cimport count_patch
from fastnono._kernel.count.sparse cimport (
    Sparse, crop_sparse, find_sparse_bands, known_from, link_cells, list_known, open_sparse,
    size_of, sparse_slack
)
from fastnono._kernel.count.stretches cimport count_stretches
from fastnono._kernel.job cimport DONE, Job, Status, release
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.line cimport UNKNOWN, Line, open_line
from fastnono._native.cells cimport OwnedLine, read_length
from fastnono._native.clues cimport read_clue, true_offsets
from fastnono._native.jobs cimport allocate_or_raise, begin, begin_until, raise_for, renew
from fastnono._native.levels cimport lanes
from fastnono._native.parts cimport Part, kind_of, modulus_of, spell_entry
from libc.stdint cimport int8_t, int64_t, uint64_t
from libc.string cimport memcpy, memset


cdef enum:
    CELLS_PER_ITEM = 512    # with a block or a known cell as often as this, masks cost no more

cdef enum Method:
    BY_STRETCHES
    BY_PATCH


@cython.final
cdef class SparseRow:
    """Read-only."""
    cdef Job job
    cdef Sparse line
    cdef readonly bint has_placement

    def __cinit__(self):
        begin(&self.job)

    def __dealloc__(self):
        release(&self.job)

    @staticmethod
    def read(clue, sparse_line, deadline):
        cdef SparseRow row = SparseRow()
        cdef Sparse* line = &row.line
        cdef Line blocks
        cdef Status status
        cdef bytes positions, known
        length, positions, known = packed(sparse_line)
        renew(&row.job, deadline)
        read_clue(&row.job, &blocks, clue)
        raise_for(&row.job, open_sparse(&row.job, line, blocks.blocks, len(known), length))
        line.block = blocks.block
        true_offsets(&blocks, clue, line.offset)
        memcpy(line.position, <const char*>positions, len(positions))
        memcpy(line.cell, <const char*>known, len(known))
        with nogil:
            link_cells(line)
            status = find_sparse_bands(&row.job, line)
        raise_for(&row.job, row.job.stopped)
        row.has_placement = status == DONE
        return row

    @staticmethod
    def of_part(Part part not None):
        """Of one piece; None if too many of its cells are known for that to be of use."""
        cdef SparseRow row = SparseRow()
        if not has_few_known(&part.piece, part.area):
            return None
        raise_for(&row.job, list_known(&row.job, &row.line, &part.piece))
        row.has_placement = True
        return row

    @property
    def blocks(self):
        return self.line.blocks

    @property
    def length(self):
        return self.line.length

    @property
    def slack(self):
        return sparse_slack(&self.line)

    @property
    def is_blank(self):
        return not self.line.known

    @property
    def patch_width(self):
        """From the first known cell to the last."""
        return patch_width(&self.line)

    @property
    def suits_masks(self):
        return suits_masks(self.line.length, self.line.blocks + self.line.known)

    cdef int cut_after(self, int first) noexcept:
        first += 1
        while first < self.line.blocks and self.line.high[first - 1] > self.line.low[first]:
            first += 1
        return first

    cdef bint spans_little(self, int first, int stop) noexcept:
        cdef int64_t start = self.line.offset[first] + self.line.low[first]
        cdef int64_t end = self.line.offset[stop] + self.line.high[stop - 1]
        cdef int known = known_from(&self.line, end) - known_from(&self.line, start)
        return suits_masks(end - start, stop - first + known)

    def parts(self):
        """The ranges of blocks that can move: each one piece, or several that suit masks."""
        cdef list parts = []
        cdef int first = 0, stop, further
        while self.has_placement and first < self.line.blocks:
            stop = self.cut_after(first)
            if self.line.low[first] < self.line.high[stop - 1]:
                while stop < self.line.blocks:
                    further = self.cut_after(stop)
                    if not self.spans_little(first, further):
                        break
                    stop = further
                parts.append(range(first, stop))
            first = stop
        return parts

    def crop(self, blocks):
        """The row of one of the parts."""
        cdef SparseRow row = SparseRow()
        assert 0 <= blocks.start < blocks.stop <= self.line.blocks and self.has_placement
        row.has_placement = True
        raise_for(&row.job, crop_sparse(&row.job, &row.line, &self.line, blocks.start, blocks.stop))
        return row

    def spelled_out(self):
        """For a row within the limit on cells."""
        cdef OwnedLine owner = OwnedLine()
        cdef Line* line = &owner.line
        cdef int j, i
        cdef int8_t* cells = <int8_t*>allocate_or_raise(&owner.job, read_length(self.length), 1)
        if not open_clue(&owner.job, line, self.line.blocks):
            raise_for(&owner.job, owner.job.stopped)
        for j in range(line.blocks):
            put_block(line, j, size_of(&self.line, j), self.line.block[j].color)
        finish_clue(line)
        memset(cells, UNKNOWN, self.line.length)
        for i in range(self.line.known):
            cells[self.line.position[i]] = self.line.cell[i]
        raise_for(&owner.job, open_line(&owner.job, line, self.line.length, cells))
        return owner

    def lists(self):
        """Its offsets, gaps, colours, least and greatest shifts, known positions and cells."""
        cdef const Sparse* line = &self.line
        cdef int j, i
        return (
            [line.offset[j] for j in range(line.blocks + 1)],
            [line.block[j].gap for j in range(line.blocks + 1)],
            [line.block[j].color for j in range(line.blocks)],
            [line.low[j] for j in range(line.blocks + 1)],
            [line.high[j] for j in range(line.blocks + 1)],
            [line.position[i] for i in range(line.known)],
            [line.cell[i] for i in range(line.known)],
        )

    def pairs_and_states(self):
        """About how much work and memory _counting/points.py would take over one piece."""
        cdef double states
        cdef double pairs = count_pairs(&self.line, &states)
        return pairs, states

    def cost_by_stretches(self, arithmetic):
        """In nanoseconds."""
        return stretches_cost(&self.line, kind_of(arithmetic))

    def cost_by_patch(self, arithmetic):
        return patch_cost(&self.line, kind_of(arithmetic))

    def count_by_stretches(self, arithmetic, deadline):
        """In modular or logarithmic arithmetic, as is the next."""
        return self.count(BY_STRETCHES, arithmetic, deadline)

    def count_by_patch(self, arithmetic, deadline):
        """None for the rare modulus that it cannot take."""
        assert self.line.blocks and self.line.known
        return self.count(BY_PATCH, arithmetic, deadline)

    cdef count(self, Method method, arithmetic, deadline):
        cdef Job job
        cdef Arithmetic kind = kind_of(arithmetic)
        cdef uint64_t modulus = modulus_of(arithmetic)
        cdef const uint64_t* total
        assert self.has_placement and kind != LIMBS
        begin_until(&job, deadline)
        try:
            with nogil:
                if method == BY_PATCH:
                    total = count_patch(&job, &self.line, kind, modulus)
                else:
                    total = count_stretches(&job, &self.line, kind, modulus, lanes)
            raise_for(&job, job.stopped)
            return spell_entry(kind, total) if total else None
        finally:
            release(&job)


cpdef bint suits_masks(int64_t length, int64_t items) noexcept:
    """Whether a line with so many blocks and known cells is best spelled out."""
    return length <= min(<int64_t>MAX_LENGTH, CELLS_PER_ITEM * (items + 8))
