# A piece of a line, and what _lines/exact.py needs in order to choose a way to its count.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.count.arithmetic cimport EXACT
from fastnono._kernel.count.conversions cimport list_known
from fastnono._kernel.count.costs cimport carry_save_cost, crossings_cost, series_cost, masking_cost
from fastnono._kernel.count.plan cimport (
    CONVOLUTION, RECURRENCE, TRANSFER, CountMethod, Plan, cost_of, count_in_turn, light_area,
    open_plan, times_by
)
from fastnono._kernel.count.product cimport Product
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.count.sizes cimport Size, carry_save_bytes, count_by_carry_save, measure_size
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.solve.pieces cimport Piece, area_of, is_blank_piece, least_shift, next_piece, piece_slack
from fastnono._kernel.sparse cimport Sparse

cdef dict COUNTING_METHODS = {
    "recurrence": RECURRENCE, "convolution": CONVOLUTION, "transfer": TRANSFER
}


def bound_bits(double blocks, double slack):
    """No count of so many blocks, with so many cells to spare, has more bits."""
    return most_bits(blocks, slack)


def lightest_area():
    """Up to this area, the kernel counts pieces exactly by itself."""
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
@cython.internal
cdef class Planned:
    """A job with a piece's plan in it, for the length of one call."""
    cdef Job job
    cdef Plan plan

    def __cinit__(self, OwnedPiece piece not None, effort):
        begin_with(&self.job, effort)
        with nogil:
            open_plan(&self.job, &self.plan, &piece.piece)
        raise_for(&self.job, self.job.stopped)

    def __dealloc__(self):
        release(&self.job)


@cython.final
@cython.no_gc
cdef class OwnedPiece:
    """Some blocks of a line that has a placement. Only `whole_of` can make the first.

    It is read-only. `mod` is as for `count_or_defer`, and a size is a dict of the fields of
    `Size`.
    """
    cdef readonly OwnedLine line
    cdef Piece piece
    cdef readonly int first, blocks
    cdef readonly int64_t least, slack
    cdef readonly double area

    def __init__(self):
        raise TypeError("a piece comes from whole_of, or from another piece")

    def piece_from(self, int first):
        """The piece from a block that follows a cut, to the next cut."""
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
        """That its count can have."""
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
        """By the kernel's own choice. An exact count is only for a light area."""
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

    def costs(self, mod):
        """The nanoseconds that each method in words should take; infinite where it cannot be
        used."""
        cdef Planned own = Planned(self, None)
        cdef Product product
        read_arithmetic(&product, mod)
        return {
            name: cost_of(&own.job, &own.plan.shape, method, product.arithmetic)
            for name, method in COUNTING_METHODS.items()
        }

    def count_by(self, str name, mod, effort):
        """For tests and benchmarks: by one of those methods."""
        cdef Planned own = Planned(self, effort)
        cdef CountMethod method = COUNTING_METHODS[name]
        cdef Product product
        read_arithmetic(&product, mod)
        assert product.arithmetic != EXACT and self.costs(mod)[name] < INFINITY
        with nogil:
            times_by(&own.job, &product, &own.plan, method, &level.kernels)
        return value_of(&own.job, &product)

    def measure(self, int reach, effort):
        """Its size, or with a `reach` a floor under that."""
        cdef Planned own = Planned(self, effort)
        cdef Size size
        with nogil:
            size = measure_size(&own.job, &own.plan, reach, &level.kernels)
        finish(&own.job)
        return size

    def exact_costs(self, Size size):
        """The nanoseconds of each way to an exact count but remainders, and the bytes that
        "carry-save" needs. The other two cost infinitely much if they do not fit."""
        cdef Planned own = Planned(self, None)
        cdef double needed = INFINITY, limit = own.job.limit
        if masking_cost(&own.plan.shape) < INFINITY:
            needed = carry_save_bytes(&own.job, &own.plan, &size)
        raise_for(&own.job, own.job.stopped)
        costs = {
            "carry-save": carry_save_cost(
                &own.plan.shape, max(size.left_bits, size.right_bits), needed
            ),
            "crossings": crossings_cost(&own.plan.shape, size.bits, limit),
            "series": series_cost(&own.plan.shape, limit),
        }
        return costs, needed

    def count_by_carry_save(self, Size size, effort):
        cdef Planned own = Planned(self, effort)
        cdef const uint64_t* limbs
        assert masking_cost(&own.plan.shape) < INFINITY
        with nogil:
            limbs = count_by_carry_save(&own.job, &own.plan, size, &level.kernels)
        finish(&own.job)
        return int_of_words(limbs + 1, limbs[0])


cdef OwnedPiece own_piece(OwnedLine line, Piece piece):
    cdef OwnedPiece owned = OwnedPiece.__new__(OwnedPiece)
    owned.line, owned.piece, owned.first = line, piece, piece.first
    owned.blocks, owned.area = piece.stop - piece.first, area_of(&piece)
    if owned.blocks:
        owned.least, owned.slack = least_shift(&piece, piece.first), piece_slack(&piece)
    return owned


cpdef OwnedPiece whole_of(OwnedLine line):
    """All of a line's blocks as one piece, or None if it has no placement."""
    return own_piece(line, line.whole) if line.has_placement else None
