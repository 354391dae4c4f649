# The shifts that each block takes in some placement.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport SOLVED_TOGETHER
from fastnono._kernel.job cimport Job, Status
from fastnono._kernel.solve.pieces cimport Piece, is_blank_piece, next_piece
from fastnono._kernel.solve.wide cimport (
    BitLayers, LineKernels, open_layers, open_table, solve_wide, widest_band
)


cdef inline Status find_shifts(
    Job* job, const Piece* whole, const LineKernels* level, const uint64_t** shifts
) noexcept nogil:
    """Points each block to its layer, as in wide.pxd, unless it takes all of its band."""
    cdef BitLayers layers
    cdef Piece piece
    cdef int j
    open_layers(job, &layers, whole.line, level)
    piece.stop = whole.first
    while piece.stop < whole.stop and not job.stopped:
        piece = next_piece(whole, piece.stop, SOLVED_TOGETHER)
        if is_blank_piece(&piece):
            continue
        if open_table(job, &layers, piece.stop - piece.first, widest_band(&piece), True):
            break
        if solve_wide(job, &piece, &layers, NULL):
            break
        for j in range(piece.first, piece.stop):
            shifts[j] = layers.table + <size_t>(j - piece.first) * layers.stride
    return job.stopped
