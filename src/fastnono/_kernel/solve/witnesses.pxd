# Solving a long piece without a pass over all of it.
#
# Any placement is a *witness* that each cell can take the value which it gives that cell. In a long
# piece, the placements within a narrow ribbon are witnesses to nearly every value. The few values
# left are tried one by one, with the leftmost placement that has them, which is exact. If they are
# many, the ribbon is widened, and once that has cost a share of the full pass it gives up.
#
#   shift ->   \ ..\\.......          \\ the ribbon
#   block       \ ..\\.......         .. the rest of the bands, which it never visits
#     v          \ ..\\.......

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport (
    clear_bit, count_bits, has_bit, low_bits, lowest_bit, set_bit, window
)
from fastnono._kernel.job cimport Bookmark, Job, bookmark, release_since, spend
from fastnono._kernel.line cimport Line, mask_of
from fastnono._kernel.solve.bands cimport place_block
from fastnono._kernel.solve.pieces cimport Piece, area_of, cell_after, first_cell, ribbon_of
from fastnono._kernel.solve.wide cimport BitLayers, solve_in_little_memory


cdef enum:
    FIRST_REACH = 48
    # Costs, in the area that the full pass crosses meanwhile.
    SHIFT_COST = 6          # of a ribbon, whose layers are too short for vector lanes
    BLOCK_COST = 1500       # of a pass, for each block
    MOVE_COST = 300         # of moving one block in a trial
    PATIENCE = 6            # it spends at most one part in so many of the full pass


cdef struct Trials:
    # Room to try values of a line.
    Line line   # with a copy of the masks
    int* shift  # a copy of the leftmost placement, from index -1
    double budget


cdef inline int first_block_after(const Piece* piece, int cell) noexcept nogil:
    """The first block that, at its least shift, does not end with its gap before the cell."""
    cdef int first = piece.first, stop = piece.stop, middle
    while first < stop:
        middle = (first + stop) >> 1
        if piece.line.block[middle + 1].offset + piece.low[middle] <= cell:
            first = middle + 1
        else:
            stop = middle
    return first


cdef inline bint has_witness(
    Job* job, Trials* trials, const Piece* piece, int cell, int value
) noexcept nogil:
    """Mends the leftmost placement around the cell. Means nothing once the budget is spent."""
    cdef Line* line = &trials.line
    cdef int j = first_block_after(piece, cell), first = j, other, moved
    # The blocks up to here need looking at; the one after may lose its gap to the cell.
    cdef int last = min(j + 1, line.blocks)
    for other in range(line.values):
        if other != value:
            clear_bit(mask_of(line, other), cell)
    while 0 <= j <= last and trials.budget > 0 and not spend(job, 20):
        moved = place_block(line, trials.shift, j, piece.high[j])
        if trials.shift[j] != piece.low[j]:
            last = max(last, j + 1)
        j, first = moved, min(first, moved) if moved >= 0 else first
        trials.budget -= MOVE_COST
    for other in range(line.values):
        if has_bit(mask_of(piece.line, other), cell):
            set_bit(mask_of(line, other), cell)
    memcpy(trials.shift + first, piece.low + first, (last + 1 - first) * sizeof(int))
    return j > last


cdef inline uint64_t unproved_window(
    const Piece* piece, const uint64_t* possible, const uint64_t* proved, int value, int start
) noexcept nogil:
    cdef size_t at = <size_t>value * piece.line.words
    cdef uint64_t inside = low_bits(cell_after(piece) - start)
    return window(possible + at, start) & ~window(proved + at, start) & inside


cdef inline int64_t count_unproved(
    const Piece* piece, const uint64_t* possible, const uint64_t* proved
) noexcept nogil:
    cdef int64_t unproved = 0
    cdef int value, start
    for value in range(piece.line.values):
        for start in range(first_cell(piece), cell_after(piece), 64):
            unproved += count_bits(unproved_window(piece, possible, proved, value, start))
    return unproved


cdef inline bint try_the_rest(
    Job* job, Trials* trials, const Piece* piece, const uint64_t* possible, uint64_t* proved
) noexcept nogil:
    """False if the budget runs out."""
    cdef uint64_t rest
    cdef int value, start, cell
    for value in range(piece.line.values):
        for start in range(first_cell(piece), cell_after(piece), 64):
            rest = unproved_window(piece, possible, proved, value, start)
            while rest:
                cell, rest = start + lowest_bit(rest), rest & (rest - 1)
                if has_witness(job, trials, piece, cell, value):
                    set_bit(proved + <size_t>value * piece.line.words, cell)
                elif trials.budget <= 0 or job.stopped:
                    return False
    return True


cdef inline double ribbon_cost(const Piece* piece, int reach) noexcept nogil:
    cdef double blocks = piece.stop - piece.first
    return blocks * (BLOCK_COST + 2.0 * SHIFT_COST * reach) + (
        2.0 * SHIFT_COST * (piece.greatest - piece.least)
    )


cdef inline bint suits_witnesses(const Piece* piece) noexcept nogil:
    return PATIENCE * ribbon_cost(piece, FIRST_REACH) < area_of(piece)


cdef inline bint solve_by_witnesses(
    Job* job, Trials* trials, const Piece* piece, BitLayers* layers, const uint64_t* possible,
    uint64_t* proved,
) noexcept nogil:
    """Adds to `proved` those of the `possible` values that have a witness. False if it gave up,
    with some of them added."""
    cdef double budget = area_of(piece) / PATIENCE, allowed
    cdef Bookmark mark = bookmark(job)
    cdef int reach = FIRST_REACH
    cdef Piece ribbon
    while ribbon_cost(piece, reach) < budget:
        budget -= ribbon_cost(piece, reach)
        ribbon = ribbon_of(job, piece, reach)
        if job.stopped or solve_in_little_memory(job, &ribbon, layers, proved):
            break
        release_since(job, mark)
        # Trials may cost as much as the next ribbon would. Each moves a few blocks at least.
        reach *= 4
        trials.budget = allowed = min(budget, ribbon_cost(piece, reach))
        if 16.0 * MOVE_COST * count_unproved(piece, possible, proved) < allowed:
            if try_the_rest(job, trials, piece, possible, proved):
                return True
            budget -= allowed
    return False
