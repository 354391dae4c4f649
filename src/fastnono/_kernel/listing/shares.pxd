# Each cell's share of the placements that fill it.
#
# A mass of 1 flows back through the lattice by the odds of odds.pxd. Mass that places marks cells
# filled, and mass that slides marks one empty. Nothing is ever subtracted, so small shares keep
# their digits, and a forced cell gets just one kind of mark. Most leaves get next to no mass, and
# are skipped; the flow is repeated with more of them if some cell's share is too small for that.

from libc.stdint cimport int64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport has_bit
from fastnono._kernel.count.arithmetic cimport SCALED
from fastnono._kernel.count.sweeps cimport Lanes
from fastnono._kernel.job cimport (
    DONE, Bookmark, Job, Status, afford, allocate, bookmark, pass_on, release, release_since, spend
)
from fastnono._kernel.line cimport Block, Line, mask_of, new_masks
from fastnono._kernel.listing.lattice cimport (
    ONE_LEAF, Lattice, Leaf, choose_spacing, first_shift, kept_bytes, last_shift, node_at,
    open_lattice, open_leaf
)
from fastnono._kernel.listing.odds cimport Odds, weigh_leaf
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands
from fastnono._kernel.solve.deduce cimport solve_piece
from fastnono._kernel.solve.pieces cimport (
    Piece, area_of, cell_after, first_cell, high_of, low_of, next_part, whole_line
)
from fastnono._kernel.solve.wide cimport Rows, open_rows


cdef enum:
    SMALL_BLOCK = 6


cdef struct Marks:
    # For the cells of a part, from its first, and for the gap after it.
    int start
    int cells
    double* empty
    double* tree    # node i covers nodes 2i and 2i + 1, and node `cells` + c is cell c
    double* row     # for each shift, the mass that goes on to the row of leaves above
    double* column  # for each level, the mass that goes on to the leaf on the left
    double lost     # in skipped leaves


cdef inline int64_t one_leaf_area(const Job* job) noexcept nogil:
    return min(<size_t>1 << 16, job.limit // 64)


cdef inline void fill_range(Marks* marks, int start, int stop, double mass) noexcept nogil:
    start, stop = start + marks.cells, stop + marks.cells
    while start < stop:
        if start & 1:
            marks.tree[start] += mass
        if stop & 1:
            marks.tree[stop - 1] += mass
        start, stop = (start + 1) >> 1, stop >> 1


cdef inline void add_masses(double* sums, const double* mass, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        sums[i] += mass[i]


cdef inline void mark_placed(
    Marks* marks, const Block* block, int start, const double* mass, int count
) noexcept nogil:
    """For a block at each of `count` starts. A long one is taken up to its own size at a time:

    starts          a b c
    size 5          a a+b a+b+c a+b+c a+b+c b+c c       rising sums, a range, falling sums
    """
    cdef double* filled = marks.tree + marks.cells + start
    cdef int first = 0, stop, i
    cdef double total
    if block.gap:
        add_masses(marks.empty + start + block.size, mass, count)
    if block.size <= SMALL_BLOCK:
        for i in range(block.size):
            add_masses(filled + i, mass, count)
        return
    while first < count:
        stop, total = min(first + block.size, count), 0
        for i in range(first, stop):
            total += mass[i]
            filled[i] += total
        fill_range(marks, start + stop, start + first + block.size, total)
        total = 0
        for i in range(stop - 1, first, -1):
            total += mass[i]
            filled[i + block.size - 1] += total
        first = stop


cdef inline void flow_across(const Lattice* lattice, const Leaf* leaf, Marks* marks) noexcept nogil:
    cdef const Piece* piece = &lattice.piece
    cdef const Block* block = piece.line.block
    cdef const Odds* odds
    cdef double* row
    cdef double* uncovered
    cdef double mass
    cdef int j, first, count, i
    for j in range(leaf.bottom, leaf.top - 1, -1):
        first = first_shift(lattice, leaf, j)
        count = last_shift(lattice, leaf, j) + 1 - first
        if count <= 0:
            continue
        odds, mass = <const Odds*>leaf.table + node_at(leaf, j, first), marks.column[j - leaf.top]
        row = marks.row + (first - piece.least)
        uncovered = marks.empty + (block[j].offset + first - marks.start) - 1
        for i in range(count - 1, -1, -1):
            mass += row[i]
            row[i] = mass * odds[i].place
            mass *= odds[i].slide
            uncovered[i] += mass
        marks.column[j - leaf.top] = mass
        if j > piece.first:
            count = min(count, piece.high[j - 1] + 1 - first)
            mark_placed(marks, block + j - 1, block[j - 1].offset + first - marks.start, row, count)


cdef inline double sum_of(const double* mass, int count) noexcept nogil:
    cdef double total = 0
    cdef int i
    for i in range(count):
        total += mass[i]
    return total


cdef inline Status flow(
    const Lattice* lattice, Leaf* leaf, Marks* marks, double negligible
) noexcept nogil:
    cdef const Piece* piece = &lattice.piece
    cdef int bottom = piece.stop, top, left, right, levels, i
    cdef double* row
    cdef double mass
    marks.row[piece.greatest - piece.least], marks.lost = 1, 0
    while bottom >= piece.first:
        top, right = bottom - (bottom - piece.first) % lattice.spacing, high_of(piece, bottom)
        levels = bottom + 1 - top
        while right >= low_of(piece, top - 1):
            left = max(right - right % lattice.spacing, piece.least)
            row = marks.row + (left - piece.least)
            mass = sum_of(row, right + 1 - left) + sum_of(marks.column, levels)
            if mass > negligible:
                if weigh_leaf(lattice, leaf, bottom, right):
                    return leaf.job.stopped
                flow_across(lattice, leaf, marks)
            elif mass:
                marks.lost += mass
                memset(row, 0, 8 * (right + 1 - left))
                memset(marks.column, 0, 8 * levels)
            if spend(&leaf.job, levels):
                return leaf.job.stopped
            right = left - 1
        bottom = top - 1
    for i in range(2, 2 * marks.cells):
        marks.tree[i] += marks.tree[i >> 1]
    return DONE


cdef inline Status open_marks(Job* job, Marks* marks, const Lattice* lattice) noexcept nogil:
    """`empty` has a spare cell before the first, which is never given any mass."""
    cdef const Piece* piece = &lattice.piece
    cdef double* empty
    marks.start = first_cell(piece)
    marks.cells = cell_after(piece) + 1 - marks.start
    empty = <double*>allocate(job, marks.cells + 1, 8)
    marks.tree = <double*>allocate(job, marks.cells, 16)
    marks.row = <double*>allocate(job, piece.greatest + 1 - piece.least, 8)
    marks.column = <double*>allocate(job, min(lattice.spacing, piece.stop + 1 - piece.first), 8)
    marks.empty = empty + 1 if empty else NULL
    return job.stopped


cdef inline double least_filled(const Marks* marks, const Line* line) noexcept nogil:
    """Among the cells that the line lets be filled."""
    cdef double least = 1
    cdef int i, value
    for i in range(marks.cells - 1):
        if marks.tree[marks.cells + i] < least:
            for value in range(1, line.values):
                if has_bit(mask_of(line, value), marks.start + i):
                    least = marks.tree[marks.cells + i]
    return least


cdef inline Status weigh_part(
    Job* job, const Piece* part, Leaf* leaf, const Lanes* lanes, double* shares
) noexcept nogil:
    cdef int64_t area = area_of(part)
    cdef int spacing = ONE_LEAF, i
    cdef double negligible = 1e-20, filled
    cdef Line solved = part.line[0]
    cdef Rows rows
    cdef Lattice lattice
    cdef Marks marks
    cdef Bookmark mark
    if area > one_leaf_area(job):
        spacing = choose_spacing(area, SCALED, 0, job.limit)
        if afford(job, kept_bytes(area, spacing, 0)):
            return job.stopped
    if open_lattice(job, &lattice, part, SCALED, spacing, 0, lanes):
        return job.stopped
    while True:
        mark = bookmark(job)
        if open_marks(job, &marks, &lattice) or flow(&lattice, leaf, &marks, negligible):
            return pass_on(job, &leaf.job)
        if not marks.lost or marks.lost < 1e-10 * least_filled(&marks, part.line):
            break
        solved.may = new_masks(job, &solved)  # perhaps those cells are just forced to be empty
        if open_rows(job, &rows, &solved, &lanes.rows) or solve_piece(job, part, &rows, solved.may):
            return job.stopped
        negligible = 1e-16 * least_filled(&marks, &solved)
        if marks.lost < 1e6 * negligible:
            break
        release_since(job, mark)
    for i in range(marks.cells - 1):
        filled = marks.tree[marks.cells + i]
        shares[marks.start + i] = filled / (filled + marks.empty[i])
    return DONE


cdef inline Status fill_shares(
    Job* job, const Line* line, const Lanes* lanes, double* shares
) noexcept nogil:
    """Writes to as many zeroed numbers as there are cells."""
    cdef Bands bands
    cdef Piece whole, part
    cdef Bookmark mark
    cdef Leaf leaf
    cdef Status status = open_bands(job, &bands, line) or find_bands(job, &bands, line)
    if status:
        return status
    open_leaf(&leaf, job)
    whole, part.stop, mark = whole_line(line, &bands), 0, bookmark(job)
    while part.stop < line.blocks and not release_since(job, mark):
        part = next_part(&whole, part.stop, one_leaf_area(job))
        weigh_part(job, &part, &leaf, lanes, shares)
    release(&leaf.job)
    return job.stopped
