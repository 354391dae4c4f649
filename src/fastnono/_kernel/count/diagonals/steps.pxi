# The inner loop of wavefront.pxd. The including file defines the vector `Word`, its `Lane`, and
# `spread`, `turn`, `keep` and `add_kept` for them.

from fastnono._kernel.count.diagonals.strip cimport CHUNK

include "masks.pxi"


cdef inline void take_steps(
    Strip* strip, uint64_t* ways, int first, int stop, uint64_t modulus
) noexcept nogil:
    """Takes some steps of a chunk, whose first takes in ways[0]."""
    cdef int stride = CHUNK * mask_bytes() * (1 if share_a_mask() else 2)
    cdef const Lanes64* fit_table = strip.table
    cdef const Lanes64* move_table = strip.table + (256 if share_a_mask() else 0)
    cdef const char* fits
    cdef const char* moves
    cdef Word total[STRIP_REGISTERS]
    cdef Word entering, divisor = spread(modulus)
    cdef volatile Word* trace = <Word*>strip.trace
    # Where a block's gap fits, the next can move on. So the sum can be masked in place of one of
    # its terms, which a mask register does for nothing as it reduces the sum.
    cdef bint masks_the_sum = HAS_MASK_REGISTERS and strip.has_gaps
    cdef int step, r
    # Without `volatile`, gcc makes a memcpy, and `total` stays in memory.
    for r in range(STRIP_REGISTERS):
        total[r] = (<volatile Word*>strip.total)[r]
    for step in range(first, stop):
        if TRACES:
            for r in range(STRIP_REGISTERS):
                trace[r] = total[r]
            trace += STRIP_REGISTERS
        fits = masks_at(strip, step)
        moves = fits + (0 if share_a_mask() else stride // 2)
        entering = turn(
            keep(total[STRIP_REGISTERS - 1], fits + (STRIP_REGISTERS - 1) * stride, fit_table),
            ways + step, ways + step - lane_count() * STRIP_REGISTERS,
        )
        if masks_the_sum:
            for r in range(STRIP_REGISTERS - 1, 0, -1):
                total[r] = keep(
                    add_kept(total[r], total[r - 1], fits + (r - 1) * stride, fit_table, divisor),
                    moves + r * stride, move_table,
                )
        else:
            for r in range(STRIP_REGISTERS - 1, 0, -1):
                total[r] = add_kept(
                    keep(total[r], moves + r * stride, move_table),
                    total[r - 1], fits + (r - 1) * stride, fit_table, divisor,
                )
        total[0] = add(keep(total[0], moves, move_table), entering, divisor)
    for r in range(STRIP_REGISTERS):
        (<volatile Word*>strip.total)[r] = total[r]
