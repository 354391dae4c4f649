# The plan for the exact count of one piece, which _lines/exact.py carries out.
#
# Uses values/numbers.pxi, values/jobs.pxi, values/levels.pxi, lines/counting.pxi, lines/pieces.pxi.

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.count.arithmetic cimport MODULAR
from fastnono._kernel.count.exact_plan cimport (
    BY_CARRY_SAVE, BY_HOPS, Choice, ExactPlan, Means, choose_way, count_by_carry_save,
    plan_binomial, plan_exactly, weigh_way
)
from fastnono._kernel.count.hops cimport count_by_hops, remainders_by_hops
from fastnono._kernel.count.plan cimport Plan, times_planned
from fastnono._kernel.count.product cimport Product, begin_product
from fastnono._kernel.job cimport Job, release

# In the order of `ExactWay`.
EXACT_WAYS = ("remainders", "series", "carry-save", "hops", "prime hops", "binomial", "light")


@cython.final
@cython.no_gc
cdef class PiecePlan:
    """Names the `way` to one factor of an exact count, and does the kernel's part of it.

    At first it holds the way for one core. `choose` makes that final, after which it is read-only.
    """
    cdef Job job
    cdef ExactPlan exact
    cdef Choice choice
    cdef readonly OwnedPiece piece  # None for a blank line
    cdef readonly int blocks
    cdef readonly int64_t slack

    def __init__(self):
        raise TypeError("a plan comes from plan_piece")

    def __dealloc__(self):
        release(&self.job)

    @property
    def way(self):
        return EXACT_WAYS[self.choice.way]

    @property
    def nanoseconds(self):
        return self.choice.nanoseconds

    @property
    def primes_at_once(self):
        return self.choice.primes_at_once

    @property
    def bits(self):
        """The count has no more bits than this."""
        return self.exact.bits

    def choose(self, effort, int executor_cores=0):
        """Chooses for the effort's threads, or for an executor if that has any cores."""
        cdef Means means = Means(cores=effort.workers, is_remote=False)
        cdef Job job
        if not self.exact.has_choice:
            return
        if executor_cores:
            means = Means(cores=executor_cores, is_remote=True)
        begin_with(&job, effort)
        try:
            with nogil:
                self.choice = choose_way(&job, &self.exact, means, &level.kernels)
            raise_for(&job, job.stopped)
        finally:
            release(&job)

    def insist(self, str way, int cores=1, dict rates=None):
        """Takes a given way, for tests and benchmarks. Returns whether it can be used.

        `rates` stand in for the tuned ones, by the names of `Rates`.
        """
        assert self.exact.has_choice
        if rates is not None:
            self.exact.plan.shape.rates = rates
        self.choice = weigh_way(
            &self.job, &self.exact, EXACT_WAYS.index(way), Means(cores=cores, is_remote=False)
        )
        return self.choice.nanoseconds < INFINITY

    def sweep(self, effort):
        """Returns the count, if the way is "carry-save" or "hops"."""
        cdef Job job
        cdef const uint64_t* limbs
        assert self.choice.way in (BY_CARRY_SAVE, BY_HOPS) and self.choice.nanoseconds < INFINITY
        begin_with(&job, effort)
        try:
            with nogil:
                if self.choice.way == BY_HOPS:
                    limbs = count_by_hops(&job, self.exact.routes, self.exact.bits, &level.kernels)
                else:
                    limbs = count_by_carry_save(&job, &self.exact, &level.kernels)
            finish(&job)
            return int_of_words(limbs + 1, limbs[0])
        finally:
            release(&job)

    def remainder(self, modulus, effort):
        """Returns the count's remainder, by the cheapest method in words."""
        cdef Job job
        cdef Plan plan = self.exact.plan  # a method may give it masks
        cdef Product product
        if not self.exact.has_choice:  # another process, with other limits, chose the way
            return self.piece.count(modulus, effort)
        begin_product(&product, MODULAR, read_modulus(modulus))
        begin_with(&job, effort)
        try:
            with nogil:
                times_planned(&job, &product, &plan, &level.kernels)
            return value_of(&job, &product)
        finally:
            release(&job)

    def hop_with(self, list primes not None, effort):
        """Returns the count's remainder by each of some odd primes below 2**30."""
        cdef Job job
        cdef int count = len(primes), i
        cdef uint64_t* numbers
        if not self.exact.has_routes:  # another process, with other limits, chose the way
            return [self.remainder(prime, effort) for prime in primes]
        begin_with(&job, effort)
        try:
            numbers = <uint64_t*>allocate_or_raise(&job, count, 8)
            for i in range(count):
                numbers[i] = primes[i]
            with nogil:
                remainders_by_hops(&job, self.exact.routes, numbers, count, &level.kernels)
            finish(&job)
            return [numbers[i] for i in range(count)]
        finally:
            release(&job)


cdef PiecePlan plan_blank(int blocks, int64_t slack):
    cdef PiecePlan plan = PiecePlan.__new__(PiecePlan)
    plan.blocks, plan.slack = blocks, slack
    plan.choice = plan_binomial(&plan.exact, blocks, slack)
    return plan


cpdef PiecePlan plan_piece(OwnedPiece piece):
    """Plans a piece that is light, or has no cut within it. It makes no pass over the area."""
    cdef PiecePlan plan = PiecePlan.__new__(PiecePlan)
    assert piece is not None and piece.blocks
    plan.piece, plan.blocks, plan.slack = piece, piece.blocks, piece.slack
    begin(&plan.job)
    with nogil:
        plan.choice = plan_exactly(&plan.job, &plan.exact, &piece.piece)
    raise_for(&plan.job, plan.job.stopped)
    return plan


cpdef list plans_of(OwnedPiece whole):
    """Cuts some blocks into pieces, the product of whose counts is theirs, and plans each."""
    return [plan_piece(piece) for piece in whole.pieces(lightest_area())]
