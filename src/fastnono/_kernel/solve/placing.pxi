# Finding the leftmost placement, for lines as masks and for sparse ones.
#
# The including file defines the types `Row` (the line) and `Shift`, and the functions `next_fit`,
# `shortfall` and `moves_to_place`. No earlier include is needed.
#
# Shifts start too low, and three rules raise them:
#
#   fit     a block moves right until it lies on cells that may have its colour
#   push    a block moves right to make room for the one before it
#   pull    a block moves right to cover a filled cell that lies before the next block
#
# No rule passes the leftmost placement, so they reach it in any order. But the order decides the
# time. Mending the leftmost fault first never pushes a long *train* of blocks more than once. It is
# slow where a long *chain* of blocks cover a filled cell each, since every misfit pulls the whole
# chain on by a block. Mending the rightmost fault first is the other way round. So they take turns.

from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport FIRST_PUSHES, FIT_REACH, FREE_MOVES, MOVES_PER_BLOCK
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, OVER_BUDGET, Job, Status, spend
from fastnono._kernel.probes cimport took


cdef enum:
    STEPS_PER_MOVE = 24     # for `spend`; a *move* is the work of placing a block in a short line


cdef inline int place_block(const Row* line, Shift* shift, int j, Shift greatest) noexcept nogil:
    """Pushes and fits block j, and lets it pull the block before.

    Returns the block to place next, or -1 if block j would pass its greatest shift.
    """
    cdef Shift fitting = next_fit(line, j, max(shift[j], shift[j - 1]), greatest), pull
    if fitting > greatest:
        return -1
    shift[j] = fitting
    pull = shortfall(line, shift, j)
    if pull <= 0:
        return j + 1
    if j:
        shift[j - 1] += pull
    return j - 1


cdef inline Status mend_from_the_left(
    Job* job, const Row* line, Shift* shift, int first, int stop, int64_t allowance
) noexcept nogil:
    """Raises the shifts to a placement. Returns OVER_BUDGET if it keeps going over the same blocks.

    The first visit to a block earns a few moves, of which it can save up to its `allowance`.
    """
    cdef Shift slack = shift[line.blocks]
    cdef int64_t budget = allowance
    cdef int j = first, unvisited = first, placed, moves
    while j <= stop:
        if budget < 0:
            return OVER_BUDGET
        placed, j = j, place_block(line, shift, j, slack)
        if j < 0:
            return IMPOSSIBLE
        if placed == unvisited:
            moves = 1
            unvisited += 1
            budget = min(budget + MOVES_PER_BLOCK, allowance)
        else:
            moves = moves_to_place(line, shift, placed)
            budget -= moves
        if spend(job, STEPS_PER_MOVE * moves):
            return job.stopped
    return DONE


cdef inline Status mend_from_the_right(
    Job* job, const Row* line, Shift* shift, int first, int stop, int pushes, int64_t* spent
) noexcept nogil:
    """Raises the shifts towards a placement, and adds the moves that it makes to `spent`.

    It pushes only the blocks within `pushes` of the leftmost that it has reached, and follows a
    block only so far in search of a fit. So it leaves trains for `mend_from_the_left`.
    """
    cdef Shift slack = shift[line.blocks], reach = pushes * FIT_REACH, wanted
    cdef int j = stop, leftmost = stop, horizon, moves
    while j > first:
        wanted = shift[j - 1] + max(shortfall(line, shift, j), 0)
        if wanted > shift[j - 1] or j == leftmost:
            shift[j - 1] = wanted = next_fit(line, j - 1, wanted, min(wanted + reach, slack))
        leftmost = min(leftmost, j - 1)
        horizon = min(leftmost + 1 + pushes, stop)
        moves = moves_to_place(line, shift, j)
        while j < horizon and shift[j] < wanted <= slack:
            shift[j] = wanted = next_fit(line, j, wanted, min(wanted + reach, slack))
            j += 1
        if wanted > slack:
            return IMPOSSIBLE
        j -= 1  # to the last block that moved, which may have uncovered a cell
        spent[0] += moves
        if spend(job, STEPS_PER_MOVE * moves):
            return job.stopped
    return DONE


cdef inline Status raise_to_placement(
    Job* job, const Row* line, Shift* shift, int first, int stop
) noexcept nogil:
    """Raises the shifts of blocks `first` to `stop` as little as makes them part of a placement.

    Index -1 must hold 0, and index `blocks` the slack. Any other blocks must be in place already,
    and beyond a cut; see pieces.pxd.
    """
    cdef int64_t allowance = FREE_MOVES, spent
    cdef int pushes = FIRST_PUSHES
    cdef Status status
    while True:
        status = mend_from_the_left(job, line, shift, first, stop, allowance)
        if status != OVER_BUDGET or job.stopped:
            return status
        took("bands: mended from the right")
        spent = 0
        status = mend_from_the_right(job, line, shift, first, stop, pushes, &spent)
        if status:
            return status
        allowance = max(2 * allowance, spent // 8)  # so that neither way takes all the time
        pushes = min(4 * pushes, line.blocks)
