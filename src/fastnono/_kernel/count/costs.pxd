# Rough nanoseconds for each way to count a piece. They are the same for every CPU level, since a
# logarithm's last digits depend on the method that is chosen.

from libc.stdint cimport int64_t

from fastnono._kernel.count.arithmetic cimport SCALED, Arithmetic
from fastnono._kernel.count.sparse cimport Sparse, count_known, sparse_slack
from fastnono._kernel.count.stretches cimport sweep_length
from fastnono._kernel.solve.pieces cimport Piece, cell_after, first_cell


cdef enum:
    LIGHT_AREA = 1 << 18    # up to here, comparing methods costs more than it can save


cdef inline bint suits_waves(int blocks, int64_t area) noexcept nogil:
    return blocks >= 8 and area >= <int64_t>64 * blocks


cdef inline double recurrence_cost(int blocks, int64_t area, Arithmetic arithmetic) noexcept nogil:
    cdef double step = 0.2 + 2.0 / blocks if suits_waves(blocks, area) else 1
    return area * step * (1.3 if arithmetic == SCALED else 1)


cdef inline bint has_few_known(const Piece* piece, int64_t area) noexcept nogil:
    """Whether listing the known cells would cost little beside the recurrence."""
    cdef int64_t known = count_known(piece)
    return (
        16 * known < cell_after(piece) - first_cell(piece)
        and 400 * (known + piece.stop - piece.first) < area
    )


cdef inline double stretches_cost(const Sparse* line, Arithmetic arithmetic) noexcept nogil:
    """A known cell takes the sweeps in which every block passes it, or else a short sweep and a
    jump for each end of each block. Cells that lie close share that work."""
    cdef double blocks = line.blocks + 1, shift = 0.25 * blocks + 4, setup = 60 * blocks + 500
    cdef double leap = setup + blocks * blocks * (1.5 if arithmetic == SCALED else 0.4)
    cdef double stint = shift * sweep_length(line.blocks + 1), total = 2 * setup
    cdef double passing = min(shift * line.offset[line.blocks] + stint, 2 * blocks * (stint + leap))
    cdef int i
    for i in range(line.known):
        total += passing if i == 0 else min(
            passing + leap, 20 + shift * (line.position[i] - line.position[i - 1])
        )
    return total


cdef inline int64_t patch_width(const Sparse* line) noexcept nogil:
    return line.position[line.known - 1] + 1 - line.position[0] if line.known else 0


cdef inline double patch_cost(const Sparse* line, Arithmetic arithmetic) noexcept nogil:
    cdef double states = line.offset[line.blocks], band = min(states, sparse_slack(line))
    if arithmetic == SCALED:
        return 20 * states + patch_width(line) * (20 + 3 * band)
    return 100_000 + 100 * states + patch_width(line) * (20 + 1.2 * band)


cdef inline double count_pairs(const Sparse* line, double* most_states) noexcept nogil:
    """About how many binomials _counting/points.py takes, and how many states it holds."""
    cdef double size = <double>line.offset[line.blocks] / line.blocks, before = 1, pairs = 0
    cdef double states, reach
    cdef int first = 0, stop = 0, i
    most_states[0] = 1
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
        pairs += 3 + before * states * min(1.0, reach / (stop - first + 1))
        before = states
        most_states[0] = max(most_states[0], states)
    return pairs + before
