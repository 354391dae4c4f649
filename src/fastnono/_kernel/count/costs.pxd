# About how many nanoseconds each method in machine words takes on a piece, by the rates in
# rates.pxd. exact_costs.pxd goes on to the ways to an exact count. Costs are the same for every CPU
# level, since a logarithm's last digits depend on the method that is chosen.

from libc.math cimport INFINITY, ceil
from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport AREA_PER_ITEM, CELLS_PER_KNOWN
from fastnono._kernel.count.arithmetic cimport SCALED, Arithmetic
from fastnono._kernel.count.convolution cimport sweep_length
from fastnono._kernel.count.rates cimport Rates
from fastnono._kernel.count.recurrence cimport MARGIN
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.line cimport Block
from fastnono._kernel.sparse cimport Sparse, sparse_slack


cdef enum:
    TYPICAL_STRIP = 48          # blocks that the wavefront takes at once, as on AVX2
    TRANSFER_STATE_BYTES = 35   # more than its two `Scaled` numbers and two flags


cdef struct Shape:
    # What the costs need to know of a piece.
    int blocks
    int64_t slack
    double area
    int64_t cells_to_mask   # 0 if it has masks already
    const Sparse* sparse    # NULL if too many cells are known for that to be of use
    Rates rates


cdef inline double scalar_cost(const Shape* shape) noexcept nogil:
    return shape.rates.scalar_block * shape.blocks + shape.rates.scalar_state * shape.area


cdef inline double sweep_cost(const Rates* rates, double blocks, double shifts) noexcept nogil:
    """Returns the cost of a wavefront over so many shifts for each block. A strip takes as many
    further steps as it has blocks to fill, and again to empty."""
    cdef double steps = ceil(blocks / TYPICAL_STRIP) * (shifts + 2 * TYPICAL_STRIP)
    return rates.sweep + rates.sweep_block * blocks + rates.strip_step * steps


cdef inline double wavefront_cost(const Shape* shape) noexcept nogil:
    return sweep_cost(&shape.rates, shape.blocks, shape.area / shape.blocks)


cdef inline double masking_cost(const Shape* shape) noexcept nogil:
    if shape.cells_to_mask > MAX_LENGTH:
        return INFINITY
    return shape.rates.masked_cell * shape.cells_to_mask


cdef inline double recurrence_cost(const Shape* shape, Arithmetic arithmetic) noexcept nogil:
    if arithmetic == SCALED:
        return masking_cost(shape) + wavefront_cost(shape)
    return masking_cost(shape) + min(scalar_cost(shape), wavefront_cost(shape))


cdef inline double masking_bytes(const Shape* shape) noexcept nogil:
    """Bounds what the masks, blocks and bands of a sparse piece take, with their mirror images."""
    cdef int values = 2, j
    if not shape.cells_to_mask:
        return 0
    for j in range(shape.blocks):
        values = max(values, shape.sparse.block[j].color + 1)
    cdef double masks = values * (shape.cells_to_mask / 8.0 + 16)
    return 2 * (masks + (shape.blocks + 2.0) * (sizeof(Block) + 2 * sizeof(int)))


cdef inline double recurrence_bytes(const Shape* shape, Arithmetic arithmetic) noexcept nogil:
    """Bounds what the recurrence takes, with a layer from each end."""
    cdef double bytes_per_shift = 12 if arithmetic == SCALED else 8
    return masking_bytes(shape) + 2 * bytes_per_shift * (shape.slack + 1 + 2 * MARGIN)


cdef inline bint has_few_known(const Shape* shape, int64_t known, int64_t cells) noexcept nogil:
    """Says whether listing the known cells would cost little beside the recurrence."""
    return CELLS_PER_KNOWN * known < cells and AREA_PER_ITEM * (known + shape.blocks) < shape.area


cdef inline double convolution_cost(const Shape* shape, Arithmetic arithmetic) noexcept nogil:
    """A known cell takes the sweeps in which every block passes it, or else a short sweep and a
    jump for each end of each block. Cells that lie close share that work."""
    cdef const Sparse* line = shape.sparse
    cdef const Rates* rates = &shape.rates
    if not line:
        return INFINITY
    cdef double blocks = line.blocks + 1, shifts = sweep_length(line.blocks + 1)
    cdef double pair = rates.scaled_pair if arithmetic == SCALED else rates.modular_pair
    cdef double setup = rates.jump + rates.jump_block * blocks
    cdef double jump = setup + pair * blocks * blocks
    cdef double sweep = sweep_cost(rates, blocks, shifts), shift = sweep / shifts
    cdef double passing = min(shift * line.offset[line.blocks] + sweep, 2 * blocks * (sweep + jump))
    cdef double total = 2 * setup, following
    cdef int i
    if line.known:
        total += passing
    for i in range(1, line.known):
        following = rates.near_cell + shift * (line.position[i] - line.position[i - 1])
        total += min(jump + passing, following)
    return total


cdef inline int64_t window_width(const Sparse* line) noexcept nogil:
    """Returns how many cells there are from the first known one to the last."""
    return line.position[line.known - 1] + 1 - line.position[0] if line.known else 0


cdef inline double transfer_cost(
    const Shape* shape, Arithmetic arithmetic, double memory_limit
) noexcept nogil:
    cdef const Sparse* line = shape.sparse
    cdef const Rates* rates = &shape.rates
    if not line or not line.known:
        return INFINITY
    cdef double states = line.offset[line.blocks], band = min(states, sparse_slack(line))
    cdef double flanks, cell
    if TRANSFER_STATE_BYTES * states > memory_limit:
        return INFINITY
    if arithmetic == SCALED:
        flanks, cell = rates.scaled_flank * states, rates.scaled_state * band
    else:
        flanks = rates.trial_division + rates.modular_flank * states
        cell = rates.modular_state * band
    return flanks + window_width(line) * (rates.window_cell + cell)
