# Stochastic traceback through the stretches of count/convolution.pxd, for a line of any length.
#
# The way forward saves the totals before each stretch. On the way back a sample is at some block as
# it leaves a stretch. Across a sweep it follows the odds of each node. Across a jump it draws the
# block with which it came in, and places those between as in a blank line.

from libc.math cimport fabs
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy, memset

from fastnono._kernel.bits cimport words_for
from fastnono._kernel.count.arithmetic cimport (
    SCALED, Scaled, convolve_scaled, multiply_scaled, quotient_of
)
from fastnono._kernel.count.convolution cimport (
    Convolution, Stretch, cross_stretch, list_jump_binomials, next_stretch, open_convolution
)
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.count.transitions cimport Transitions, find_sparse_transitions
from fastnono._kernel.job cimport Job, Status, allocate, spend
from fastnono._kernel.listing.odds cimport Odds, weigh_shifts
from fastnono._kernel.listing.referee cimport (
    Option, add_option, as_fraction, ask_about_step, error_after, open_close_call, ruling_on
)
from fastnono._kernel.listing.traceback cimport PLACE, Samples, draw_step
from fastnono._kernel.random cimport Generator, choose_numbers, next_word
from fastnono._kernel.sparse cimport Sparse, sparse_slack


cdef enum:
    LONGEST_SWEEP = 256     # shifts, whose odds are held for all the blocks at once


cdef struct Stage:
    # A stretch, and what `Convolution` held before it. The arrays go by a block's number.
    Stage* earlier
    Stretch stretch
    int64_t shift
    int first
    int stop
    Scaled* totals
    char* fits


cdef struct Tracer:
    const Sparse* line
    const Samples* samples
    int* block          # that each sample is at
    double error        # of any odds
    Scaled* binomials   # of the jump at hand
    Odds* odds          # of the sweep at hand: LONGEST_SWEEP for each block of its stage


cdef inline void draw_blank(
    Job* job, Generator* generator, int64_t* shifts, int blocks, int64_t least, int64_t slack
) noexcept nogil:
    """Block j's shift is the j-th of as many different numbers, less j ("stars and bars")."""
    cdef int j
    choose_numbers(job, generator, shifts, blocks, blocks + slack)
    for j in range(blocks):
        shifts[j] += least - j


cdef inline Stage* save_stage(Job* job, Convolution* forward, Stage* earlier) noexcept nogil:
    cdef Stretch stretch = next_stretch(forward)
    cdef int first = forward.first, blocks = forward.stop - first
    cdef Stage* stage = <Stage*>allocate(job, 1, sizeof(Stage))
    cdef Scaled* totals = <Scaled*>allocate(job, blocks, sizeof(Scaled))
    cdef char* fits = <char*>allocate(job, blocks, 1)
    if not job.stopped:
        memcpy(totals, <Scaled*>forward.totals + first, blocks * sizeof(Scaled))
        memcpy(fits, forward.fits + first, blocks)
        stage.earlier, stage.stretch, stage.shift = earlier, stretch, forward.shift
        stage.first, stage.stop = first, forward.stop
        stage.totals, stage.fits = totals - first, fits - first
    return stage


cdef inline int settle_source(
    Job* job, const Tracer* tracer, const Stage* stage, int source, int j, uint64_t drawn
) noexcept nogil:
    """The referee's ruling among the blocks from j down to `source` whose totals are not 0."""
    cdef int ruling = ruling_on(tracer.samples.referee, drawn), i
    cdef bint asks = ruling < 0 and open_close_call(
        job, tracer.samples.referee, tracer.line, drawn, j + 1 - source
    )
    for i in range(j, source - 1, -1):
        if not stage.totals[i].fraction:
            continue
        if asks:
            add_option(tracer.samples.referee, Option(
                block=i, shift=stage.shift - 1, blank_blocks=j - i,
                blank_slack=stage.stretch.shifts - 1,
            ))
        if ruling == 0:
            return i
        ruling -= 1
    return j


cdef inline int draw_source(
    Job* job, const Tracer* tracer, const Stage* stage, int j, Generator* generator
) noexcept nogil:
    """The block with which a path came into a jump that it leaves at block j."""
    cdef uint64_t drawn = next_word(generator)
    cdef int source = j, chosen = j, options = 0, i
    cdef double reached = 0
    cdef bint is_close = False
    while source > stage.first and stage.fits[source - 1]:
        source -= 1
    cdef Scaled total = convolve_scaled(
        stage.totals + source, tracer.binomials + j - source, j + 1 - source
    )
    for i in range(j, source - 1, -1):
        if stage.totals[i].fraction:
            is_close |= options > 0 and fabs(as_fraction(drawn) - reached) <= tracer.error
            chosen, options = i if reached <= as_fraction(drawn) else chosen, options + 1
            reached += quotient_of(multiply_scaled(stage.totals[i], tracer.binomials[j - i]), total)
    spend(job, 20 * (j + 1 - source))
    return settle_source(job, tracer, stage, source, j, drawn) if is_close else chosen


cdef inline void trace_jump(Job* job, const Tracer* tracer, const Stage* stage) noexcept nogil:
    cdef const Samples* samples = tracer.samples
    cdef int i, source
    list_jump_binomials(tracer.binomials, stage.stop - stage.first, stage.stretch.shifts)
    for i in range(samples.count):
        source = draw_source(job, tracer, stage, tracer.block[i], samples.generator + i)
        draw_blank(
            job, samples.generator + i, samples.shifts + i * samples.stride + source,
            tracer.block[i] - source, stage.shift, stage.stretch.shifts - 1,
        )
        tracer.block[i] = source
        if job.stopped:
            return


cdef inline void weigh_sweep(
    Job* job, const Tracer* tracer, const Stage* stage, int last_block
) noexcept nogil:
    cdef Scaled above[LONGEST_SWEEP]
    cdef Scaled total
    cdef Transitions masks
    cdef int shifts = stage.stretch.shifts, j, w
    memset(above, 0, sizeof(above))
    for j in range(stage.first, last_block + 1):
        find_sparse_transitions(&masks, tracer.line, j, stage.shift, words_for(shifts))
        total = stage.totals[j]
        for w in range(words_for(shifts)):
            total = weigh_shifts(
                above + 64 * w, min(64, shifts - 64 * w), masks.fits[w], masks.empty[w], total,
                tracer.odds + <size_t>(j - stage.first) * LONGEST_SWEEP + 64 * w,
            )
        if spend(job, 4 * shifts):
            return


cdef inline void trace_sweep(Job* job, const Tracer* tracer, const Stage* stage) noexcept nogil:
    cdef const Samples* samples = tracer.samples
    cdef uint64_t drawn = 0
    cdef int i, j = 0, shift, step
    for i in range(samples.count):
        j = max(j, tracer.block[i])
    weigh_sweep(job, tracer, stage, j)
    for i in range(samples.count):
        j, shift = tracer.block[i], stage.stretch.shifts - 1
        while shift >= 0 and j > 0 and not spend(job, 10):
            step = draw_step(
                tracer.odds[<size_t>(j - stage.first) * LONGEST_SWEEP + shift],
                samples.generator + i, samples.referee, tracer.error, &drawn,
            )
            if step < 0:
                ask_about_step(job, samples.referee, tracer.line, drawn, j, stage.shift + shift)
            elif step == PLACE:
                j -= 1
                samples.shifts[i * samples.stride + j] = stage.shift + shift
            else:
                shift -= 1
        tracer.block[i] = j


cdef inline Status trace_through_stretches(
    Job* job, const Samples* samples, const Sparse* line, const Kernels* level
) noexcept nogil:
    cdef Convolution forward
    cdef Stage* stage = NULL
    cdef Tracer tracer
    cdef double roundings = 0
    cdef int i
    open_convolution(job, &forward, line, SCALED, 0)
    forward.longest_sweep = LONGEST_SWEEP
    tracer.line, tracer.samples, tracer.binomials = line, samples, <Scaled*>forward.binomials
    tracer.block = <int*>allocate(job, samples.count, sizeof(int))
    tracer.odds = <Odds*>allocate(job, <uint64_t>(line.blocks + 1) * LONGEST_SWEEP, sizeof(Odds))
    while forward.shift <= sparse_slack(line) and not job.stopped:
        stage = save_stage(job, &forward, stage)
        if not job.stopped:
            cross_stretch(job, &forward, stage.stretch, level)
            # A jump rounds four times a block for a binomial, and twice more to add the terms up.
            roundings += 6 * (stage.stop - stage.first) + LONGEST_SWEEP
    tracer.error = error_after(samples.referee, roundings)
    for i in range(0 if job.stopped else samples.count):
        tracer.block[i] = line.blocks
    while stage and not job.stopped:
        (trace_jump if stage.stretch.is_jump else trace_sweep)(job, &tracer, stage)
        stage = stage.earlier
    return job.stopped
