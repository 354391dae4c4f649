# Some blocks of a line that has a placement.
#
# Uses values/jobs.pxi, values/levels.pxi, lines/owned.pxi, lines/counting.pxi.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from fastnono._kernel.count.arithmetic cimport EXACT
from fastnono._kernel.count.both_ends cimport times_one_sweep
from fastnono._kernel.count.conversions cimport list_known
from fastnono._kernel.count.plan cimport (
    CONVOLUTION, RECURRENCE, TRANSFER, CountMethod, Plan, cost_of, count_in_turn, light_area,
    open_plan, times_by
)
from fastnono._kernel.count.product cimport Product
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.solve.pieces cimport (
    Piece, area_of, is_blank_piece, least_shift, next_piece, piece_slack
)
from fastnono._kernel.sparse cimport Sparse

cdef dict COUNTING_METHODS = {
    "recurrence": RECURRENCE, "convolution": CONVOLUTION, "transfer": TRANSFER
}


def lightest_area():
    """Returns the area up to which an exact count needs no plan of its own."""
    cdef Job job
    begin(&job)
    return light_area(&job)


cdef object numbers_in(str typecode, const void* first, size_t size):
    from array import array
    return array(typecode, (<const char*>first)[:size])


cdef object layout_of(const Sparse* line):
    from fastnono._base.layout import Layout
    cdef size_t blocks = line.blocks, j
    return Layout(
        length=line.length,
        offsets=numbers_in("q", line.offset, 8 * (blocks + 1)),
        low=numbers_in("q", line.low, 8 * (blocks + 1)),
        high=numbers_in("q", line.high, 8 * (blocks + 1)),
        gaps=[line.block[j].gap for j in range(blocks + 1)],
        colors=[line.block[j].color for j in range(blocks)],
        positions=numbers_in("q", line.position, <size_t>8 * line.known),
        cells=numbers_in("b", line.cell, line.known),
    )


@cython.final
@cython.no_gc
cdef class OwnedPiece:
    """Some blocks of a line that has a placement. Only `whole_of` can make the first.

    It is read-only. Each `mod` is a modulus, None for an exact count, or LOGARITHM.
    """
    cdef readonly OwnedLine line
    cdef Piece piece
    cdef readonly int first, blocks
    cdef readonly int64_t least, slack
    cdef readonly double area

    def __init__(self):
        raise TypeError("a piece comes from whole_of, or from another piece")

    def piece_from(self, int first):
        """Returns the piece from a block that follows a cut, to the next cut."""
        assert self.piece.first <= first < self.piece.stop
        return own_piece(self.line, next_piece(&self.piece, first, 0))

    def pieces(self, double most_area):
        """Cuts it into pieces, each of which has no cut within it or else keeps within an area."""
        cdef list pieces = []
        cdef Piece piece
        piece.stop = self.piece.first
        while piece.stop < self.piece.stop:
            piece = next_piece(&self.piece, piece.stop, most_area)
            pieces.append(own_piece(self.line, piece))
        return pieces

    @property
    def is_blank(self):
        return is_blank_piece(&self.piece)

    @property
    def most_bits(self):
        """Its count has no more bits than this."""
        return most_bits(self.blocks, self.slack)

    def layout(self):
        cdef Job job
        cdef Sparse line
        begin(&job)
        try:
            raise_for(&job, list_known(&job, &line, &self.piece))
            return layout_of(&line)
        finally:
            release(&job)

    def count(self, mod, effort):
        """Counts by the cheapest method in words. An exact count is only for a light area."""
        cdef Job job
        cdef Product product
        read_arithmetic(&product, mod)
        begin_with(&job, effort)
        try:
            with nogil:
                count_in_turn(&job, &product, &self.piece, &level.kernels)
            return value_of(&job, &product)
        finally:
            release(&job)

    def costs(self, mod, dict rates=None):
        """Returns the nanoseconds of each method in words, infinite where it cannot be used.

        `rates` stand in for the tuned ones, by the names of `Rates`.
        """
        cdef Job job
        cdef Plan plan
        cdef Product product
        cdef dict costs = {}
        read_arithmetic(&product, mod)
        begin(&job)
        try:
            raise_for(&job, open_plan(&job, &plan, &self.piece))
            if rates is not None:
                plan.shape.rates = rates
            for name, method in COUNTING_METHODS.items():
                costs[name] = cost_of(&job, &plan.shape, method, product.arithmetic)
            return costs
        finally:
            release(&job)

    def count_by(self, str name, mod, effort):
        """Counts by one of those methods, for tests and benchmarks."""
        cdef CountMethod method = COUNTING_METHODS[name]
        cdef Job job
        cdef Plan plan
        cdef Product product
        read_arithmetic(&product, mod)
        assert product.arithmetic != EXACT and self.costs(mod)[name] < INFINITY
        begin_with(&job, effort)
        try:
            with nogil:
                if not open_plan(&job, &plan, &self.piece):
                    times_by(&job, &product, &plan, method, &level.kernels)
            return value_of(&job, &product)
        finally:
            release(&job)

    def count_from_one_end(self, mod, effort):
        """Counts by one wavefront on all of the threads, for tests and benchmarks."""
        cdef Job job
        cdef Product product
        read_arithmetic(&product, mod)
        assert product.arithmetic != EXACT and self.line.has_masks and self.blocks
        begin_with(&job, effort)
        try:
            with nogil:
                times_one_sweep(&job, &product, &self.piece, product.arithmetic, &level.kernels)
            return value_of(&job, &product)
        finally:
            release(&job)


cdef OwnedPiece own_piece(OwnedLine line, Piece piece):
    cdef OwnedPiece owned = OwnedPiece.__new__(OwnedPiece)
    owned.line, owned.piece, owned.first = line, piece, piece.first
    owned.blocks, owned.area = piece.stop - piece.first, area_of(&piece)
    if owned.blocks:
        owned.least, owned.slack = least_shift(&piece, piece.first), piece_slack(&piece)
    return owned


cpdef OwnedPiece whole_of(OwnedLine line):
    """Returns all of a line's blocks as one piece, or None if it has no placement."""
    return own_piece(line, line.whole) if line.has_placement else None
