# About how many nanoseconds each sampler takes for some samples of a piece. The table of thresholds
# has the cost of each kind of work. None depends on the CPU level or on the memory limit, so that a
# seed gives the same samples under all.

from libc.math cimport INFINITY

from fastnono._base.thresholds cimport (
    FLANK_STATE_COST, MOST_STATES, NODES_PER_STEP, REJECTION_TRIAL_COST, SAMPLED_OUTSIDE,
    SAVING_SWEEPS, SELECTION_COST, SORTED_BLOCK_COST, STRETCH_SWEEPS, TRIED_CELL_COST,
    WALKED_STEP_COST, WEIGHED_NODE_COST, WIDEST_WINDOW, WINDOW_STATE_COST
)
from fastnono._kernel.count.arithmetic cimport SCALED
from fastnono._kernel.count.costs cimport Shape, convolution_cost, recurrence_cost
from fastnono._kernel.listing.corridor cimport likely_area, likely_depth
from fastnono._kernel.sparse cimport Sparse


cdef inline double blank_sample_cost(const Shape* shape) noexcept nogil:
    cdef double by_sorting = <double>SORTED_BLOCK_COST * shape.blocks
    return min(by_sorting, <double>SELECTION_COST * (shape.blocks + shape.slack))


cdef inline double trial_cost(const Shape* shape) noexcept nogil:
    """A trial is one placement in the blank piece, held against the known cells."""
    cdef double checking = <double>TRIED_CELL_COST * shape.sparse.known
    return REJECTION_TRIAL_COST + blank_sample_cost(shape) + checking


cdef inline double checkpoints_cost(const Shape* whole, double samples) noexcept nogil:
    cdef double steps = <double>whole.blocks + whole.slack, depth
    cdef Shape shape = whole[0]
    if shape.sparse:
        depth = likely_depth(shape.sparse.known, SAMPLED_OUTSIDE)
        shape.area = min(shape.area, likely_area(shape.blocks, shape.slack, depth))
    cdef double sweep = SAVING_SWEEPS * recurrence_cost(&shape, SCALED)
    cdef double nodes_weighed = min(shape.area, NODES_PER_STEP * steps * samples)
    return sweep + WEIGHED_NODE_COST * nodes_weighed + WALKED_STEP_COST * steps * samples


cdef inline double stretches_cost(const Shape* shape, double samples) noexcept nogil:
    if not shape.sparse:
        return INFINITY
    cdef double gaps = shape.sparse.known + 1
    cdef double walk = gaps * SORTED_BLOCK_COST * shape.blocks
    return STRETCH_SWEEPS * convolution_cost(shape, SCALED) + samples * walk


cdef inline double window_cost(const Shape* shape, double samples) noexcept nogil:
    cdef const Sparse* line = shape.sparse
    if not line or not line.known:
        return INFINITY
    cdef double width = line.position[line.known - 1] + 1 - line.position[0]
    cdef double states = line.offset[line.blocks]
    if width > WIDEST_WINDOW or states > MOST_STATES:
        return INFINITY
    cdef double live_states = min(states, <double>shape.slack)
    cdef double crossing = FLANK_STATE_COST * states + WINDOW_STATE_COST * width * live_states
    cdef double walk = WINDOW_STATE_COST * (width * width + live_states) + blank_sample_cost(shape)
    return crossing + samples * walk
