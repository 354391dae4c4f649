# Between the placements of a piece and their indices, by walks through exact checkpoints.
#
# An index is a number in limbs, with room for `words`. Shifts are those of the whole line.

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from fastnono._kernel.count.arithmetic cimport EXACT
from fastnono._kernel.count.limbs cimport limbs_for
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport DONE, Job, Status, afford, pass_on, spend
from fastnono._kernel.line cimport slack_of
from fastnono._kernel.listing.checkpoints cimport (
    ONE_REGION, Checkpoints, Region, choose_spacing, exact_sweep_bytes, open_checkpoints,
    place_region, saved_bytes
)
from fastnono._kernel.listing.ranks cimport count_region, rank_across, table_bytes, unrank_across
from fastnono._kernel.listing.walks cimport Walker, open_walkers
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.pieces cimport Piece, area_of, mirror_piece


cdef struct Index:
    Piece piece
    Checkpoints saved   # of the mirror image
    Region region       # its owner opens and releases it
    size_t words


cdef inline double whole_table_bytes(Job* job, const Piece* piece) noexcept nogil:
    cdef Checkpoints saved
    cdef Region region
    saved.piece, saved.spacing = mirror_piece(job, piece), ONE_REGION
    if job.stopped:
        return INFINITY
    place_region(&saved, &region, saved.piece.stop, saved.piece.greatest)
    return table_bytes(&saved, &region)


cdef inline double checkpoint_bytes(const Job* job, const Piece* piece, double bits) noexcept nogil:
    """Estimates the bytes that `open_index` needs, for a count of so many bits."""
    cdef int spacing = choose_spacing(area_of(piece), EXACT, bits, job.limit)
    return max(exact_sweep_bytes(piece, bits), saved_bytes(area_of(piece), spacing, bits / 8))


cdef inline Status open_index(
    Job* job, Index* index, const Piece* piece, double bits, bint is_whole, const Kernels* level
) noexcept nogil:
    """Saves checkpoints. With `is_whole` it keeps every node instead, and is then only read."""
    cdef Piece image = mirror_piece(job, piece)
    cdef int spacing = ONE_REGION
    index.piece, index.words = piece[0], limbs_for(bits)
    if not is_whole:
        spacing = choose_spacing(area_of(piece), EXACT, bits, job.limit)
        afford(job, checkpoint_bytes(job, piece, bits))
    if job.stopped or open_checkpoints(job, &index.saved, &image, EXACT, spacing, bits, level):
        return job.stopped
    if is_whole:
        took("index: the whole table")
        count_region(&index.saved, &index.region, image.stop, image.greatest)
    return pass_on(job, &index.region.job)


cdef inline void reflect_piece(const Piece* piece, const int* shifts, int* image) noexcept nogil:
    """Turns the shifts of a piece's blocks into those of its mirror image, or back."""
    cdef int i, blocks = piece.stop - piece.first
    for i in range(blocks):
        image[blocks - 1 - i] = slack_of(piece.line) - shifts[i]


cdef inline Status walk_back(Job* job, Index* index, Walker* walker, bint ranking) noexcept nogil:
    cdef Region* region = &index.region
    while walker.block > index.saved.piece.first:
        if spend(job, 1000 * index.words):
            break
        if index.saved.spacing != ONE_REGION:
            took("index: a region between checkpoints")
            if count_region(&index.saved, region, walker.block, walker.shift):
                pass_on(job, &region.job)
                region.job.stopped, region.capacity = DONE, 0  # a later call may succeed
                break
        if ranking:
            rank_across(&index.saved, region, walker)
        else:
            unrank_across(&index.saved, region, walker)
    return job.stopped


cdef inline Status unrank(Job* job, Index* index, uint64_t* number, int* shifts) noexcept nogil:
    """Writes the shifts of the placement with an index, which is in range and is used up."""
    cdef Walker walker
    if open_walkers(job, &walker, 1, &index.saved.piece, 0):
        return job.stopped
    walker.number = number
    if not walk_back(job, index, &walker, False):
        reflect_piece(&index.piece, walker.shifts, shifts + index.piece.first)
    return job.stopped


cdef inline const uint64_t* rank(Job* job, Index* index, const int* shifts) noexcept nogil:
    """Finds the index of a true placement, unless the job stops."""
    cdef Walker walker
    if open_walkers(job, &walker, 1, &index.saved.piece, index.words):
        return NULL
    reflect_piece(&index.piece, shifts + index.piece.first, walker.shifts)
    walk_back(job, index, &walker, True)
    return walker.number
