# Walks back through a lattice, many at once, so that each leaf is worked out only once.

from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.listing.lattice cimport Lattice, Leaf, holds
from fastnono._kernel.solve.pieces cimport Piece


cdef struct Walker:
    int level
    int shift
    int* shifts         # its placement, for each block of the piece
    uint64_t* numbers   # what steers it, or what it gathers


cdef inline void start_walker(Walker* walker, const Piece* piece) noexcept nogil:
    walker.level, walker.shift = piece.stop, piece.greatest


cdef inline int64_t leaf_number(const Lattice* lattice, const Walker* walker) noexcept nogil:
    """It falls along every walk; -1 at the end."""
    cdef int64_t row = (walker.level - lattice.piece.first) // lattice.spacing
    return row << 32 | walker.shift // lattice.spacing if walker.level > lattice.piece.first else -1


cdef inline bint next_corner(
    const Lattice* lattice, const Walker* walkers, size_t count, Walker* corner
) noexcept nogil:
    """The far corner of the walkers in the next leaf. False once all have arrived."""
    cdef int64_t best = -1, number
    cdef size_t i
    for i in range(count):
        number = leaf_number(lattice, walkers + i)
        if number > best:
            best, corner[0] = number, walkers[i]
        elif number == best >= 0:
            corner.level = max(corner.level, walkers[i].level)
            corner.shift = max(corner.shift, walkers[i].shift)
    return best >= 0


cdef inline bint can_walk(
    const Lattice* lattice, const Leaf* leaf, const Walker* walker
) noexcept nogil:
    return walker.level > lattice.piece.first and holds(leaf, walker.level, walker.shift)


cdef inline void take_step(const Lattice* lattice, Walker* walker, bint places) noexcept nogil:
    if places:
        walker.level -= 1
        walker.shifts[walker.level - lattice.piece.first] = walker.shift
    else:
        walker.shift -= 1
