# Each cell's probability of a value, by the forward-backward algorithm (Rabiner, "A tutorial on
# hidden Markov models", 1989). The way forward leaves checkpoints, and the way back is in flow.pxd.
#
# Most regions get next to no mass, and are skipped. Where few cells are known, the way forward
# skips them too (corridor.pxd). No probability is out by more than the mass that is lost so. If
# that is too much for the smallest, the work is repeated with fewer skipped.

from libc.string cimport memcpy, memmove, memset

from fastnono._base.thresholds cimport (
    EXPECTED_SMALLEST, NEARLY_WEIGHED, WEIGHED_TOGETHER, WIDEST_STRIP
)
from fastnono._kernel.bits cimport has_bit
from fastnono._kernel.count.arithmetic cimport SCALED, Scaled, quotient_of
from fastnono._kernel.count.both_ends cimport (
    Halves, meet_scaled, placements_through, split_at, sweep_halves
)
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport (
    Bookmark, Job, Status, allocate, bookmark, pass_on, release, release_since, spend,
    spend_on_round
)
from fastnono._kernel.line cimport Block, Line, mask_of, new_masks
from fastnono._kernel.listing.checkpoints cimport Region, open_region
from fastnono._kernel.listing.corridor cimport open_odds_within
from fastnono._kernel.listing.coverage cimport (
    Coverage, cover_starts, open_coverage, settle_coverage
)
from fastnono._kernel.listing.flow cimport ClearFlow, Flow, flow_across, is_asked
from fastnono._kernel.listing.odds cimport weigh_blank_region, weigh_region
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.deduce cimport LINE_LOGIC
from fastnono._kernel.solve.lone cimport deduce_in_place
from fastnono._kernel.solve.pieces cimport (
    Piece, cell_after, first_cell, high_of, is_blank_piece, low_of, next_piece, piece_slack
)


cdef struct Weighing:
    Flow flow
    Region region
    const Kernels* level
    ClearFlow flow_across_clear
    Line solved         # the line with every forced cell known, once `is_solved`
    bint is_solved


cdef struct Shifts:
    int first
    int last


cdef inline double tolerance() noexcept nogil:
    """Gives the share of the smallest probability that may be lost. The manual promises 1e-9."""
    return 1e-10


cdef inline double cutoff_for(double smallest) noexcept nogil:
    """Gives the mass up to which a region is skipped, in the hope that few come near it."""
    return tolerance() * smallest / NEARLY_WEIGHED


cdef inline double sum_of(const double* mass, int count) noexcept nogil:
    cdef double total = 0
    cdef int i
    for i in range(count):
        total += mass[i]
    return total


cdef inline Status cross_region(Weighing* weighing, int j, int shift) noexcept nogil:
    """Takes the mass across the region that ends at a node."""
    cdef Flow* flow = &weighing.flow
    cdef Region* region = &weighing.region
    if weighing.flow_across_clear(flow, region, j, shift) or region.job.stopped:
        return region.job.stopped
    if flow.is_blank:
        weigh_blank_region(&flow.saved, region, j, shift)
    else:
        weigh_region(&flow.saved, region, j, shift)
    if not region.job.stopped:
        flow_across(flow, region)
    return region.job.stopped


cdef inline Shifts cross_row(
    Weighing* weighing, int top, int bottom, Shifts entering
) noexcept nogil:
    """Takes the mass across a row of regions, from right to left, unless the region's job stops.

    Mass comes in from below only at the shifts `entering`. Returns those at which it may leave.
    """
    cdef Flow* flow = &weighing.flow
    cdef const Piece* piece = &flow.saved.piece
    cdef int blocks = bottom + 1 - top, right = min(entering.last, high_of(piece, bottom)), left
    cdef Shifts leaving = Shifts(first=0, last=-1)
    cdef double* from_below
    cdef double mass
    while right >= low_of(piece, top - 1):
        left = max(right - right % flow.saved.spacing, piece.least)
        from_below = flow.above + (left - piece.least)
        mass = sum_of(from_below, right + 1 - left) + sum_of(flow.left, blocks)
        if mass == 0 and right < entering.first:  # no more can come, from either side
            break
        if mass > flow.cutoff:
            cross_region(weighing, bottom, right)
            leaving = Shifts(first=left, last=max(leaving.last, right))
        elif mass > 0:
            took("probabilities: a region is skipped")
            flow.lost += mass
            memset(from_below, 0, sizeof(double) * (right + 1 - left))
            memset(flow.left, 0, sizeof(double) * blocks)
        if spend(&weighing.region.job, blocks):
            break
        right = left - 1
    return leaving


cdef inline Status flow_back(Job* job, Weighing* weighing) noexcept nogil:
    """Takes a mass of 1 from the last node up through each row of regions, into fresh coverages."""
    cdef Flow* flow = &weighing.flow
    cdef const Piece* piece = &flow.saved.piece
    cdef Shifts with_mass = Shifts(first=piece.greatest, last=piece.greatest)
    cdef int bottom = piece.stop, top
    if open_masses(job, flow):
        return job.stopped
    flow.above[piece.greatest - piece.least], flow.lost = 1, 0
    while bottom >= piece.first:
        top = bottom - (bottom - piece.first) % flow.saved.spacing
        with_mass = cross_row(weighing, top, bottom, with_mass)
        if pass_on(job, &weighing.region.job):
            return job.stopped
        bottom = top - 1
    settle_coverage(job, &flow.asked)
    return settle_coverage(job, &flow.other)


cdef inline Status open_masses(Job* job, Flow* flow) noexcept nogil:
    """Allocates the flow's arrays. The coverages have a spare cell at either end."""
    cdef const Piece* piece = &flow.saved.piece
    cdef int blocks = min(flow.saved.spacing, piece.stop + 1 - piece.first)
    flow.start = first_cell(piece)
    flow.above = <double*>allocate(job, piece.greatest + 1 - piece.least, sizeof(double))
    flow.left = <double*>allocate(job, blocks, sizeof(double))
    open_coverage(job, &flow.asked, cell_after(piece) + 2 - flow.start)
    return open_coverage(job, &flow.other, flow.asked.cells)


cdef inline double smallest_mass(Job* job, const Flow* flow, const Line* line) noexcept nogil:
    """Finds the least mass of a cell that this line lets have the value asked about."""
    cdef const double* mass = flow.asked.cell + 1 - flow.start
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


cdef inline Status solve_once(Job* job, Weighing* weighing, const Line* line) noexcept nogil:
    """Fills the masks of `weighing.solved`, unless that was done before."""
    cdef size_t mask_bytes = <size_t>8 * line.values * line.words
    cdef Bookmark mark = bookmark(job)
    if weighing.is_solved:
        return job.stopped
    memcpy(weighing.solved.may, line.may, mask_bytes)
    cdef Line copy = weighing.solved
    if not deduce_in_place(job, &copy, LINE_LOGIC, &weighing.level.lines):
        memmove(weighing.solved.may, copy.may, mask_bytes)
        weighing.is_solved = True
    return release_since(job, mark)


cdef inline double save_forward(Job* job, Weighing* weighing, const Piece* piece) noexcept nogil:
    """Saves the checkpoints that a flow needs. Returns the mass by which a corridor puts it out."""
    cdef Flow* flow = &weighing.flow
    cdef double steps = piece.stop - piece.first + piece_slack(piece) + 1
    if flow.is_blank:
        flow.saved.piece, flow.saved.spacing = piece[0], 2 * WIDEST_STRIP
        return 0
    # On average, the odds of each step are out by no more than the share of the paths outside.
    if open_odds_within(job, &flow.saved, piece, flow.cutoff / steps, weighing.level):
        return flow.cutoff
    return 0


cdef inline Status weigh_piece(Job* job, Weighing* weighing, const Piece* piece) noexcept nogil:
    """Leaves the masses of the piece's cells in the flow's coverages."""
    cdef Flow* flow = &weighing.flow
    cdef Bookmark before_forward = bookmark(job), before_flow
    cdef double outside, smallest
    flow.is_blank, flow.cutoff = is_blank_piece(piece), cutoff_for(EXPECTED_SMALLEST)
    outside = save_forward(job, weighing, piece)
    while not job.stopped:
        before_flow = bookmark(job)
        if flow_back(job, weighing):
            break
        if flow.lost + outside <= tolerance() * smallest_mass(job, flow, piece.line):
            break
        if solve_once(job, weighing, piece.line):  # perhaps no placement has those values
            break
        smallest = smallest_mass(job, flow, &weighing.solved)
        if flow.lost + outside <= tolerance() * smallest:
            break
        took("probabilities: the flow is repeated")
        flow.cutoff = min(flow.cutoff / 1000, cutoff_for(smallest))
        if outside == 0:
            release_since(job, before_flow)
        elif not release_since(job, before_forward):
            outside = save_forward(job, weighing, piece)
    return job.stopped


cdef inline Status write_probabilities(
    Job* job, const Flow* flow, double* probability
) noexcept nogil:
    cdef int i
    for i in range(1, flow.asked.cells - 1):
        probability[flow.start + i - 1] = (
            flow.asked.cell[i] / (flow.asked.cell[i] + flow.other.cell[i])
        )
        if spend_on_round(job, i, 4):
            break
    return job.stopped


cdef inline Status find_marginals(
    Job* job, const Piece* whole, int color, const Kernels* level, ClearFlow flow_across_clear,
    double* probability,
) noexcept nogil:
    """Writes each cell's probability of having the value `color`, where there are zeros."""
    cdef Weighing weighing
    cdef Piece piece
    cdef int i
    weighing.flow.color = color
    weighing.level, weighing.flow_across_clear = level, flow_across_clear
    weighing.solved, weighing.is_solved = whole.line[0], False
    weighing.solved.may = new_masks(job, whole.line)
    if color == 0:  # a cell in no piece is empty
        for i in range(whole.line.length):
            probability[i] = 1
            if spend_on_round(job, i, 4):
                return job.stopped
    open_region(&weighing.region, job)
    cdef Bookmark mark = bookmark(job)
    piece.stop = whole.first
    while piece.stop < whole.stop and not job.stopped:
        piece = next_piece(whole, piece.stop, WEIGHED_TOGETHER)
        if not weigh_piece(job, &weighing, &piece):
            write_probabilities(job, &weighing.flow, probability)
        release_since(job, mark)
    release(&weighing.region.job)
    return job.stopped


cdef inline Status find_block_marginals(
    Job* job, const Piece* whole, int j, const Kernels* level, double* probability
) noexcept nogil:
    """Writes each cell's probability of lying under block j, where there are zeros. That needs only
    the block's layers from both ends."""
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
        if shifts - 1 <= i < block.size:  # the block covers it at every shift
            probability[block.offset + low + i] = 1
        else:
            probability[block.offset + low + i] = min(1.0, covered.cell[i])
        if spend_on_round(job, i, 4):
            break
    return job.stopped
