# A *ribbon* is a piece with each band cut down to the shifts near one placement. Whatever a pass
# finds in it is true of the whole piece, and it takes time in proportion to the blocks alone.

from libc.string cimport memcpy

from fastnono._base.thresholds cimport HEAD_ROOM
from fastnono._kernel.job cimport Job, Status, allocate
from fastnono._kernel.solve.bands cimport raise_to_placement
from fastnono._kernel.solve.pieces cimport Piece, new_shifts


cdef inline int* copy_leftmost(Job* job, const Piece* piece) noexcept nogil:
    """Copies the whole line's least shifts, from index -1 to the end marker. Returns NULL if the
    job stops."""
    cdef size_t count = piece.line.blocks + 2
    cdef int* shift = <int*>allocate(job, count, sizeof(int))
    return <int*>memcpy(shift, piece.low - 1, count * sizeof(int)) + 1 if shift else NULL


cdef inline Status spread_evenly(Job* job, const Piece* piece, int* shift) noexcept nogil:
    """Changes a placement of the whole line, so that the piece's blocks lie about evenly."""
    cdef double step = <double>(piece.greatest - piece.least) / (piece.stop - piece.first + 1)
    cdef int j, even
    for j in range(piece.first, piece.stop):
        even = piece.least + <int>(step * (j + 1 - piece.first)) - HEAD_ROOM
        shift[j] = max(piece.low[j], min(even, piece.high[j]))
    return raise_to_placement(job, piece.line, shift, piece.first, piece.stop)


cdef inline Piece ribbon_of(
    Job* job, const Piece* piece, const int* shift, int reach
) noexcept nogil:
    """The piece cut down to the shifts within `reach` of a placement, unless the job stops."""
    cdef Piece ribbon = piece[0]
    cdef int* low = new_shifts(job, piece)
    cdef int* high = new_shifts(job, piece)
    cdef int j
    if job.stopped:
        return ribbon
    for j in range(piece.first, piece.stop):
        low[j] = max(piece.low[j], (shift[j - 1] if j > piece.first else 0) - reach)
        high[j] = min(piece.high[j], shift[j + 1] + reach if j + 1 < piece.stop else piece.greatest)
    ribbon.low, ribbon.high = low, high
    return ribbon
