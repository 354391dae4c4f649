# The recurrence over a few blocks and up to a lane's width of shifts, in every lane at once.
# The including file defines Word, `spread`, `gate` and `add`.

from libc.stdint cimport uint64_t


cdef inline void cross(
    void* row, void* totals, const void* fits, const void* empty, int blocks, int shifts,
    uint64_t modulus,
) noexcept nogil:
    """`row` has a vector for each shift, and the others one for each block.

    Blocks go four at a time, which is as many totals as stay in registers.
    """
    cdef Word total[4]
    cdef Word ways, divisor = spread(modulus)
    cdef int first, g, i
    for first in range(0, blocks, 4):
        for g in range(4):
            total[g] = (<Word*>totals)[first + g]
        for i in range(shifts):
            ways = (<Word*>row)[i]
            for g in range(4):
                total[g] = add(total[g], ways, divisor)
                ways = gate(total[g], (<const Word*>fits)[first + g], i)
                total[g] = gate(total[g], (<const Word*>empty)[first + g], i)
            (<Word*>row)[i] = ways
        for g in range(4):
            (<Word*>totals)[first + g] = total[g]
