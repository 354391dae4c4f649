# Leaves that hold, for each node, the shares of its paths that place and that slide. A walk that
# follows those odds draws a placement uniformly.

from libc.math cimport fabs, ldexp
from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.bits cimport window
from fastnono._kernel.count.arithmetic cimport SCALE_BITS, Scaled, add_scaled
from fastnono._kernel.job cimport DONE, Status, spend
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.lattice cimport (
    Lattice, Leaf, first_shift, from_above, from_left, last_shift, make_room, node_at, place_leaf
)
from fastnono._kernel.listing.walks cimport Walker, can_walk, take_step
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.pieces cimport Piece


cdef struct Odds:
    # Each is 0 only where no path goes.
    double place
    double slide


# Decides exactly whether a walk places, given the 64 random bits that were too close to call.
# Negative on an error.
ctypedef int (*Settle)(void* referee, int j, int shift, uint64_t drawn) noexcept nogil


cdef inline double share_of(Scaled part, Scaled whole) noexcept nogil:
    cdef int steps = min(whole.exponent - part.exponent, 8)
    if not part.fraction:
        return 0
    return max(ldexp(part.fraction / whole.fraction, -SCALE_BITS * steps), ldexp(1, -1074))


cdef inline Scaled add_unlike(Scaled placed, Scaled slid, Odds* odds) noexcept nogil:
    """For numbers of different exponents, of which a 0 may have any."""
    cdef Scaled total = slid
    if placed.fraction:
        total = add_scaled(placed, slid) if slid.fraction else placed
    odds.place, odds.slide = share_of(placed, total), share_of(slid, total)
    return total


cdef inline Scaled weigh_shifts(
    Scaled* above, int count, uint64_t fits, uint64_t empty, Scaled total, Odds* odds
) noexcept nogil:
    """`sum_scaled`, but a 0 keeps its exponent, so that neighbours seldom differ in theirs."""
    cdef double unit = ldexp(1, SCALE_BITS), both, inverse
    cdef double gate[2]
    cdef int i
    gate[0], gate[1] = 0, 1
    for i in range(count):
        both = total.fraction + above[i].fraction
        if above[i].exponent == total.exponent and both < unit:
            inverse = 1 / (both + 1e-300)
            odds[i].place, odds[i].slide = above[i].fraction * inverse, total.fraction * inverse
            total.fraction = both
        else:
            total = add_unlike(above[i], total, odds + i)
        above[i].fraction, above[i].exponent = total.fraction * gate[fits & 1], total.exponent
        total.fraction *= gate[empty & 1]
        fits >>= 1
        empty >>= 1
    return total


cdef inline Scaled scaled_at(const uint64_t* number) noexcept nogil:
    return (<const Scaled*>number)[0] if number else Scaled(fraction=0, exponent=0)


cdef inline Status weigh_leaf(
    const Lattice* lattice, Leaf* leaf, int j, int shift
) noexcept nogil:
    """Works out the leaf that ends at a node."""
    cdef const Line* line = lattice.piece.line
    cdef Scaled* above
    cdef Scaled total
    cdef int last, clear_until
    if make_room(lattice, leaf, sizeof(Odds) * place_leaf(lattice, leaf, j, shift)):
        return leaf.job.stopped
    above = <Scaled*>leaf.above
    for shift in range(leaf.left, leaf.right + 1):
        above[shift - leaf.left] = scaled_at(from_above(lattice, leaf, shift))
    if leaf.top == lattice.piece.first and leaf.left == lattice.piece.least:
        above[0].fraction = 1
    for j in range(leaf.top, leaf.bottom + 1):
        total, clear_until = scaled_at(from_left(lattice, leaf, j)), 0
        last = last_shift(lattice, leaf, j)
        for shift in range(first_shift(lattice, leaf, j), last + 1, 64):
            total = weigh_shifts(
                above + (shift - leaf.left), min(64, last + 1 - shift),
                fitting_shifts(line, line.block + j, shift, &clear_until),
                window(line.may, line.block[j].offset + shift),
                total, <Odds*>leaf.table + node_at(leaf, j, shift),
            )
            if spend(&leaf.job, 200):
                return leaf.job.stopped
    return DONE


cdef inline double greatest_error(const Piece* piece) noexcept nogil:
    """Of any odds. A total is rounded once for each step of a path, and the odds divide two."""
    return ldexp(4.0 * (piece.stop - piece.first + piece.greatest - piece.least + 8), -53)


cdef inline int draw_across(
    const Lattice* lattice, const Leaf* leaf, Walker* walker, double doubt, Settle judge,
    void* referee,
) noexcept nogil:
    """Takes a random word from the walker's numbers for each step. Negative on an error."""
    cdef Odds odds
    cdef double drawn
    cdef int places
    while can_walk(lattice, leaf, walker):
        odds = (<const Odds*>leaf.table)[node_at(leaf, walker.level, walker.shift)]
        drawn = ldexp(<int64_t>(walker.numbers[0] >> 11), -53)
        if not (odds.place and odds.slide):
            places = odds.place != 0
        elif fabs(drawn - odds.place) > doubt:
            places = drawn < odds.place
        else:
            places = judge(referee, walker.level, walker.shift, walker.numbers[0])
            if places < 0:
                return places
        walker.numbers += 1
        take_step(lattice, walker, places)
    return 0
