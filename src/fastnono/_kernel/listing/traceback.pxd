# Sampling by stochastic traceback (Ding and Lawrence, "A statistical sampling algorithm for RNA
# secondary structure prediction", 2003): a walk back that follows the odds is a uniform placement.

from libc.math cimport fabs
from libc.stdint cimport int64_t, uint64_t

from fastnono._base.thresholds cimport ONE_REGION_AREA
from fastnono._kernel.count.arithmetic cimport SCALED
from fastnono._kernel.count.conversions cimport list_known
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport Job, Status, afford, allocate, pass_on, release, spend
from fastnono._kernel.listing.checkpoints cimport (
    ONE_REGION, Checkpoints, Region, choose_spacing, node_at, open_checkpoints, open_region,
    saved_bytes
)
from fastnono._kernel.listing.odds cimport Odds, weigh_region
from fastnono._kernel.listing.referee cimport (
    Referee, as_fraction, ask_about_step, error_after, ruling_on
)
from fastnono._kernel.listing.walks cimport Walker, can_walk, next_corner, open_walkers, take_step
from fastnono._kernel.random cimport Generator, next_word
from fastnono._kernel.solve.pieces cimport Piece, area_of
from fastnono._kernel.sparse cimport Sparse


cdef enum:
    PLACE = 0   # as the referee numbers them
    SLIDE = 1


cdef struct Samples:
    int count
    Generator* generator    # for each, so that none depends on the order of the work
    int64_t* shifts         # for each, those of a piece's blocks, from the piece's least
    size_t stride           # between the shifts of one sample and the next
    Referee* referee


cdef inline int draw_step(
    Odds odds, Generator* generator, const Referee* referee, double error, uint64_t* drawn
) noexcept nogil:
    """PLACE or SLIDE, or -1 on a close call about the word that it drew."""
    if not (odds.place and odds.slide):
        return PLACE if odds.place else SLIDE
    drawn[0] = next_word(generator)
    if fabs(as_fraction(drawn[0]) - odds.place) <= error:
        return ruling_on(referee, drawn[0])
    return PLACE if as_fraction(drawn[0]) < odds.place else SLIDE


cdef inline void draw_across(
    Job* job, const Checkpoints* saved, const Region* region, Walker* walker, Generator* generator,
    Referee* referee,
) noexcept nogil:
    cdef const Piece* piece = &saved.piece
    # A total is rounded once for each step of a path.
    cdef double error = error_after(
        referee, piece.stop - piece.first + piece.greatest - piece.least
    )
    cdef const Odds* odds = <const Odds*>region.table
    cdef uint64_t drawn = 0
    cdef Sparse line
    cdef int step
    while can_walk(saved, region, walker) and not spend(job, 10):
        step = draw_step(
            odds[node_at(region, walker.block, walker.shift)], generator, referee, error, &drawn
        )
        if step >= 0:
            take_step(saved, walker, step == PLACE)
        elif not list_known(job, &line, piece):
            ask_about_step(
                job, referee, &line, drawn, walker.block - piece.first, walker.shift - piece.least
            )


cdef inline Status open_odds(
    Job* job, Checkpoints* saved, const Piece* piece, const Kernels* level
) noexcept nogil:
    """Checkpoints in floating point, of which a small piece needs none."""
    cdef double area = area_of(piece)
    cdef int spacing = ONE_REGION
    if area > min(<size_t>ONE_REGION_AREA, job.limit // 64):
        spacing = choose_spacing(area, SCALED, 0, job.limit)
        afford(job, saved_bytes(area, spacing, 0))
    return job.stopped or open_checkpoints(job, saved, piece, SCALED, spacing, 0, level)


cdef inline Status trace_through_checkpoints(
    Job* job, const Samples* samples, const Piece* piece, const Kernels* level
) noexcept nogil:
    cdef Walker* walkers = <Walker*>allocate(job, samples.count, sizeof(Walker))
    cdef Walker corner
    cdef Checkpoints saved
    cdef Region region
    cdef int i, j
    if open_walkers(job, walkers, samples.count, piece, 0) or open_odds(job, &saved, piece, level):
        return job.stopped
    open_region(&region, job)
    while not job.stopped and next_corner(&saved, walkers, samples.count, &corner):
        weigh_region(&saved, &region, corner.block, corner.shift)
        for i in range(0 if pass_on(job, &region.job) else samples.count):
            draw_across(job, &saved, &region, walkers + i, samples.generator + i, samples.referee)
    release(&region.job)
    for i in range(samples.count):
        for j in range(piece.stop - piece.first):
            samples.shifts[i * samples.stride + j] = walkers[i].shifts[j] - piece.least
    return job.stopped
