# Leaving out the nodes that next to no placement passes, where few cells are known.
#
# The paths through a blank piece crowd round its diagonal. Those that pass node (j, s) are the
# product of two binomials, which falls off like a bell curve with a width of about
# slack / sqrt(blocks). A *corridor* has narrower bands, which keep the nodes where that product is
# within `depth` bits of its peak:
#
#   shifts ->   +---------------+
#   blocks      |##.            |
#     |         | .###.         |
#     v         |    .#####.    |
#               |         .###. |
#               |            .##|
#               +---------------+
#
# Known cells only take paths away. So the bound on the blank piece's paths that leave the corridor
# holds for the true piece too. A sweep then counts the paths within, and shows what share that is.

from libc.math cimport INFINITY, log, log2, sqrt

from fastnono._base.thresholds cimport (
    BITS_PER_KNOWN, CORRIDOR_AREA_SHARE, CORRIDOR_MARGIN, CORRIDOR_STRIP
)
from fastnono._kernel.count.arithmetic cimport Scaled, log_of
from fastnono._kernel.count.conversions cimport count_known
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport Bookmark, Job, bookmark, release_since, spend
from fastnono._kernel.listing.checkpoints cimport Checkpoints
from fastnono._kernel.listing.odds cimport count_paths, open_odds
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.pieces cimport Piece, area_of, new_shifts, piece_slack


cdef inline double bits_through(const Piece* piece, int j, int shift) noexcept nogil:
    """Bounds the bits of the number of paths that pass a node. It is concave in the shift."""
    cdef double before = most_bits(j - piece.first, shift - piece.least)
    return before + most_bits(piece.stop - j, piece.greatest - shift)


cdef inline double peak_bits(const Piece* piece) noexcept nogil:
    return bits_through(piece, piece.first, piece.least)


cdef inline double bits_outside(const Piece* piece, double depth) noexcept nogil:
    """Bounds the bits of the number of paths that leave the corridor: each passes a node
    outside."""
    cdef double nodes = (piece.stop - piece.first) * (piece_slack(piece) + 1.0)
    return peak_bits(piece) - depth + log2(nodes)


cdef inline int edge_towards(const Piece* piece, int j, int far, double least_bits) noexcept nogil:
    """Finds the last shift that block j keeps, on the way from the diagonal to the shift `far`."""
    cdef double along = <double>(j - piece.first) / (piece.stop - piece.first)
    cdef int kept = piece.least + <int>(along * piece_slack(piece)), middle
    if bits_through(piece, j, far) > least_bits:
        return far
    while far - kept > 1 or kept - far > 1:
        middle = (kept + far) // 2
        if bits_through(piece, j, middle) > least_bits:
            kept = middle
        else:
            far = middle
    return far


cdef inline bint narrow_bands(
    Job* job, Piece* corridor, const Piece* piece, double depth
) noexcept nogil:
    """Makes the corridor. Returns False if the job stops, or if some band lies wholly outside it.

    Shifts never fall along a path, so one edge serves a strip of blocks: that of its first block on
    the left, and of its last on the right.
    """
    cdef double least_bits = peak_bits(piece) - depth
    cdef int* low = new_shifts(job, piece)
    cdef int* high = new_shifts(job, piece)
    cdef int edge = piece.least, j
    if job.stopped:
        return False
    for j in range(piece.first, piece.stop):
        if (j - piece.first) % CORRIDOR_STRIP == 0:
            edge = max(edge, edge_towards(piece, j, piece.least, least_bits))
            if spend(job, 2000):
                return False
        low[j] = max(edge, piece.low[j])
    edge = piece.greatest
    for j in range(piece.stop - 1, piece.first - 1, -1):
        if (piece.stop - 1 - j) % CORRIDOR_STRIP == 0:
            edge = min(edge, edge_towards(piece, j, piece.greatest, least_bits))
            if spend(job, 2000):
                return False
        high[j] = min(edge, piece.high[j])
        if high[j] < low[j]:
            return False
    corridor[0] = piece[0]
    corridor.low, corridor.high = low, high
    return True


cdef inline double likely_depth(double known, double share) noexcept nogil:
    """Guesses how deep a corridor must be, for the paths outside to be at most this share."""
    return CORRIDOR_MARGIN + BITS_PER_KNOWN * known - log2(share)


cdef inline double likely_area(double blocks, double slack, double depth) noexcept nogil:
    """Estimates a corridor's area, by the bell curve. Its outline is an ellipse."""
    cdef double deviation = sqrt(slack * (slack + blocks) / blocks) / 2  # of the middle block
    cdef double widest = 2 * deviation * sqrt(2 * log(2.0) * max(depth, 0.0))
    return 0.8 * blocks * widest


cdef inline bint is_worth_narrowing(const Piece* piece, double depth) noexcept nogil:
    cdef double area = likely_area(piece.stop - piece.first, piece_slack(piece), depth)
    return area < CORRIDOR_AREA_SHARE * area_of(piece)


cdef inline bint open_odds_within(
    Job* job, Checkpoints* saved, const Piece* piece, double share, const Kernels* level
) noexcept nogil:
    """Does as `open_odds`, but may leave out paths up to this share of those that it keeps.

    Returns whether it did, in which case `saved.piece` is a corridor. Each total then lacks some of
    the paths that have left the corridor on their way to it, and no others.
    """
    cdef double depth = likely_depth(count_known(piece), share), lacking
    cdef Bookmark mark = bookmark(job)
    cdef Scaled within
    cdef Piece corridor
    while is_worth_narrowing(piece, depth) and narrow_bands(job, &corridor, piece, depth):
        if open_odds(job, saved, &corridor, level):
            return False
        within, lacking = count_paths(job, saved), INFINITY
        if within.fraction:
            lacking = bits_outside(piece, depth) - log_of(within) / log(2.0) - log2(share)
        if lacking <= 0:
            took("corridor: deep enough")
            return True
        took("corridor: too shallow")
        depth += lacking + 1
        if release_since(job, mark):
            return False
    open_odds(job, saved, piece, level)
    return False
