"""A line cut into parts, and the kernels that count one. `arithmetic` is one of those in
_counting/arithmetic.py, and `deadline` a `Deadline`."""

cimport cython
from fastnono._kernel.count.arithmetic cimport LIMBS, MODULAR, SCALED, Arithmetic, Scaled, log_of
from fastnono._kernel.count.costs cimport LIGHT_AREA, recurrence_cost
from fastnono._kernel.count.plan cimport (
    Product, begin_product, close_limbs, count_part, open_limbs, times_blank
)
from fastnono._kernel.count.tally cimport most_bits
from fastnono._kernel.job cimport DONE, Job, Status, release
from fastnono._kernel.line cimport Line
from fastnono._kernel.solve.bands cimport find_bands, open_bands
from fastnono._kernel.solve.pieces cimport (
    Piece, area_of, is_blank_piece, mirror_line, mirror_piece, next_part, whole_line
)
from fastnono._native.cells cimport OwnedLine, spell_mask
from fastnono._native.jobs cimport begin, begin_until, raise_for, renew
from fastnono._native.levels cimport lanes
from libc.stdint cimport int64_t, uint64_t


cdef dict KINDS = {"exact": LIMBS, "modular": MODULAR, "logarithmic": SCALED}
LIGHT = LIGHT_AREA


cdef Arithmetic kind_of(arithmetic) except *:
    return KINDS[arithmetic.kind]


cdef uint64_t modulus_of(arithmetic) except? 0:
    return arithmetic.modulus & 0xffffffffffffffff


cdef object spell_product(const Product* product):
    if product.arithmetic == SCALED:
        return log_of(product.scaled)
    return spell_mask(product.limbs + 1, product.limbs[0]) if product.limbs else product.word


cdef object spell_entry(Arithmetic kind, const uint64_t* entry):
    return log_of((<const Scaled*>entry)[0]) if kind == SCALED else <object>entry[0]


def bound_bits(double blocks, double slack):
    """No count of so many blocks, with so many cells to spare, has more bits."""
    return most_bits(blocks, slack)


def small_binomial(int blocks, int64_t slack, arithmetic):
    """The count of a blank line. In exact arithmetic it takes quadratic time."""
    cdef Job job
    cdef Product product
    begin(&job)
    begin_product(&product, kind_of(arithmetic), modulus_of(arithmetic))
    try:
        with nogil:
            if not open_limbs(&job, &product, most_bits(blocks, slack)):
                times_blank(&job, &product, blocks, slack)
        raise_for(&job, close_limbs(&job, &product))
        return spell_product(&product)
    finally:
        release(&job)


@cython.final
cdef class Banded:
    """A line and its bands."""

    def __cinit__(self, OwnedLine owner not None, deadline):
        cdef const Line* line = &owner.line
        cdef Status status
        begin_until(&self.job, deadline)
        self.owner = owner
        with nogil:
            status = open_bands(&self.job, &self.bands, line) or find_bands(
                &self.job, &self.bands, line
            )
        raise_for(&self.job, self.job.stopped)
        renew(&self.job, None)
        self.has_placement = status == DONE
        self.whole = whole_line(line, &self.bands)

    def __dealloc__(self):
        release(&self.job)

    cdef Piece mirrored(self, const Piece* piece) except *:
        with cython.critical_section(self):
            if not self.image.line:
                self.image = mirror_line(&self.job, self.whole.line, &self.bands)
        raise_for(&self.job, self.job.stopped)
        return mirror_piece(&self.image, piece)

    def as_one_part(self):
        cdef Part part = Part()
        part.banded, part.piece, part.area = self, self.whole, area_of(&self.whole)
        return part

    def parts(self, int64_t most_area):
        """Each is one piece, or several within an area. There are none without a placement."""
        cdef Part part
        cdef list parts = []
        cdef int first = 0
        while self.has_placement and first < self.whole.stop:
            part = Part()
            part.banded, part.piece = self, next_part(&self.whole, first, most_area)
            part.area, first = area_of(&part.piece), part.piece.stop
            parts.append(part)
        return parts


@cython.final
cdef class Part:
    @property
    def blocks(self):
        return self.piece.stop - self.piece.first

    @property
    def first(self):
        return self.piece.first

    @property
    def least(self):
        return self.piece.least

    @property
    def slack(self):
        return self.piece.greatest - self.piece.least

    @property
    def is_blank(self):
        return is_blank_piece(&self.piece)

    def cost(self, arithmetic):
        """Of the modular or logarithmic recurrence, in nanoseconds."""
        return recurrence_cost(self.piece.stop - self.piece.first, self.area, kind_of(arithmetic))

    def count(self, arithmetic, deadline):
        """For a light part."""
        cdef Job job
        cdef Product product
        begin_until(&job, deadline)
        begin_product(&product, kind_of(arithmetic), modulus_of(arithmetic))
        try:
            with nogil:
                count_part(&job, &product, &self.piece, lanes)
            raise_for(&job, job.stopped)
            return spell_product(&product)
        finally:
            release(&job)
