# Stochastic traceback through the stretches of count/convolution.pxd, for a line of any length.
#
# The way forward saves the totals before each stretch. On the way back a sample is at some block as
# it leaves a stretch. Across a sweep it follows the odds of each node. Across a jump it picks the
# block with which it came in, and places those between as in a blank line.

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
from fastnono._kernel.job cimport Bookmark, Job, Status, allocate, bookmark, release_since, spend
from fastnono._kernel.listing.odds cimport Odds, weigh_shifts
from fastnono._kernel.listing.referee cimport (
    CloseCall, Option, as_fraction, ask_referee, close_call, error_after, is_close
)
from fastnono._kernel.listing.steps cimport (
    PLACE, TOO_CLOSE, Samples, Step, rule_on_step, sample_blank, step_by_odds
)
from fastnono._kernel.probes cimport took
from fastnono._kernel.random cimport Generator, next_word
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


cdef inline int rule_on_source(
    Job* job, const Tracer* tracer, const Stage* stage, int first, int j, uint64_t word
) noexcept nogil:
    """Has the referee choose among the blocks from j down to `first` whose totals are not 0."""
    cdef Bookmark mark = bookmark(job)
    cdef Option* option = <Option*>allocate(job, j + 1 - first, sizeof(Option))
    cdef int options = 0, ruling, source
    if not option:
        return j
    for source in range(j, first - 1, -1):
        if stage.totals[source].fraction:
            option[options] = Option(
                block=source, shift=stage.shift - 1, blank_blocks=j - source,
                blank_slack=stage.stretch.shifts - 1,
            )
            options += 1
    took("sample: a close call on a jump")
    cdef CloseCall call = close_call(word, tracer.line, option, options)
    ruling = ask_referee(job, tracer.samples.referee, call)
    source = j if job.stopped else option[ruling].block
    release_since(job, mark)
    return source


cdef inline int sample_source(
    Job* job, const Tracer* tracer, const Stage* stage, int j, Generator* generator
) noexcept nogil:
    """Picks the block with which a path came into a jump that it leaves at block j."""
    cdef uint64_t word = next_word(generator)
    cdef int first = j, chosen = j, source
    cdef double border = 0  # between this option and the one before
    cdef bint is_first_option = True
    cdef Scaled weight
    while first > stage.first and stage.fits[first - 1]:
        first -= 1
    cdef Scaled total = convolve_scaled(
        stage.totals + first, tracer.binomials + j - first, j + 1 - first
    )
    spend(job, 20 * (j + 1 - first))
    for source in range(j, first - 1, -1):
        if not stage.totals[source].fraction:
            continue
        if not is_first_option and is_close(word, border, tracer.error):
            return rule_on_source(job, tracer, stage, first, j, word)
        if as_fraction(word) < border:
            break
        chosen, is_first_option = source, False
        weight = multiply_scaled(stage.totals[source], tracer.binomials[j - source])
        border += quotient_of(weight, total)
    return chosen


cdef inline void trace_jump(Job* job, const Tracer* tracer, const Stage* stage) noexcept nogil:
    cdef const Samples* samples = tracer.samples
    cdef int i, source
    took("sample: across a jump")
    list_jump_binomials(tracer.binomials, stage.stop - stage.first, stage.stretch.shifts)
    for i in range(samples.count):
        source = sample_source(job, tracer, stage, tracer.block[i], samples.generator + i)
        sample_blank(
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
    cdef uint64_t word
    cdef Odds odds
    cdef Step step
    cdef int i, j = 0, shift
    took("sample: across a sweep")
    for i in range(samples.count):
        j = max(j, tracer.block[i])
    weigh_sweep(job, tracer, stage, j)
    for i in range(samples.count):
        j, shift = tracer.block[i], stage.stretch.shifts - 1
        while shift >= 0 and j > 0:
            if spend(job, 10):
                return
            odds = tracer.odds[<size_t>(j - stage.first) * LONGEST_SWEEP + shift]
            word = next_word(samples.generator + i)
            step = step_by_odds(odds, word, tracer.error)
            if step == TOO_CLOSE:
                step = rule_on_step(job, samples.referee, tracer.line, word, j, stage.shift + shift)
            if step == PLACE:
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
    if job.stopped:
        return job.stopped
    for i in range(samples.count):
        tracer.block[i] = line.blocks
    while stage and not job.stopped:
        if stage.stretch.is_jump:
            trace_jump(job, &tracer, stage)
        else:
            trace_sweep(job, &tracer, stage)
        stage = stage.earlier
    return job.stopped
