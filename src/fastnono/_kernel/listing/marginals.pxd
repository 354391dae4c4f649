# Each cell's probability of a value, by the forward-backward algorithm (Rabiner, "A tutorial on
# hidden Markov models", 1989).
#
# The way forward leaves checkpoints. Then a mass of 1 flows back by the odds of each node: mass
# that places a block covers its cells, and mass that slides leaves one empty. Each cell so gets a
# mass for the value asked about and a mass for all others, and a forced cell gets only one of them.
#
# Most regions get next to no mass, and are skipped. No probability is out by more than the mass
# that is lost so. If that is too much for the smallest, the flow is repeated with fewer skipped.

from libc.string cimport memcpy, memset

from fastnono._base.thresholds cimport EXPECTED_SMALLEST, WEIGHED_TOGETHER, WIDEST_STRIP
from fastnono._kernel.bits cimport has_bit
from fastnono._kernel.count.arithmetic cimport Scaled, SCALED, quotient_of
from fastnono._kernel.count.both_ends cimport (
    Halves, meet_scaled, placements_through, split_at, sweep_halves
)
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport (
    DONE, Bookmark, Job, Status, allocate, bookmark, pass_on, release, release_since, spend,
    spend_on_round
)
from fastnono._kernel.line cimport Block, Line, mask_of, new_masks
from fastnono._kernel.listing.checkpoints cimport (
    Checkpoints, Region, first_shift, last_shift, node_at, open_region
)
from fastnono._kernel.listing.coverage cimport (
    Coverage, cover_starts, open_coverage, settle_coverage
)
from fastnono._kernel.listing.odds cimport Odds, weigh_blank_region, weigh_region
from fastnono._kernel.listing.traceback cimport open_odds
from fastnono._kernel.solve.deduce cimport LINE_LOGIC
from fastnono._kernel.solve.lone cimport deduce_in_place
from fastnono._kernel.solve.pieces cimport (
    Piece, cell_after, first_cell, high_of, is_blank_piece, low_of, next_piece
)


cdef enum:
    ANY_COLOR = -1


cdef struct Flow:
    Checkpoints saved
    bint is_blank
    int color           # that is asked about: a value, or ANY_COLOR
    int start           # the piece's first cell; the coverages begin one before it
    Coverage covered[2]  # by other values, and by that one
    double* above       # for each shift, the mass that goes on to the regions above
    double* left        # for each block, the mass that goes on to the region on the left
    double lost


cdef inline double tolerance() noexcept nogil:
    """The share of the smallest probability that may be lost. The manual promises 1e-9."""
    return 1e-10


cdef inline double cutoff_for(double smallest) noexcept nogil:
    """The mass below which a region is skipped, in the hope that a million at most come near it."""
    return tolerance() * smallest / 1e6


cdef inline bint is_asked(const Flow* flow, int value) noexcept nogil:
    return value > 0 if flow.color == ANY_COLOR else value == flow.color


cdef inline double flow_along(
    const Odds* odds, size_t count, double mass, bint has_gap, double* placed, double* empty
) noexcept nogil:
    """Along one block's shifts, from the last; returns the mass that is left. The cell before the
    block is empty where the mass slides, or after a gap in any case.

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
    cdef const Piece* piece = &flow.saved.piece
    cdef double* empty = flow.covered[is_asked(flow, 0)].cell
    cdef const Block* block
    cdef const Odds* odds
    cdef double* placed
    cdef int j, first, count, start
    for j in range(region.bottom, region.top - 1, -1):
        first = first_shift(&flow.saved, region, j)
        count = last_shift(&flow.saved, region, j) + 1 - first
        if count <= 0:
            continue
        odds = <const Odds*>region.table + node_at(region, j, first)
        placed, block = flow.above + (first - piece.least), piece.line.block + j
        start = block.offset + first - flow.start + 1
        flow.left[j - region.top] = flow_along(
            odds, count, flow.left[j - region.top], j > piece.first and block[-1].gap, placed,
            empty + start - 1,
        )
        if j > piece.first:
            block, count = block - 1, min(count, piece.high[j - 1] + 1 - first)
            start = block.offset + first - flow.start + 1
            cover_starts(
                &flow.covered[is_asked(flow, block.color)], block.size, start, placed, count
            )


cdef inline double sum_of(const double* mass, int count) noexcept nogil:
    cdef double total = 0
    cdef int i
    for i in range(count):
        total += mass[i]
    return total


cdef inline Status flow_back(Flow* flow, Region* region, double cutoff) noexcept nogil:
    cdef const Piece* piece = &flow.saved.piece
    cdef int spacing = flow.saved.spacing, bottom = piece.stop, top, left, right, blocks
    cdef double* above
    cdef double mass
    cdef int first = piece.greatest, last = first  # the shifts that may have mass
    flow.above[piece.greatest - piece.least], flow.lost = 1, 0
    while bottom >= piece.first:
        top, right = bottom - (bottom - piece.first) % spacing, min(last, high_of(piece, bottom))
        blocks, mass, last = bottom + 1 - top, 1, -1
        while right >= low_of(piece, top - 1) and (mass or right >= first):
            left = max(right - right % spacing, piece.least)
            above = flow.above + (left - piece.least)
            mass = sum_of(above, right + 1 - left) + sum_of(flow.left, blocks)
            if mass > cutoff:
                if (weigh_blank_region if flow.is_blank else weigh_region)(
                    &flow.saved, region, bottom, right
                ):
                    return region.job.stopped
                flow_across(flow, region)
                last = max(last, right)
            elif mass:
                flow.lost += mass
                memset(above, 0, 8 * (right + 1 - left))
                memset(flow.left, 0, 8 * blocks)
            if spend(&region.job, blocks):
                return region.job.stopped
            right = left - 1
        bottom, first = top - 1, right + 1
    settle_coverage(&region.job, &flow.covered[0])
    return settle_coverage(&region.job, &flow.covered[1])


cdef inline Status open_masses(Job* job, Flow* flow) noexcept nogil:
    """The coverages have a spare cell at either end."""
    cdef const Piece* piece = &flow.saved.piece
    cdef int blocks = min(flow.saved.spacing, piece.stop + 1 - piece.first)
    flow.start = first_cell(piece)
    flow.above = <double*>allocate(job, piece.greatest + 1 - piece.least, 8)
    flow.left = <double*>allocate(job, blocks, 8)
    open_coverage(job, &flow.covered[0], cell_after(piece) + 2 - flow.start)
    return open_coverage(job, &flow.covered[1], flow.covered[0].cells)


cdef inline double smallest_mass(Job* job, const Flow* flow, const Line* line) noexcept nogil:
    """The least mass of a cell that this line lets have the value asked about."""
    cdef const double* mass = flow.covered[1].cell + 1 - flow.start
    cdef double smallest = 1
    cdef int i, value
    for i in range(flow.start, cell_after(&flow.saved.piece)):
        if spend_on_round(job, i, 2):
            break
        if mass[i] < smallest:
            for value in range(line.values):
                if is_asked(flow, value) and has_bit(mask_of(line, value), i):
                    smallest = mass[i]
    return smallest


cdef inline Status solve_once(
    Job* job, Line* solved, const Line* line, const Kernels* level
) noexcept nogil:
    """Fills the masks of `solved`, unless its length says that this was done before."""
    cdef Bookmark mark = bookmark(job)
    cdef Line copy = line[0]
    if solved.length == 0:
        copy.may = new_masks(job, line)
        if not job.stopped:
            memcpy(copy.may, line.may, <size_t>8 * line.values * line.words)
        if not (job.stopped or deduce_in_place(job, &copy, LINE_LOGIC, &level.lines)):
            memcpy(solved.may, copy.may, <size_t>8 * line.values * line.words)
            solved.length = line.length
    return release_since(job, mark)


cdef inline Status weigh_piece(
    Job* job, Flow* flow, const Piece* piece, Region* region, Line* solved, const Kernels* level
) noexcept nogil:
    cdef double cutoff = cutoff_for(EXPECTED_SMALLEST), smallest
    cdef Bookmark mark
    flow.is_blank = is_blank_piece(piece)
    if flow.is_blank:
        flow.saved.piece, flow.saved.spacing = piece[0], 2 * WIDEST_STRIP
    elif open_odds(job, &flow.saved, piece, level):
        return job.stopped
    mark = bookmark(job)
    while not (open_masses(job, flow) or flow_back(flow, region, cutoff)):
        if flow.lost <= tolerance() * smallest_mass(job, flow, piece.line):
            return job.stopped
        if solve_once(job, solved, piece.line, level):  # perhaps no placement has those values
            break
        smallest = smallest_mass(job, flow, solved)
        if flow.lost <= tolerance() * smallest:
            return job.stopped
        cutoff = min(cutoff / 1000, cutoff_for(smallest))
        release_since(job, mark)
    return pass_on(job, &region.job)


cdef inline Status find_marginals(
    Job* job, const Piece* whole, int color, const Kernels* level, double* probability
) noexcept nogil:
    """Writes one for each cell of the line."""
    cdef Line solved = whole.line[0]
    cdef Piece piece
    cdef Flow flow
    cdef Region region
    cdef double asked
    cdef int i
    solved.may, solved.length, flow.color = new_masks(job, whole.line), 0, color
    for i in range(whole.line.length):
        probability[i] = color == 0
        if spend_on_round(job, i, 4):
            return job.stopped
    open_region(&region, job)
    cdef Bookmark mark = bookmark(job)
    piece.stop = whole.first
    while piece.stop < whole.stop and not release_since(job, mark):
        piece = next_piece(whole, piece.stop, WEIGHED_TOGETHER)
        if not weigh_piece(job, &flow, &piece, &region, &solved, level):
            for i in range(1, flow.covered[1].cells - 1):
                asked = flow.covered[1].cell[i]
                probability[flow.start + i - 1] = asked / (asked + flow.covered[0].cell[i])
                if spend_on_round(job, i, 4):
                    break
    release(&region.job)
    return job.stopped


cdef inline Status find_block_marginals(
    Job* job, const Piece* whole, int j, const Kernels* level, double* probability
) noexcept nogil:
    """Of lying under block j, where there are zeros. Its layers from both ends are all it needs."""
    cdef const Block* block = whole.line.block + j
    cdef Piece piece = next_piece(whole, whole.first, 0)
    cdef int low = whole.low[j], shifts = whole.high[j] + 1 - low, i
    cdef double* weight = <double*>allocate(job, shifts, 8)
    cdef Coverage covered
    cdef Halves halves
    while piece.stop <= j:
        piece = next_piece(whole, piece.stop, 0)
    open_coverage(job, &covered, shifts - 1 + block.size)
    if split_at(job, &halves, &piece, j) or sweep_halves(job, &halves, SCALED, 0, level):
        return job.stopped
    cdef Scaled total = meet_scaled(&halves)
    for i in range(shifts):
        weight[i] = quotient_of(placements_through(&halves, low + i), total)
        if spend_on_round(job, i, 20):
            return job.stopped
    cover_starts(&covered, block.size, 0, weight, shifts)
    if settle_coverage(job, &covered):
        return job.stopped
    for i in range(covered.cells):
        probability[block.offset + low + i] = (
            1 if shifts - 1 <= i < block.size else min(1.0, covered.cell[i])
        )
        if spend_on_round(job, i, 4):
            break
    return job.stopped
