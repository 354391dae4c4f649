# Drawing placements exactly uniformly, a piece at a time and without the line's count.
#
# A blank piece is drawn directly. One with few known cells is first tried by rejection. Any other
# takes the cheaper traceback.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport FAVOUR_REJECTION, FAVOUR_STRETCHES, SAMPLED_TOGETHER
from fastnono._kernel.count.conversions cimport list_known
from fastnono._kernel.count.costs cimport (
    checkpoint_traceback_cost, convolution_traceback_cost, trial_cost
)
from fastnono._kernel.count.plan cimport Plan, need_masks, open_plan
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport Bookmark, Job, Status, bookmark, release_since
from fastnono._kernel.listing.sparse_traceback cimport draw_blank, trace_through_stretches
from fastnono._kernel.listing.traceback cimport Samples, trace_through_checkpoints
from fastnono._kernel.solve.pieces cimport (
    Piece, is_blank_piece, least_shift, next_piece, piece_slack
)
from fastnono._kernel.sparse cimport Sparse, size_of, sparse_slack


cdef enum Sampler:
    CHEAPEST
    BY_CHECKPOINTS  # these are for tests and benchmarks, which force one on every piece
    BY_STRETCHES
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


cdef inline void draw_by_rejection(
    Job* job, Samples* samples, const Sparse* line, double rival_trials
) noexcept nogil:
    """Takes the first samples off, as long as that looks cheaper than a rival which costs so many
    trials. When it gives up says nothing about the placements that it keeps."""
    cdef double trials = rival_trials / 8, earned = rival_trials / max(samples.count, 1)
    while samples.count and trials >= 1 and not job.stopped:
        draw_blank(job, samples.generator, samples.shifts, line.blocks, 0, sparse_slack(line))
        trials -= 1
        if agrees(line, samples.shifts):
            samples.count, samples.generator = samples.count - 1, samples.generator + 1
            samples.shifts += samples.stride
            trials += earned


cdef inline void draw_piece(
    Job* job, Samples samples, const Piece* piece, Sampler sampler, const Kernels* level
) noexcept nogil:
    cdef Plan plan
    cdef double by_checkpoints, by_stretches, rival
    if open_plan(job, &plan, piece):
        return
    if sampler > BY_CHECKPOINTS and not plan.shape.sparse:
        list_known(job, &plan.sparse, piece)
    by_checkpoints = checkpoint_traceback_cost(&plan.shape, samples.count)
    by_stretches = convolution_traceback_cost(&plan.shape, samples.count) / FAVOUR_STRETCHES
    if sampler == BY_REJECTION:
        draw_by_rejection(job, &samples, &plan.sparse, INFINITY)
    elif sampler == CHEAPEST and plan.shape.sparse:
        rival = min(by_checkpoints, by_stretches) / trial_cost(&plan.shape) * FAVOUR_REJECTION
        draw_by_rejection(job, &samples, &plan.sparse, rival)
    if job.stopped or not samples.count:
        return
    if sampler == BY_STRETCHES or sampler == CHEAPEST and by_stretches < by_checkpoints:
        trace_through_stretches(job, &samples, &plan.sparse, level)
    elif not need_masks(job, &plan):
        trace_through_checkpoints(job, &samples, &plan.masks, level)


cdef inline Status draw_samples(
    Job* job, const Samples* samples, const Piece* whole, Sampler sampler, const Kernels* level
) noexcept nogil:
    """Writes each sample's shifts for the whole line, where there are zeros."""
    cdef Bookmark mark = bookmark(job)
    cdef Samples own = samples[0]
    cdef Piece piece
    cdef int i, j
    piece.stop = whole.first
    while piece.stop < whole.stop and not release_since(job, mark):
        piece = next_piece(whole, piece.stop, SAMPLED_TOGETHER)
        own.shifts = samples.shifts + piece.first
        if piece_slack(&piece) and not is_blank_piece(&piece):
            draw_piece(job, own, &piece, sampler, level)
        else:
            for i in range(own.count):
                draw_blank(
                    job, own.generator + i, own.shifts + i * own.stride, piece.stop - piece.first,
                    0, piece_slack(&piece),
                )
        for i in range(own.count):
            for j in range(piece.stop - piece.first):
                own.shifts[i * own.stride + j] += least_shift(whole, piece.first)
    return job.stopped
