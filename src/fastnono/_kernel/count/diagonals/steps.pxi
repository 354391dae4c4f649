# The inner loop of wavefront.pxd. The including file defines the vector `Word`, its `Lane`, and
# `spread`, `turn`, `keep` and `add_kept` for them.

from libc.stdint cimport uint16_t, uint64_t

from fastnono._kernel.count.diagonals.strip cimport (
    CHUNK, REGISTERS, Strip, masks_at, masks_per_register, transpose_masks
)
from fastnono._kernel.vectors cimport VECTOR_BYTES, Lanes64


cdef inline int lane_count() noexcept nogil:
    return VECTOR_BYTES // sizeof(Lane)


cdef inline void make_masks(Strip* strip, int w) noexcept nogil:
    transpose_masks(strip, w, lane_count())


cdef inline void take_steps(
    Strip* strip, uint64_t* ways, int first, int stop, uint64_t modulus
) noexcept nogil:
    """Some steps of a chunk, whose first takes in ways[0]."""
    cdef int lanes = lane_count(), stride = CHUNK * masks_per_register(lanes)
    cdef bint share_a_mask = masks_per_register(lanes) == 1
    cdef const Lanes64* fit_table = strip.table
    cdef const Lanes64* move_table = strip.table + (256 if share_a_mask else 0)
    cdef const uint16_t* fits
    cdef const uint16_t* moves
    cdef Word total[REGISTERS]
    cdef Word entering, divisor = spread(modulus)
    cdef volatile Word* trace = <Word*>strip.trace
    cdef int step, r
    # Without `volatile`, gcc makes a memcpy, and `total` stays in memory.
    for r in range(REGISTERS):
        total[r] = (<volatile Word*>strip.total)[r]
    for step in range(first, stop):
        if TRACES:
            for r in range(REGISTERS):
                trace[r] = total[r]
            trace += REGISTERS
        fits = masks_at(strip, step)
        moves = fits + (0 if share_a_mask else CHUNK)
        entering = turn(
            keep(total[REGISTERS - 1], fits + (REGISTERS - 1) * stride, fit_table),
            ways + step, ways + step - lanes * REGISTERS,
        )
        for r in range(REGISTERS - 1, 0, -1):
            total[r] = add_kept(
                keep(total[r], moves + r * stride, move_table),
                total[r - 1], fits + (r - 1) * stride, fit_table, divisor,
            )
        total[0] = add(keep(total[0], moves, move_table), entering, divisor)
    for r in range(REGISTERS):
        (<volatile Word*>strip.total)[r] = total[r]
