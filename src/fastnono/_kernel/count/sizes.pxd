# How long an exact count is, before it is worked out; and the exact recurrence that needs to know.

from libc.stdint cimport uint64_t

from fastnono._kernel.count.arithmetic cimport EXACT, SCALED, bits_in
from fastnono._kernel.count.both_ends cimport (
    Halves, exact_bytes, meet_exactly, meet_scaled, middle_of, split_at, sweep_halves
)
from fastnono._kernel.count.costs cimport Shape
from fastnono._kernel.count.plan cimport (
    COUNT_METHODS, RECURRENCE, CountMethod, Plan, cheapest_method, need_masks, times_by
)
from fastnono._kernel.count.product cimport Product, begin_product
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport Job, Status
from fastnono._kernel.solve.pieces cimport Piece
from fastnono._kernel.solve.ribbons cimport copy_leftmost, ribbon_of, spread_evenly


cdef struct Size:
    # Bits, at most: of a piece's count, and of the numbers that meet from its two ends.
    double bits
    double left_bits
    double right_bits


cdef inline Size bound_size(const Shape* shape) noexcept nogil:
    cdef double bits = most_bits(shape.blocks, shape.slack)
    return Size(bits=bits, left_bits=bits, right_bits=bits)


cdef inline Size measure_size(Job* job, Plan* plan, int reach, const Kernels* level) noexcept nogil:
    """By a count in floating point. With a `reach`, the recurrence keeps to that ribbon, which is
    quick and gives a floor."""
    cdef CountMethod method = cheapest_method(job, &plan.shape, SCALED, COUNT_METHODS)
    cdef Size size = bound_size(&plan.shape)
    cdef Product product
    cdef Halves halves
    cdef Piece piece
    cdef int* even
    if method != RECURRENCE:
        begin_product(&product, SCALED, 0)
        times_by(job, &product, plan, method, level)
        size.bits = size.left_bits = size.right_bits = bits_in(product.scaled)
    elif not need_masks(job, plan):
        piece = plan.masks
        even = copy_leftmost(job, &piece) if reach else NULL
        if even and spread_evenly(job, &piece, even):
            piece = ribbon_of(job, &piece, even, reach)
        if not (
            job.stopped
            or split_at(job, &halves, &piece, middle_of(&plan.masks))
            or sweep_halves(job, &halves, SCALED, 0, level)
        ):
            size.bits = bits_in(meet_scaled(&halves))
            size.left_bits, size.right_bits = halves.half[0].bits, halves.half[1].bits
    return size


cdef inline Status split_for(Job* job, Halves* halves, Plan* plan, Size size) noexcept nogil:
    if not (need_masks(job, plan) or split_at(job, halves, &plan.masks, middle_of(&plan.masks))):
        halves.half[0].bits = min(halves.half[0].bits, size.left_bits)
        halves.half[1].bits = min(halves.half[1].bits, size.right_bits)
    return job.stopped


cdef inline double carry_save_bytes(Job* job, Plan* plan, Size* size) noexcept nogil:
    """Also lowers the halves' bits to what their blocks allow."""
    cdef Halves halves
    if split_for(job, &halves, plan, size[0]):
        return 0
    size.left_bits, size.right_bits = halves.half[0].bits, halves.half[1].bits
    return exact_bytes(&halves)


cdef inline const uint64_t* count_by_carry_save(
    Job* job, Plan* plan, Size size, const Kernels* level
) noexcept nogil:
    """In limbs; NULL if the job stops."""
    cdef Halves halves
    if split_for(job, &halves, plan, size) or sweep_halves(job, &halves, EXACT, 0, level):
        return NULL
    return meet_exactly(job, &halves)
