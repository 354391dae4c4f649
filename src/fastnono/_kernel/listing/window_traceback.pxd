# Sampling a sparse line whose known cells lie together in a *window*, between two blank flanks. Its
# *states* are those of count/transfer.pxd.
#
#   ??????????????#?#??.#??????????????
#     3. blank    2. walk   1. blank
#                        ^ the exit
#
# A sample first picks its *exit*, the state after the window, by the placements that pass through
# each. The right flank is then blank. So is the left, once the sample has walked back across the
# window. That walk needs only the states that lie within the window's width of the exit.

from libc.float cimport DBL_EPSILON
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._kernel.count.arithmetic cimport (
    SCALED, Scaled, add_scaled, multiply_scaled, quotient_of
)
from fastnono._kernel.count.transfer cimport Transfer, cross_window, list_flank, open_transfer
from fastnono._kernel.job cimport DONE, Job, Status, allocate, spend, spend_on_round
from fastnono._kernel.line cimport UNKNOWN
from fastnono._kernel.listing.odds cimport Odds, add_unlike
from fastnono._kernel.listing.referee cimport (
    CloseCall, Option, as_fraction, ask_referee, close_call, error_after, is_close
)
from fastnono._kernel.listing.steps cimport (
    PLACE, TOO_CLOSE, Samples, Step, rule_on_step, sample_blank, step_by_odds
)
from fastnono._kernel.probes cimport took
from fastnono._kernel.random cimport Generator, next_below, next_word
from fastnono._kernel.sparse cimport Sparse, sparse_slack


cdef struct Exit:
    int block       # the last whose offset the state has reached
    int64_t state


cdef struct WindowTracer:
    const Sparse* line
    const Samples* samples
    Transfer transfer
    int64_t start   # the window's first cell
    int width
    int* value      # of each cell of the window
    Scaled* flank   # the ways into each state, across the left flank
    Exit* exit      # those that some placement takes
    int64_t exits
    Scaled ceiling  # more than the placements through any one exit
    Scaled* ways    # see `ways_into`
    double rounding  # bounds the relative error of any ways


cdef inline Scaled placements_through(const WindowTracer* tracer, int64_t state) noexcept nogil:
    cdef const Transfer* transfer = &tracer.transfer
    return multiply_scaled((<Scaled*>transfer.ways)[state], (<Scaled*>transfer.onward)[state])


cdef inline Status list_exits(Job* job, WindowTracer* tracer) noexcept nogil:
    cdef const Sparse* line = tracer.line
    cdef int64_t first = max(0, tracer.start + tracer.width - sparse_slack(line)), state
    cdef Scaled most = Scaled(fraction=0, exponent=0), own
    cdef int j = 0
    tracer.exits = 0
    for state in range(first, tracer.transfer.last + 1):
        while j < line.blocks and line.offset[j + 1] <= state:
            j += 1
        own = placements_through(tracer, state)
        if own.fraction:
            tracer.exit[tracer.exits] = Exit(block=j, state=state)
            tracer.exits += 1
        if own.exponent > most.exponent or (
            own.exponent == most.exponent and own.fraction > most.fraction
        ):
            most = own
        if spend_on_round(job, state, 10):
            return job.stopped
    tracer.ceiling = multiply_scaled(most, Scaled(fraction=1.001, exponent=0))
    return DONE


cdef inline Status open_window(Job* job, WindowTracer* tracer, const Sparse* line) noexcept nogil:
    cdef Transfer* transfer = &tracer.transfer
    cdef int64_t stop = line.position[line.known - 1] + 1, states = line.offset[line.blocks] + 1
    cdef int i
    tracer.line, tracer.start, tracer.width = line, line.position[0], stop - line.position[0]
    transfer.line, transfer.arithmetic, transfer.modulus = line, SCALED, 0
    tracer.value = <int*>allocate(job, tracer.width, sizeof(int))
    tracer.flank = <Scaled*>allocate(job, states, sizeof(Scaled))
    tracer.exit = <Exit*>allocate(job, states, sizeof(Exit))
    tracer.ways = <Scaled*>allocate(job, tracer.width, sizeof(Scaled) * (tracer.width + 1))
    if open_transfer(job, transfer):
        return job.stopped
    for i in range(tracer.width):
        tracer.value[i] = UNKNOWN
    for i in range(line.known):
        tracer.value[line.position[i] - tracer.start] = line.cell[i]
    list_flank(job, transfer, transfer.ways, 0, tracer.start)
    list_flank(job, transfer, transfer.onward, transfer.last, line.length - stop)
    memcpy(tracer.flank, transfer.ways, states * sizeof(Scaled))
    if job.stopped or cross_window(job, transfer):
        return job.stopped
    # Each flank rounds twice a state, and the window once a cell.
    tracer.rounding = error_after(tracer.samples.referee, 4.0 * states + tracer.width)
    return list_exits(job, tracer)


cdef inline Option option_of(const WindowTracer* tracer, Exit exit) noexcept nogil:
    """Describes the placements through an exit. If that lies within a block, they place it."""
    cdef const Sparse* line = tracer.line
    cdef int64_t shift = tracer.start + tracer.width - exit.state
    cdef int first_free = exit.block if line.offset[exit.block] == exit.state else exit.block + 1
    return Option(
        block=exit.block, shift=shift, blank_blocks=line.blocks - first_free,
        blank_slack=sparse_slack(line) - shift,
    )


cdef inline Option sample_exit(
    Job* job, const WindowTracer* tracer, Generator* generator
) noexcept nogil:
    """Tries exits at random, and keeps one by its share of the ceiling. So a close call needs the
    exact count of that exit alone."""
    cdef Option option
    cdef CloseCall call
    cdef Exit exit
    cdef uint64_t word
    cdef double share
    while True:
        exit = tracer.exit[next_below(generator, tracer.exits)]
        option = option_of(tracer, exit)
        share = quotient_of(placements_through(tracer, exit.state), tracer.ceiling)
        word = next_word(generator)
        if spend(job, 30):
            return option
        if is_close(word, share, share * tracer.rounding + DBL_EPSILON):
            took("sample: a close call on an exit")
            call = close_call(word, tracer.line, &option, 1)
            call.total = tracer.ceiling
            if ask_referee(job, tracer.samples.referee, call) == 0:
                return option
        elif as_fraction(word) < share:
            return option


cdef inline Scaled* ways_into(const WindowTracer* tracer, int cells, int slides) noexcept nogil:
    """Finds the ways to lay the left flank and so many cells of the window, such that the shift is
    then `slides` short of the exit's."""
    return tracer.ways + <size_t>cells * (tracer.width + 1) + slides


cdef inline void find_arrivals(
    const WindowTracer* tracer, int cells, int slides, int64_t state, Scaled* laid, Scaled* spared
) noexcept nogil:
    """Writes the ways into a state whose last cell is part of a block or its gap, and is spare."""
    cdef int value = tracer.value[cells - 1]
    laid[0] = spared[0] = Scaled(fraction=0, exponent=0)
    if state < 0:
        return
    if value == UNKNOWN or value == tracer.transfer.laid[state]:
        laid[0] = ways_into(tracer, cells - 1, slides)[0]
    if (value == UNKNOWN or value == 0) and tracer.transfer.spare[state]:
        spared[0] = ways_into(tracer, cells - 1, slides + 1)[0]


cdef inline Status count_ways(Job* job, const WindowTracer* tracer, int64_t shift) noexcept nogil:
    """Works out `ways_into` for all that can lead to the exit with this shift."""
    cdef int64_t state
    cdef Scaled laid, spared
    cdef int cells, slides
    for slides in range(tracer.width + 1):
        state = tracer.start - shift + slides
        ways_into(tracer, 0, slides)[0] = Scaled(fraction=0, exponent=0)
        if state >= 0:
            ways_into(tracer, 0, slides)[0] = tracer.flank[state]
    for cells in range(1, tracer.width):
        for slides in range(tracer.width - cells + 1):
            state = tracer.start + cells - shift + slides
            find_arrivals(tracer, cells, slides, state, &laid, &spared)
            ways_into(tracer, cells, slides)[0] = add_scaled(laid, spared)
        if spend(job, 5 * tracer.width):
            break
    return job.stopped


cdef inline Status trace_one(
    Job* job, const WindowTracer* tracer, Generator* generator, int64_t* shifts
) noexcept nogil:
    cdef const Sparse* line = tracer.line
    cdef Option exit = sample_exit(job, tracer, generator)
    cdef int j = exit.block, first_free = line.blocks - exit.blank_blocks
    cdef int64_t shift = exit.shift
    cdef Scaled laid, spared
    cdef uint64_t word
    cdef Odds odds
    cdef Step step
    if job.stopped or count_ways(job, tracer, exit.shift):
        return job.stopped
    if j < first_free:
        shifts[j] = shift
    sample_blank(job, generator, shifts + first_free, exit.blank_blocks, shift, exit.blank_slack)
    while j > 0 and line.offset[j] + shift > tracer.start and not job.stopped:
        find_arrivals(
            tracer, line.offset[j] + shift - tracer.start, exit.shift - shift, line.offset[j],
            &laid, &spared,
        )
        add_unlike(laid, spared, &odds)
        word = next_word(generator)
        step = step_by_odds(odds, word, tracer.rounding)
        if step == TOO_CLOSE:
            step = rule_on_step(job, tracer.samples.referee, line, word, j, shift)
        if step == PLACE:
            j -= 1
            shifts[j] = shift
        else:
            shift -= 1
    sample_blank(job, generator, shifts, j, 0, shift)
    return job.stopped


cdef inline Status trace_through_window(
    Job* job, const Samples* samples, const Sparse* line
) noexcept nogil:
    """Samples a line that has a block and a known cell."""
    cdef WindowTracer tracer
    cdef int i
    tracer.samples = samples
    if open_window(job, &tracer, line):
        return job.stopped
    for i in range(samples.count):
        if trace_one(job, &tracer, samples.generator + i, samples.shifts + i * samples.stride):
            break
    return job.stopped
