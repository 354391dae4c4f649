# Sampling placements exactly uniformly, a piece at a time and without the line's count.
#
# A blank piece is sampled directly. One with few known cells is first tried by rejection. Any other
# takes the cheapest traceback:
#
#   through checkpoints    any piece                                traceback.pxd
#   through stretches      few known cells and few blocks           sparse_traceback.pxd
#   through a window       known cells that lie close together      window_traceback.pxd

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport (
    FAVOUR_REJECTION, FAVOUR_STRETCHES, FAVOUR_WINDOW, FIRST_TRIALS, SAMPLED_TOGETHER
)
from fastnono._kernel.count.conversions cimport list_known
from fastnono._kernel.count.costs cimport Shape
from fastnono._kernel.count.plan cimport Plan, need_masks, open_plan
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport Bookmark, Job, Status, bookmark, release_since
from fastnono._kernel.listing.costs cimport (
    checkpoints_cost, stretches_cost, trial_cost, window_cost
)
from fastnono._kernel.listing.sparse_traceback cimport trace_through_stretches
from fastnono._kernel.listing.steps cimport Samples, sample_blank
from fastnono._kernel.listing.traceback cimport trace_through_checkpoints
from fastnono._kernel.listing.window_traceback cimport trace_through_window
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.pieces cimport (
    Piece, is_blank_piece, least_shift, next_piece, piece_slack
)
from fastnono._kernel.sparse cimport Sparse, size_of, sparse_slack


cdef enum Sampler:
    CHEAPEST
    BY_CHECKPOINTS  # tests and benchmarks can force one of these on every piece
    BY_STRETCHES
    BY_WINDOW
    BY_REJECTION


cdef inline bint agrees(const Sparse* line, const int64_t* shifts) noexcept nogil:
    """Whether a placement in the blank line gives the known cells their values."""
    cdef int j = 0, i, value
    for i in range(line.known):
        while j < line.blocks and line.offset[j] + shifts[j] + size_of(line, j) <= line.position[i]:
            j += 1
        value = 0
        if j < line.blocks and line.offset[j] + shifts[j] <= line.position[i]:
            value = line.block[j].color
        if value != line.cell[i]:
            return False
    return True


cdef inline void sample_by_rejection(
    Job* job, Samples* samples, const Sparse* line, double rival_trials
) noexcept nogil:
    """Takes the first samples off, as long as that looks cheaper than a rival which costs so many
    trials. When it gives up says nothing about the placements that it keeps."""
    cdef double trials = FIRST_TRIALS * rival_trials, earned = rival_trials / samples.count
    while samples.count and trials >= 1 and not job.stopped:
        sample_blank(job, samples.generator, samples.shifts, line.blocks, 0, sparse_slack(line))
        trials -= 1
        if agrees(line, samples.shifts):
            took("sample: by rejection")
            samples.count, samples.generator = samples.count - 1, samples.generator + 1
            samples.shifts += samples.stride
            trials += earned


cdef inline Sampler cheapest_traceback(
    const Shape* shape, int samples, double* cost
) noexcept nogil:
    cdef double by_checkpoints = checkpoints_cost(shape, samples)
    cdef double by_stretches = stretches_cost(shape, samples) / FAVOUR_STRETCHES
    cdef double by_window = window_cost(shape, samples) / FAVOUR_WINDOW
    cost[0] = min(by_checkpoints, by_stretches, by_window)
    if cost[0] == by_checkpoints:
        return BY_CHECKPOINTS
    return BY_STRETCHES if cost[0] == by_stretches else BY_WINDOW


cdef inline Status sample_piece(
    Job* job, Samples samples, const Piece* piece, Sampler sampler, const Kernels* level
) noexcept nogil:
    """Samples a piece that is not blank."""
    cdef Plan plan
    cdef double cost = 0, rival_trials
    if open_plan(job, &plan, piece):
        return job.stopped
    if sampler == CHEAPEST:
        sampler = cheapest_traceback(&plan.shape, samples.count, &cost)
        if plan.shape.sparse:
            rival_trials = FAVOUR_REJECTION * cost / trial_cost(&plan.shape)
            sample_by_rejection(job, &samples, &plan.sparse, rival_trials)
    elif sampler != BY_CHECKPOINTS and not plan.shape.sparse:
        list_known(job, &plan.sparse, piece)
    if job.stopped or samples.count == 0:
        return job.stopped

    if sampler == BY_REJECTION:
        sample_by_rejection(job, &samples, &plan.sparse, INFINITY)
    elif sampler == BY_STRETCHES:
        took("sample: through stretches")
        trace_through_stretches(job, &samples, &plan.sparse, level)
    elif sampler == BY_WINDOW:
        took("sample: through a window")
        trace_through_window(job, &samples, &plan.sparse)
    elif not need_masks(job, &plan):
        took("sample: through checkpoints")
        trace_through_checkpoints(job, &samples, &plan.masks, level)
    return job.stopped


cdef inline Status sample_line(
    Job* job, const Samples* samples, const Piece* whole, Sampler sampler, const Kernels* level
) noexcept nogil:
    """Writes each sample's shifts for the whole line, where there are zeros."""
    cdef Bookmark mark = bookmark(job)
    cdef Samples own = samples[0]
    cdef Piece piece
    cdef int64_t* shifts
    cdef int blocks, i, j
    piece.stop = whole.first
    while piece.stop < whole.stop:
        piece = next_piece(whole, piece.stop, SAMPLED_TOGETHER)
        own.shifts, blocks = samples.shifts + piece.first, piece.stop - piece.first
        if piece_slack(&piece) and not is_blank_piece(&piece):
            sample_piece(job, own, &piece, sampler, level)
        else:
            for i in range(own.count):
                shifts = own.shifts + i * own.stride
                sample_blank(job, own.generator + i, shifts, blocks, 0, piece_slack(&piece))
        if release_since(job, mark):
            break
        for i in range(own.count):
            for j in range(blocks):
                own.shifts[i * own.stride + j] += least_shift(whole, piece.first)
    return job.stopped
