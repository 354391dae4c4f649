# Walks back through checkpoints, many at once, so that each region is worked out only once.

from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.job cimport Job, Status, allocate
from fastnono._kernel.listing.checkpoints cimport Checkpoints, Region, holds
from fastnono._kernel.solve.pieces cimport Piece


cdef struct Walker:
    int block
    int shift
    int* shifts         # its placement, for each block of the piece
    uint64_t* number    # the index that steers it, or that it gathers


cdef inline Status open_walkers(
    Job* job, Walker* walkers, size_t count, const Piece* piece, size_t words
) noexcept nogil:
    """Puts each walker at the end, with room for its shifts and a number of so many words."""
    cdef size_t blocks = piece.stop - piece.first, i
    cdef int* shifts = <int*>allocate(job, count * blocks, sizeof(int))
    cdef uint64_t* numbers = <uint64_t*>allocate(job, count * words, 8)
    if job.stopped:
        return job.stopped
    for i in range(count):
        walkers[i] = Walker(
            block=piece.stop, shift=piece.greatest, shifts=shifts + i * blocks,
            number=numbers + i * words,
        )
    return job.stopped


cdef inline int64_t region_number(const Checkpoints* saved, const Walker* walker) noexcept nogil:
    """Numbers the regions so that every walk goes down. A walker that has arrived gets -1."""
    cdef int64_t row = (walker.block - saved.piece.first) // saved.spacing
    if walker.block == saved.piece.first:
        return -1
    return row << 32 | walker.shift // saved.spacing


cdef inline bint next_corner(
    const Checkpoints* saved, const Walker* walkers, size_t count, Walker* corner
) noexcept nogil:
    """Finds the far corner of the walkers in the next region. False once all have arrived."""
    cdef int64_t best = -1, number
    cdef size_t i
    for i in range(count):
        number = region_number(saved, walkers + i)
        if number > best:
            best, corner[0] = number, walkers[i]
        elif number == best:
            corner.block = max(corner.block, walkers[i].block)
            corner.shift = max(corner.shift, walkers[i].shift)
    return best >= 0


cdef inline bint can_walk(
    const Checkpoints* saved, const Region* region, const Walker* walker
) noexcept nogil:
    return walker.block > saved.piece.first and holds(region, walker.block, walker.shift)


cdef inline void take_step(const Checkpoints* saved, Walker* walker, bint places) noexcept nogil:
    if places:
        walker.block -= 1
        walker.shifts[walker.block - saved.piece.first] = walker.shift
    else:
        walker.shift -= 1
