# The flow of a mass of 1 back through the table of a piece, from its last node to its first.
#
# At each node the mass divides by the odds. Mass that places a block covers its cells, and mass
# that slides leaves one empty. Each cell so gets a mass for the value asked about and a mass for
# all others, and a forced cell gets only one of them.
#
# A region takes mass in from below and from the right, and passes it on:
#
#                 ^ above
#             +---|---+
#    left  <--- region <--- left
#             +---^---+
#                 | above

from fastnono._kernel.line cimport Block
from fastnono._kernel.listing.checkpoints cimport (
    Checkpoints, Region, first_shift, last_shift, node_at
)
from fastnono._kernel.listing.coverage cimport Coverage, cover_starts
from fastnono._kernel.listing.odds cimport Odds
from fastnono._kernel.solve.pieces cimport Piece


cdef enum:
    ANY_COLOR = -1


cdef struct Flow:
    Checkpoints saved   # of a blank piece, only the piece and the spacing
    bint is_blank
    int color           # that is asked about: a value, or ANY_COLOR
    int start           # the piece's first cell; the coverages begin one before it
    Coverage asked      # by that value,
    Coverage other      # and by the others
    double* above       # for each shift, the mass that goes on to the regions above
    double* left        # for each block of a region, the mass that goes on to the one on its left
    double cutoff       # a region with no more mass than this is skipped,
    double lost         # and its mass is added here

# See clear_flow.pxd, which is compiled for each CPU level.
ctypedef bint (*ClearFlow)(Flow* flow, Region* region, int j, int shift) noexcept nogil


cdef inline bint is_asked(const Flow* flow, int value) noexcept nogil:
    return value > 0 if flow.color == ANY_COLOR else value == flow.color


cdef inline Coverage* coverage_by(Flow* flow, int value) noexcept nogil:
    return &flow.asked if is_asked(flow, value) else &flow.other


cdef inline double* empty_before(Flow* flow, int j, int shift) noexcept nogil:
    """Finds the mass of being empty, of the cell before block j at this shift."""
    cdef int start = flow.saved.piece.line.block[j].offset + shift
    return coverage_by(flow, 0).cell + (start - flow.start)


cdef inline void cover_with_block(
    Flow* flow, int j, int shift, const double* mass, int count
) noexcept nogil:
    """Lays block j at `count` shifts from this one on, with a mass for each."""
    cdef const Block* block = flow.saved.piece.line.block + j
    cdef int start = block.offset + shift - flow.start + 1
    cover_starts(coverage_by(flow, block.color), block.size, start, mass, count)


cdef inline double flow_along(
    const Odds* odds, size_t count, double mass, bint has_gap, double* placed, double* empty
) noexcept nogil:
    """Takes mass back along one block's shifts, from the last, and returns what slides out of the
    first. `placed` holds the mass that comes from the block after, and gets the mass that goes on.
    The cell before the block is empty where the mass slides, or after a gap in any case.

    It takes two shifts at a time, so that only one product and one sum wait for the mass before.
    """
    cdef double upper, lower, slid
    cdef Odds high, low
    if count & 1:
        count -= 1
        upper = mass + placed[count]
        placed[count], mass = upper * odds[count].place, upper * odds[count].slide
        empty[count] += upper if has_gap else mass
    while count:
        count -= 2
        high, low = odds[count + 1], odds[count]
        upper = mass + placed[count + 1]
        slid = upper * high.slide
        lower = slid + placed[count]
        mass *= high.slide * low.slide
        mass += (placed[count + 1] * high.slide + placed[count]) * low.slide
        placed[count], placed[count + 1] = lower * low.place, upper * high.place
        empty[count] += lower if has_gap else mass
        empty[count + 1] += upper if has_gap else slid
    return mass


cdef inline void flow_across(Flow* flow, const Region* region) noexcept nogil:
    """Takes the mass across a region whose odds were just worked out."""
    cdef const Piece* piece = &flow.saved.piece
    cdef double* placed
    cdef bint has_gap
    cdef int j, first, count
    for j in range(region.bottom, region.top - 1, -1):
        first = first_shift(&flow.saved, region, j)
        count = last_shift(&flow.saved, region, j) + 1 - first
        if count <= 0:
            continue
        placed = flow.above + (first - piece.least)
        has_gap = j > piece.first and piece.line.block[j - 1].gap
        flow.left[j - region.top] = flow_along(
            <const Odds*>region.table + node_at(region, j, first), count,
            flow.left[j - region.top], has_gap, placed, empty_before(flow, j, first),
        )
        if j > piece.first:
            cover_with_block(flow, j - 1, first, placed, min(count, piece.high[j - 1] + 1 - first))
