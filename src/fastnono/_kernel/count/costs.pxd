# The table of costs: about how many nanoseconds each way to count or sample a piece takes. They are
# the same for every CPU level, since a logarithm's last digits depend on the method that is chosen.
# `python -m bench.cliffs` compares them with measured times.

from libc.math cimport INFINITY, ceil, log2, pow
from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport AREA_PER_ITEM, CELLS_PER_KNOWN
from fastnono._kernel.count.arithmetic cimport SCALED, Arithmetic
from fastnono._kernel.count.convolution cimport sweep_length
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.sparse cimport Sparse, sparse_slack


cdef enum:
    STRIP = 48              # blocks that the wavefront takes at once, on a typical level


cdef struct Shape:
    # What the costs need to know of a piece.
    int blocks
    int64_t slack
    double area
    int64_t cells_to_mask  # 0 if it has masks already
    const Sparse* sparse    # NULL if too many cells are known for that to be of use


# Ways in machine words.

cdef inline double scalar_cost(const Shape* shape) noexcept nogil:
    return 20 * shape.blocks + 1.1 * shape.area


cdef inline double strip_cost(double blocks, double shifts) noexcept nogil:
    """Of a wavefront over so many shifts for each block."""
    return 800 + 25 * blocks + 6 * ceil(blocks / STRIP) * (shifts + 2 * STRIP)


cdef inline double wavefront_cost(const Shape* shape) noexcept nogil:
    return strip_cost(shape.blocks, shape.area / shape.blocks)


cdef inline double masking_cost(const Shape* shape) noexcept nogil:
    if not shape.cells_to_mask:
        return 0
    return INFINITY if shape.cells_to_mask > MAX_LENGTH else 0.1 * shape.cells_to_mask


cdef inline double recurrence_cost(const Shape* shape, Arithmetic arithmetic) noexcept nogil:
    if arithmetic == SCALED:
        return masking_cost(shape) + wavefront_cost(shape)
    return masking_cost(shape) + min(scalar_cost(shape), wavefront_cost(shape))


cdef inline bint has_few_known(const Shape* shape, int64_t known, int64_t cells) noexcept nogil:
    """Whether listing the known cells would cost little beside the recurrence."""
    return CELLS_PER_KNOWN * known < cells and AREA_PER_ITEM * (known + shape.blocks) < shape.area


cdef inline double convolution_cost(const Shape* shape, Arithmetic arithmetic) noexcept nogil:
    """A known cell takes the sweeps in which every block passes it, or else a short sweep and a
    jump for each end of each block. Cells that lie close share that work."""
    cdef const Sparse* line = shape.sparse
    if not line:
        return INFINITY
    cdef double blocks = line.blocks + 1, setup = 60 * blocks + 500
    cdef double jump = setup + blocks * blocks * (1.5 if arithmetic == SCALED else 0.4)
    cdef double sweep = strip_cost(blocks, sweep_length(line.blocks + 1))
    cdef double shift = sweep / sweep_length(line.blocks + 1), total = 2 * setup
    cdef double passing = min(shift * line.offset[line.blocks] + sweep, 2 * blocks * (sweep + jump))
    cdef int i
    for i in range(line.known):
        total += passing if i == 0 else min(
            passing + jump, 20 + shift * (line.position[i] - line.position[i - 1])
        )
    return total


cdef inline int64_t window_width(const Sparse* line) noexcept nogil:
    """From the first known cell to the last."""
    return line.position[line.known - 1] + 1 - line.position[0] if line.known else 0


cdef inline double transfer_cost(
    const Shape* shape, Arithmetic arithmetic, double memory_limit
) noexcept nogil:
    cdef const Sparse* line = shape.sparse
    if not line or not line.known or 35.0 * line.offset[line.blocks] > memory_limit:
        return INFINITY
    cdef double states = line.offset[line.blocks], band = min(states, sparse_slack(line))
    if arithmetic == SCALED:
        return 20 * states + window_width(line) * (20 + 3 * band)
    return 100_000 + 100 * states + window_width(line) * (20 + 1.2 * band)


# Ways to an exact count of so many bits, besides one count in words for each remainder.

cdef inline double carry_save_cost(const Shape* shape, double bits, double size) noexcept nogil:
    """`bits` are those of the longer half, and `size` the bytes of both."""
    return masking_cost(shape) + shape.area * (0.6 + bits / 1800) + size / 2


cdef struct Crossings:
    # The work of _lines/crossings.py.
    double pairs    # of a state and a crossing that it can reach, each of which takes a binomial
    double states   # the most at any known cell


cdef inline Crossings count_crossings(const Sparse* line) noexcept nogil:
    cdef double size = <double>line.offset[line.blocks] / line.blocks, before = 1, states, reach
    cdef Crossings found = Crossings(pairs=0, states=1)
    cdef int first = 0, stop = 0, i
    for i in range(line.known):
        while line.offset[first + 1] + line.high[first] <= line.position[i]:
            first += 1
        while stop < line.blocks and line.offset[stop] + line.low[stop] <= line.position[i]:
            stop += 1
        states = stop - first + 1
        if line.cell[i]:
            states += min(
                <double>line.offset[stop] - line.offset[first], states * sparse_slack(line)
            )
        reach = (line.position[i] - (line.position[i - 1] if i else 0)) / size + 2
        found.pairs += 3 + before * states * min(1.0, reach / (stop - first + 1))
        found.states, before = max(found.states, states), states
    found.pairs += before
    return found


cdef inline double crossings_cost(const Shape* shape, double bits, double limit) noexcept nogil:
    cdef const Sparse* line = shape.sparse
    if not line:
        return INFINITY
    cdef Crossings work = count_crossings(line)
    cdef double limbs = bits / 64
    cdef double factors = min(<double>line.offset[line.blocks] / line.blocks, line.blocks)
    cdef double pair = 3000 + factors * (50 + limbs * log2(line.length) / 50) + pow(limbs, 1.55)
    if 2 * work.states * (300 + bits / 8) > limit:
        return INFINITY
    return 300.0 * line.blocks + work.pairs * pair


cdef inline double series_cost(const Shape* shape, double limit) noexcept nogil:
    cdef const Sparse* line = shape.sparse
    if not line or not line.known:
        return INFINITY
    cdef Crossings work = count_crossings(line)
    cdef double sources = min(work.states, 1 + window_width(line) / 2.0)  # of each state
    cdef double ratio_bits = line.offset[line.blocks] * sources * log2(line.length)
    cdef double terms_held = work.states * min(1.0, 4096.0 / line.blocks) * sources
    if 150.0 * line.blocks + 2 * terms_held * (600 + window_width(line)) > limit:
        return INFINITY
    return work.pairs * (3000 + 500 * sources) + work.states * sources * 6000 + 130 * ratio_bits


# Ways to draw so many samples.

cdef inline double trial_cost(const Shape* shape) noexcept nogil:
    """Of one placement in the blank piece, tried against the known cells."""
    return 200 + min(150.0 * shape.blocks, 3.0 * (shape.blocks + shape.slack)) + (
        30 * shape.sparse.known
    )


cdef inline double checkpoint_traceback_cost(const Shape* shape, double samples) noexcept nogil:
    cdef double steps = <double>shape.blocks + shape.slack
    return 1.5 * recurrence_cost(shape, SCALED) + min(4 * shape.area, 500 * steps * samples) + (
        8 * steps * samples
    )


cdef inline double convolution_traceback_cost(const Shape* shape, double samples) noexcept nogil:
    if not shape.sparse:
        return INFINITY
    return 16 * convolution_cost(shape, SCALED) + (
        samples * (shape.sparse.known + 1) * 150 * shape.blocks
    )
