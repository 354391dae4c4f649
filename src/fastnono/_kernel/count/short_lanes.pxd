# Counting many short lines of one colour, with a whole line in each vector lane.

from libc.stdint cimport UINT64_MAX, uint64_t

from fastnono._kernel.count.short cimport ShortLine
from fastnono._kernel.vectors cimport LANES64, Lanes64, keep_by_bit, spread64


cdef inline void cross_four(
    Lanes64* layer, const Lanes64* fits, const Lanes64* empty, int shifts
) noexcept nogil:
    """Takes the steps for four blocks, which is as many totals as stay in registers."""
    cdef Lanes64 total[4]
    cdef Lanes64 ways
    cdef int g, i
    for g in range(4):
        total[g] = spread64(0)
    for i in range(shifts):
        ways = layer[i]
        for g in range(4):
            total[g] += ways
            ways = keep_by_bit(total[g], fits[g], i)
            total[g] = keep_by_bit(total[g], empty[g], i)
        layer[i] = ways


cdef inline void count_together(ShortLine** lines, int lanes, uint64_t modulus) noexcept nogil:
    cdef Lanes64 layer[64]
    cdef Lanes64 fits[64]
    cdef Lanes64 empty[64]
    cdef int steps = lines[lanes - 1].steps, shifts = 0, lane, i
    cdef uint64_t count
    for i in range((steps + 3) & ~3):  # a missing step passes the layer through
        empty[i] = spread64(0)
        fits[i] = spread64(UINT64_MAX)
    for lane in range(lanes):
        shifts = max(shifts, lines[lane].shifts)
        for i in range(lines[lane].steps):
            (<uint64_t*>(fits + i))[lane] = lines[lane].fits[i]
            (<uint64_t*>(empty + i))[lane] = lines[lane].empty[i]
    for i in range(shifts):
        layer[i] = spread64(0)
    layer[0] = spread64(1)
    for i in range(0, steps, 4):
        cross_four(layer, fits + i, empty + i, shifts)
    for lane in range(lanes):
        count = (<uint64_t*>(layer + lines[lane].shifts - 1))[lane]
        lines[lane].count[0] = count % modulus if modulus else count


cdef inline void count_short(ShortLine** lines, int count, uint64_t modulus) noexcept nogil:
    """Writes the counts of lines that are ordered by their steps."""
    while count > 0:
        count_together(lines, min(<int>LANES64, count), modulus)
        lines, count = lines + LANES64, count - LANES64
