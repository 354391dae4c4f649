# The flow across a *clear* region: a whole rectangle of nodes, none of which meets a known cell.
#
# The recurrence there is Pascal's rule, so it needs no masks, no odds and no division. One pass
# adds up the *ways* to each node, and another the weights *onward* from it. Their product is its
# mass.
#
# Both are plain doubles on a scale of the region's own. Each row of ways is also multiplied by a
# *tilt*, a power of two that undoes most of their growth from one block to the next. Where they
# still pass a safe range, the region is left to flow.pxd.
#
#   ways     .  a  a  a  a       row 0 comes from above, and column 0 from the left
#            l  w  w  w  w       w = the one on its left + tilt * the one above it
#            l  w  w  w  w

from libc.math cimport ldexp, log2
from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.bits cimport next_clear
from fastnono._kernel.count.arithmetic cimport SCALE_BITS, Scaled
from fastnono._kernel.job cimport spend
from fastnono._kernel.line cimport Line, mask_of
from fastnono._kernel.listing.checkpoints cimport (
    Region, from_above, from_left, make_room, place_region
)
from fastnono._kernel.listing.flow cimport Flow, cover_with_block, empty_before
from fastnono._kernel.listing.odds cimport scaled_in
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.pieces cimport Piece, high_of, low_of


cdef enum:
    ROWS = 4            # that are added up side by side, since each sum waits for the one before
    SAFE_BITS = 450     # to either side of 1, for ways
    LEAST_MASS_BITS = -500  # with such ways, a weight onward of a larger mass is a normal double


cdef struct Clearing:
    int blocks
    int shifts
    int tilt_bits
    double tilt     # 2**-tilt_bits
    double* ways    # blocks + 1 rows of shifts + 1
    double* onward  # ROWS + 1 rows of shifts; the last is that of the row below the others
    double* placed  # a row of masses


cdef inline double* ways_row(const Clearing* clearing, int row) noexcept nogil:
    """Finds the ways to the nodes of the region's row, from 0. Both indices may be -1."""
    return clearing.ways + <size_t>(row + 1) * (clearing.shifts + 1) + 1


cdef inline double* onward_row(const Clearing* clearing, int row) noexcept nogil:
    return clearing.onward + <size_t>row * clearing.shifts


cdef inline bint is_clear(const Flow* flow, const Region* region) noexcept nogil:
    cdef const Piece* piece = &flow.saved.piece
    cdef const Line* line = piece.line
    cdef int value
    if region.top == piece.first or region.bottom == piece.stop or region.left == piece.least:
        return False
    if region.left <= low_of(piece, region.bottom - 1):
        return False
    if region.right > high_of(piece, region.top - 1):
        return False
    cdef int start = line.block[region.top].offset + region.left
    cdef int stop = line.block[region.bottom + 1].offset + region.right
    for value in range(line.values):
        if next_clear(mask_of(line, value), start, stop) < stop:
            return False
    return True


cdef inline double on_scale(
    const uint64_t* number, Scaled unit, int64_t tilted_bits
) noexcept nogil:
    """Divides a checkpoint's number by the unit, and by 2**tilted_bits."""
    cdef Scaled own = scaled_in(number)
    cdef int64_t bits = SCALE_BITS * (own.exponent - unit.exponent) - tilted_bits
    return ldexp(own.fraction / unit.fraction, max(-4096, min(bits, 4096)))


cdef inline void load_checkpoints(
    const Clearing* clearing, const Flow* flow, const Region* region, Scaled unit
) noexcept nogil:
    cdef const uint64_t* number
    cdef int i
    for i in range(clearing.shifts):
        number = from_above(&flow.saved, region, region.left + i)
        ways_row(clearing, -1)[i] = on_scale(number, unit, 0)
    for i in range(clearing.blocks):
        number = from_left(&flow.saved, region, region.top + i)
        ways_row(clearing, i)[-1] = on_scale(number, unit, <int64_t>clearing.tilt_bits * (i + 1))


cdef inline void load_binomials(
    const Clearing* clearing, double blocks, double slides
) noexcept nogil:
    """Writes the edges of a region in a blank piece. The paths to its first node have so many
    blocks and slides, and there are comb(blocks + slides, blocks) of them."""
    cdef double* above = ways_row(clearing, -1)
    cdef double ways = clearing.tilt * slides / blocks
    cdef int i
    above[0] = 1
    for i in range(1, clearing.shifts):
        above[i] = above[i - 1] * ((blocks - 1 + slides + i) / (slides + i))
    for i in range(clearing.blocks):
        ways_row(clearing, i)[-1] = ways
        ways *= clearing.tilt * (blocks + i + slides) / (blocks + i + 1)


cdef inline bint is_safe(double ways) noexcept nogil:
    return ldexp(1, -SAFE_BITS) <= ways <= ldexp(1, SAFE_BITS)


cdef inline void add_up_rows(const Clearing* clearing, int row) noexcept nogil:
    """Works out the ways of ROWS rows, from this one on."""
    cdef const double* above = ways_row(clearing, row - 1)
    cdef double* first = ways_row(clearing, row)
    cdef double* second = ways_row(clearing, row + 1)
    cdef double* third = ways_row(clearing, row + 2)
    cdef double* fourth = ways_row(clearing, row + 3)
    cdef double a = first[-1], b = second[-1], c = third[-1], d = fourth[-1], tilt = clearing.tilt
    cdef int i
    for i in range(clearing.shifts):
        a += tilt * above[i]
        b += tilt * a
        c += tilt * b
        d += tilt * c
        first[i], second[i], third[i], fourth[i] = a, b, c, d


cdef inline bint add_up_ways(const Clearing* clearing) noexcept nogil:
    """Works out all the ways, and tells whether they are safe. A row rises, so its ends tell."""
    cdef int row
    for row in range(0, clearing.blocks, 4):
        add_up_rows(clearing, row)
    for row in range(clearing.blocks):
        if not is_safe(ways_row(clearing, row)[-1]):
            return False
        if not is_safe(ways_row(clearing, row)[clearing.shifts - 1]):
            return False
    return True


cdef inline void add_back_rows(
    const Clearing* clearing, int row, const double* from_right
) noexcept nogil:
    """Works out the weights onward of ROWS rows from this one on, given the masses that slide
    in."""
    cdef const double* below = onward_row(clearing, ROWS)
    cdef double* first = onward_row(clearing, 0)
    cdef double* second = onward_row(clearing, 1)
    cdef double* third = onward_row(clearing, 2)
    cdef double* fourth = onward_row(clearing, 3)
    cdef int last = clearing.shifts - 1, i
    cdef double a = from_right[row] / ways_row(clearing, row)[last]
    cdef double b = from_right[row + 1] / ways_row(clearing, row + 1)[last]
    cdef double c = from_right[row + 2] / ways_row(clearing, row + 2)[last]
    cdef double d = from_right[row + 3] / ways_row(clearing, row + 3)[last]
    cdef double tilt = clearing.tilt
    for i in range(last, -1, -1):
        d += below[i]
        c += tilt * d
        b += tilt * c
        a += tilt * b
        first[i], second[i], third[i], fourth[i] = a, b, c, d


cdef inline void cover_row(
    Flow* flow, const Clearing* clearing, const Region* region, int row, const double* onward
) noexcept nogil:
    """Lays the masses of one row's nodes on the cells. It leaves those that place in `placed`."""
    cdef int j = region.top + row, shifts = clearing.shifts, i
    cdef const double* above = ways_row(clearing, row - 1)
    cdef const double* own = ways_row(clearing, row)
    # The cell before the block is empty where the mass slides, or after a gap in any case.
    cdef const double* leaving_empty = own if flow.saved.piece.line.block[j - 1].gap else own - 1
    cdef double* empty = empty_before(flow, j, region.left)
    cdef double* placed = clearing.placed
    cdef double tilt = clearing.tilt
    for i in range(shifts):
        empty[i] += leaving_empty[i] * onward[i]
    for i in range(shifts):
        placed[i] = tilt * above[i] * onward[i]
    cover_with_block(flow, j - 1, region.left, placed, shifts)
    flow.left[row] = own[-1] * onward[0]


cdef inline void flow_up_clearing(
    Flow* flow, const Clearing* clearing, const Region* region
) noexcept nogil:
    cdef double* mass = flow.above + (region.left - flow.saved.piece.least)
    cdef double* below = onward_row(clearing, ROWS)
    cdef int shifts = clearing.shifts, row, i
    for i in range(shifts):
        below[i] = mass[i] / ways_row(clearing, clearing.blocks - 1)[i]
    for row in range(clearing.blocks - ROWS, -1, -4):
        add_back_rows(clearing, row, flow.left)
        for i in range(ROWS - 1, -1, -1):
            cover_row(flow, clearing, region, row + i, onward_row(clearing, i))
        for i in range(shifts):
            below[i] = clearing.tilt * clearing.onward[i]
    for i in range(shifts):
        mass[i] = clearing.placed[i]


cdef inline bint flow_across_clear(Flow* flow, Region* region, int j, int shift) noexcept nogil:
    """Takes the mass across the region that ends at a node. False, with the flow as it was, if that
    is not clear or not safe, or if the region's job stops."""
    cdef const Piece* piece = &flow.saved.piece
    cdef Clearing clearing
    cdef Scaled unit
    if j == piece.stop or flow.cutoff < ldexp(1, LEAST_MASS_BITS):
        return False
    place_region(&flow.saved, region, j, shift)
    clearing.blocks, clearing.shifts = j + 1 - region.top, shift + 1 - region.left
    if clearing.blocks % ROWS or not is_clear(flow, region):
        return False
    cdef size_t ways = <size_t>(clearing.blocks + 1) * (clearing.shifts + 1)
    if make_room(&flow.saved, region, sizeof(double) * (ways + (ROWS + 2) * clearing.shifts)):
        return False
    clearing.ways = <double*>region.table
    clearing.onward = clearing.ways + ways
    clearing.placed = onward_row(&clearing, ROWS + 1)
    # In a blank piece, one more block multiplies the ways by (blocks + slides) / blocks.
    clearing.tilt_bits = <int>(log2(1 + <double>(shift - piece.least) / (j - piece.first)) + 0.5)
    clearing.tilt = ldexp(1, -clearing.tilt_bits)

    if flow.is_blank:
        load_binomials(&clearing, region.top - piece.first, region.left - piece.least)
    else:
        unit = scaled_in(from_above(&flow.saved, region, region.left))
        if not unit.fraction:
            return False
        load_checkpoints(&clearing, flow, region, unit)
    if spend(&region.job, ways) or not add_up_ways(&clearing):
        return False
    took("probabilities: a clear region")
    flow_up_clearing(flow, &clearing, region)
    return True
