# Solving a long piece without a pass over all of it.
#
# Any placement is a *witness* that each cell can take the value which it gives that cell. In a long
# piece, the placements within a narrow ribbon are witnesses to nearly every value. The few values
# left are tried one by one, by mending a placement until it has them, which is exact. If that is
# slow, the ribbon is widened, while each leaves far fewer and costs far less than the full pass.
#
#   shift ->   \ ..\\.......          \\ the ribbon
#   block       \ ..\\.......         .. the rest of the bands, which it never visits
#     v          \ ..\\.......

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport (
    BLOCK_COST, FIRST_REACH, MOVE_COST, RIBBON_GAIN, RIBBON_SAVING, SHIFT_COST, TRIAL_COST
)
from fastnono._kernel.bits cimport (
    clear_bit, count_bits, has_bit, low_bits, lowest_bit, set_bit, window
)
from fastnono._kernel.job cimport Bookmark, Job, Status, bookmark, release_since, spend
from fastnono._kernel.line cimport UNKNOWN, Line, mask_of, new_masks
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.bands cimport moves_to_place, place_block
from fastnono._kernel.solve.pieces cimport Piece, cell_after, first_cell
from fastnono._kernel.solve.ribbons cimport copy_leftmost, ribbon_of, spread_evenly
from fastnono._kernel.solve.wide cimport BitLayers, solve_in_little_memory


cdef struct Start:
    # A placement of the whole line, from which trials start.
    int* shift
    int* copy   # that they work on


cdef struct Trials:
    Line line   # with a copy of the masks
    Start even
    Start leftmost
    double budget


cdef inline Status open_trials(Job* job, Trials* trials, const Piece* whole) noexcept nogil:
    cdef const Line* line = whole.line
    trials.even = Start(shift=copy_leftmost(job, whole), copy=copy_leftmost(job, whole))
    trials.leftmost = Start(shift=<int*>whole.low, copy=copy_leftmost(job, whole))
    trials.line = line[0]
    trials.line.may = new_masks(job, line)
    if not job.stopped:
        memcpy(trials.line.may, line.may, <size_t>8 * line.values * line.words)
    return job.stopped


cdef inline int first_block_after(const Piece* piece, const int* shift, int cell) noexcept nogil:
    """Finds the first block of a placement that does not end, with its gap, before the cell."""
    cdef int first = piece.first, stop = piece.stop, middle
    while first < stop:
        middle = (first + stop) >> 1
        if piece.line.block[middle + 1].offset + shift[middle] <= cell:
            first = middle + 1
        else:
            stop = middle
    return first


cdef inline bint can_mend(
    Job* job, Trials* trials, const Piece* piece, const Start* start, int cell
) noexcept nogil:
    """Whether moving blocks to the right makes a placement agree with a cell that has changed."""
    cdef int j = first_block_after(piece, start.shift, cell), first = j, moved
    # The blocks up to here need looking at; the one after may have lost its gap to the cell.
    cdef int last = min(j + 1, trials.line.blocks)
    cdef double cost
    while 0 <= j <= last and trials.budget > 0 and not spend(job, 20):
        moved = place_block(&trials.line, start.copy, j, piece.high[j])
        cost = <double>MOVE_COST * moves_to_place(&trials.line, start.copy, j)
        if start.copy[j] != start.shift[j]:
            last = max(last, j + 1)
        j = moved
        if j >= 0:
            first = min(first, j)
        trials.budget -= cost
    memcpy(start.copy + first, start.shift + first, (last + 1 - first) * sizeof(int))
    return j > last


cdef inline void suppose(Trials* trials, const Line* line, int cell, int value) noexcept nogil:
    """Gives a cell just one value, or for UNKNOWN those that it has in the line."""
    cdef int other
    for other in range(line.values):
        if other == value or value == UNKNOWN and has_bit(mask_of(line, other), cell):
            set_bit(mask_of(&trials.line, other), cell)
        else:
            clear_bit(mask_of(&trials.line, other), cell)


cdef inline bint has_witness(
    Job* job, Trials* trials, const Piece* piece, int cell, int value
) noexcept nogil:
    """Whether some placement gives the cell this value. False means nothing once the budget is
    spent.

    The even placement has room between its blocks, so few of them move. Mending the leftmost is
    exact.
    """
    suppose(trials, piece.line, cell, value)
    cdef bint found = can_mend(job, trials, piece, &trials.even, cell)
    if not found:
        took("line: a trial from the leftmost placement")
        found = can_mend(job, trials, piece, &trials.leftmost, cell)
    suppose(trials, piece.line, cell, UNKNOWN)
    return found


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
    Job* job, Trials* trials, const Piece* piece, const uint64_t* possible, uint64_t* proved,
    double allowance,
) noexcept nogil:
    """Tries each value that is not proved yet. Each trial adds its allowance to the budget, and
    this returns False if that runs out."""
    cdef uint64_t rest
    cdef int value, start, cell
    for value in range(piece.line.values):
        for start in range(first_cell(piece), cell_after(piece), 64):
            rest = unproved_window(piece, possible, proved, value, start)
            while rest:
                cell, rest = start + lowest_bit(rest), rest & (rest - 1)
                trials.budget += allowance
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


cdef inline bint is_worth_a_ribbon(const Piece* piece, int reach, double at_stake) noexcept nogil:
    return RIBBON_SAVING * ribbon_cost(piece, reach) < at_stake


cdef inline bint is_wide(const Piece* piece, double full_pass) noexcept nogil:
    """Whether the full pass costs so much that a second ribbon would pay. Only then is it worth
    trying to avoid."""
    return is_worth_a_ribbon(piece, 4 * FIRST_REACH, full_pass)


cdef inline double cost_of_witnesses(const Piece* piece) noexcept nogil:
    """The cost of `solve_by_witnesses`, if the first ribbon leaves next to nothing to try."""
    return ribbon_cost(piece, FIRST_REACH)


cdef inline bint solve_by_witnesses(
    Job* job, Trials* trials, const Piece* piece, BitLayers* layers, double at_stake,
    const uint64_t* possible, uint64_t* proved,
) noexcept nogil:
    """Adds to `proved` those of the `possible` values that have a witness.

    `at_stake` is the cost of the method that takes over if this returns False. It has then given
    up, with only some of them added.
    """
    cdef int64_t unproved = piece.stop - piece.first, before
    cdef Bookmark mark = bookmark(job)
    cdef int reach = FIRST_REACH
    cdef double allowed
    cdef Piece ribbon
    if spread_evenly(job, piece, trials.even.shift):
        return False
    memcpy(
        trials.even.copy + piece.first, trials.even.shift + piece.first,
        (piece.stop - piece.first) * sizeof(int),
    )
    while True:
        ribbon = ribbon_of(job, piece, trials.even.shift, reach)
        if job.stopped or solve_in_little_memory(job, &ribbon, layers, proved):
            return False
        release_since(job, mark)
        before, unproved, reach = unproved, count_unproved(piece, possible, proved), 4 * reach

        # The trials may cost as much as the next ribbon. They get a quarter of that at once, and
        # the rest in equal parts, so that a run of slow ones gives up early.
        allowed = min(ribbon_cost(piece, reach), at_stake / 2)
        trials.budget = allowed / 4
        if TRIAL_COST * unproved < allowed and try_the_rest(
            job, trials, piece, possible, proved, 0.75 * allowed / (unproved + 1)
        ):
            return True
        if RIBBON_GAIN * unproved > before or not is_worth_a_ribbon(piece, reach, at_stake):
            return False
        took("line: a wider ribbon")
