# Sampling by stochastic traceback (Ding and Lawrence, "A statistical sampling algorithm for RNA
# secondary structure prediction", 2003): a walk back that follows the odds is a uniform placement.
#
# In a corridor the odds are a little out, since each total lacks some paths. Give each of those
# every blank way on from its node: all these paths leave the corridor, so together they are within
# the bound on such paths. A walker's *trust* is at most
#
#     the paths to its node * the blank ways on from there / that bound
#
# and so the total lacks at most a share of 1 / trust. Only where that could change a step, which is
# next to never, do the walks go on through the whole table. So a corridor never changes a sample.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport SAMPLED_OUTSIDE
from fastnono._kernel.count.conversions cimport list_known
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport (
    Bookmark, Job, Status, allocate, bookmark, pass_on, release, release_since, spend
)
from fastnono._kernel.listing.checkpoints cimport Checkpoints, Region, node_at, open_region
from fastnono._kernel.listing.corridor cimport open_odds_within
from fastnono._kernel.listing.odds cimport Odds, open_odds, weigh_region
from fastnono._kernel.listing.referee cimport error_after, is_close
from fastnono._kernel.listing.steps cimport (
    PLACE, TOO_CLOSE, Samples, Step, rule_on_step, step_by_odds
)
from fastnono._kernel.listing.walks cimport Walker, can_walk, next_corner, open_walkers, take_step
from fastnono._kernel.probes cimport took
from fastnono._kernel.random cimport Generator, next_word, peek_word
from fastnono._kernel.solve.pieces cimport Piece
from fastnono._kernel.sparse cimport Sparse


cdef struct Traceback:
    const Samples* samples
    const Piece* piece
    Checkpoints saved   # of the piece, or of a corridor in it
    Walker* walker      # for each sample
    double* trust       # for each sample; NULL unless they are in a corridor
    double error        # of any odds, by rounding


cdef inline Step settle_step(
    Job* job, const Traceback* trace, const Walker* walker, uint64_t word
) noexcept nogil:
    """Has the referee decide a walker's step, unless the job stops."""
    cdef const Piece* piece = trace.piece
    cdef Bookmark mark = bookmark(job)
    cdef Step step = PLACE
    cdef Sparse line
    if not list_known(job, &line, piece):
        step = rule_on_step(
            job, trace.samples.referee, &line, word, walker.block - piece.first,
            walker.shift - piece.least,
        )
    release_since(job, mark)
    return step


cdef inline double trust_after(
    const Piece* piece, const Walker* walker, Odds odds, Step step, double trust
) noexcept nogil:
    """A step back takes the paths to the node down by its odds, and the blank ways on up."""
    cdef double blocks = piece.stop - walker.block, slides = piece.greatest - walker.shift
    cdef double share = odds.place if step == PLACE else odds.slide
    cdef double alike = blocks if step == PLACE else slides
    return min((trust * share - 1) * ((blocks + slides + 1) / (alike + 1)), 1e300)


cdef inline bint walk_across(
    Job* job, const Traceback* trace, const Region* region, int i
) noexcept nogil:
    """Takes sample i across a region. False if it needs more than the corridor for a step."""
    cdef Walker* walker = trace.walker + i
    cdef Generator* generator = trace.samples.generator + i
    cdef double error = trace.error
    cdef uint64_t word
    cdef Odds odds
    cdef Step step
    while can_walk(&trace.saved, region, walker) and not spend(job, 10):
        odds = (<const Odds*>region.table)[node_at(region, walker.block, walker.shift)]
        if trace.trust:
            if trace.trust[i] < 1:
                return False
            error = trace.error + 1 / trace.trust[i]
            # The referee takes both steps to be allowed, which odds of 0 leave open here.
            if is_close(peek_word(generator), odds.place, error) and (
                odds.place == 0 or odds.slide == 0 or error > 2 * trace.error
            ):
                return False
        word = next_word(generator)
        step = step_by_odds(odds, word, error)
        if step == TOO_CLOSE:
            step = settle_step(job, trace, walker, word)
        if trace.trust:
            trace.trust[i] = trust_after(trace.piece, walker, odds, step, trace.trust[i])
        take_step(&trace.saved, walker, step == PLACE)
    return True


cdef inline bint walk_all(Job* job, const Traceback* trace) noexcept nogil:
    """Takes the samples to their end, unless the job stops. False if one needs more than the
    corridor; all then stay where they are."""
    cdef bint can_go_on = True
    cdef Walker corner
    cdef Region region
    cdef int i
    open_region(&region, job)
    while can_go_on and next_corner(&trace.saved, trace.walker, trace.samples.count, &corner):
        weigh_region(&trace.saved, &region, corner.block, corner.shift)
        if pass_on(job, &region.job):
            break
        for i in range(trace.samples.count):
            can_go_on = walk_across(job, trace, &region, i)
            if not can_go_on:
                break
    release(&region.job)
    return can_go_on


cdef inline Status trace_through_checkpoints(
    Job* job, const Samples* samples, const Piece* piece, const Kernels* level
) noexcept nogil:
    cdef int blocks = piece.stop - piece.first, i, j
    cdef Traceback trace
    trace.samples, trace.piece, trace.trust = samples, piece, NULL
    # A total is rounded once for each step of a path.
    trace.error = error_after(samples.referee, blocks + piece.greatest - piece.least)
    trace.walker = <Walker*>allocate(job, samples.count, sizeof(Walker))
    if job.stopped or open_walkers(job, trace.walker, samples.count, piece, 0):
        return job.stopped

    cdef Bookmark mark = bookmark(job)
    if open_odds_within(job, &trace.saved, piece, SAMPLED_OUTSIDE, level):
        trace.trust = <double*>allocate(job, samples.count, sizeof(double))
    if job.stopped:
        return job.stopped
    if trace.trust:
        for i in range(samples.count):
            trace.trust[i] = 1 / SAMPLED_OUTSIDE
    if not walk_all(job, &trace):
        took("sample: out of the corridor")
        trace.trust = NULL
        if release_since(job, mark) or open_odds(job, &trace.saved, piece, level):
            return job.stopped
        walk_all(job, &trace)

    for i in range(samples.count):
        for j in range(blocks):
            samples.shifts[i * samples.stride + j] = trace.walker[i].shifts[j] - piece.least
    return job.stopped
