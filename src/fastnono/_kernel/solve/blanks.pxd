# The values that the cells of a *blank*, a stretch of unknown cells, can take, given the states of
# automaton.pxd on either side of it.
#
# Positions count from the blank's first cell. Each resting state can be held from an *earliest*
# position, by the states before the blank, to a *latest*, by those after it. So a block that lies
# within the blank can slide over one range of cells. It can also stick out at either end, or both.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport FIRST_BLOCKS
from fastnono._kernel.bits cimport last_set, low_bits, next_set, set_range, window
from fastnono._kernel.job cimport Job, Status, spend
from fastnono._kernel.limits cimport MAX_COLOR
from fastnono._kernel.line cimport Block
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.automaton cimport Automaton, set_at, state_before
from fastnono._kernel.solve.pieces cimport Piece


cdef struct Span:
    int start
    int stop


cdef struct Blank:
    const Automaton* automaton
    int start                   # in the line
    int cells
    const uint64_t* before      # the states that the cells to its left lead to
    const uint64_t* after       # the states from which those to its right finish the piece
    uint64_t* used
    Span marked[MAX_COLOR + 1]  # for each value, a long range that `used` has already


cdef struct Rest:
    # A resting state, and the nearest states through which it can be reached and left.
    int state
    int source      # the last state `before` the blank up to this one; negative if there is none
    int target      # the first state `after` it from this one on; past the last if there is none
    int earliest    # past the blank if it is never reached
    int latest      # negative if it is never left


cdef inline void mark(Blank* blank, int value, int start, int stop) noexcept nogil:
    """Adds a value to a range of positions, which may pass the blank's ends."""
    cdef uint64_t* mask = blank.used + <size_t>value * blank.automaton.piece.line.words
    cdef Span* marked = &blank.marked[value]
    start, stop = max(start, 0), min(stop, blank.cells)
    if start >= stop:
        return
    if start <= marked.stop and marked.start <= stop:
        set_range(mask, blank.start + start, blank.start + marked.start)
        set_range(mask, blank.start + marked.stop, blank.start + stop)
        marked[0] = Span(min(start, marked.start), max(stop, marked.stop))
    else:
        set_range(mask, blank.start + start, blank.start + stop)
        if stop - start > marked.stop - marked.start:
            marked[0] = Span(start, stop)


cdef inline Rest next_rest(const Blank* blank, Rest rest, int state) noexcept nogil:
    """Moves on to a later state, looking only at the states that it has not passed yet."""
    cdef int states = 64 * blank.automaton.words
    cdef int source = last_set(blank.before, rest.state + 1, state + 1)
    if source > rest.state:
        rest.source = source
    if rest.target < state:
        rest.target = next_set(blank.after, state, states)
    rest.state = state
    rest.earliest = state - rest.source if rest.source >= 0 else blank.cells + 1
    rest.latest = blank.cells - (rest.target - state) if rest.target < states else -1
    return rest


cdef inline bint can_span(const Blank* blank, int first, int stop) noexcept nogil:
    """Whether one of these states leads across the blank without resting."""
    cdef int state
    for state in range(first, stop, 64):
        if window(blank.before, state) & window(blank.after, state + blank.cells) & low_bits(
            stop - state
        ):
            return True
    return False


cdef inline void mark_block(Blank* blank, const Block* block, Rest left, Rest right) noexcept nogil:
    """Marks the cells that a block can cover, and those that can be empty after it."""
    cdef int stride = right.state - left.state, gap = stride - block.size, state, start
    if right.earliest <= right.latest:
        mark(blank, 0, right.earliest - gap, right.latest)
    if left.earliest + stride <= right.latest:
        mark(blank, block.color, left.earliest, right.latest - gap)

    # It sticks out to the left, by as little as it can.
    state = next_set(blank.before, right.state - min(right.latest, stride - 1), right.state)
    if state < right.state:
        mark(blank, block.color, 0, left.state + block.size - state)

    # It sticks out to the right, by as little as it can.
    state = last_set(
        blank.after, left.state + 1, left.state + min(blank.cells - left.earliest + 1, stride)
    )
    if state > left.state:
        start = blank.cells - (state - left.state)
        mark(blank, block.color, start, start + block.size)

    if can_span(blank, left.state + 1, right.state - blank.cells):
        took("line: a block spans a blank")
        mark(blank, block.color, 0, blank.cells)


cdef inline Status mark_blocks(Job* job, Blank* blank, int first, int stop) noexcept nogil:
    cdef const Piece* piece = blank.automaton.piece
    cdef Rest left = Rest(state=-1, source=-1, target=-1, earliest=0, latest=0), right
    cdef int j
    left = next_rest(blank, left, state_before(piece, first))
    mark(blank, 0, left.earliest, left.latest)
    for j in range(first, stop):
        right = next_rest(blank, left, state_before(piece, j + 1))
        mark_block(blank, piece.line.block + j, left, right)
        left = right
        if spend(job, 30 + (piece.line.block[j].size >> 4)):
            break
    return job.stopped


cdef inline bint has_every_value(const Blank* blank) noexcept nogil:
    """Whether all the cells have been given "empty" and each colour of the piece's blocks."""
    cdef const Automaton* automaton = blank.automaton
    cdef int states = 64 * automaton.words, value
    for value in range(automaton.piece.line.values):
        if blank.marked[value].stop - blank.marked[value].start == blank.cells:
            continue
        if value == 0 or next_set(set_at(automaton, automaton.laying, value), 0, states) < states:
            return False
    return True


cdef inline int freest_block(const Blank* blank) noexcept nogil:
    """Finds a block that may well slide over the whole blank: it can come early and go late."""
    cdef const Piece* piece = blank.automaton.piece
    cdef int states = 64 * blank.automaton.words, first = piece.first, last = piece.stop - 1, middle
    cdef int state = max(
        next_set(blank.before, 0, states),
        min(last_set(blank.before, 0, states), next_set(blank.after, 0, states)),
    )
    while first < last:
        middle = (first + last) >> 1
        if state_before(piece, middle) < state:
            first = middle + 1
        else:
            last = middle
    return first


cdef inline Status solve_blank(
    Job* job, const Automaton* automaton, int start, int cells, const uint64_t* before,
    const uint64_t* after, uint64_t* used,
) noexcept nogil:
    """Adds to `used` the values of a blank's cells. A few blocks usually give them all."""
    cdef const Piece* piece = automaton.piece
    cdef Blank blank
    cdef int reach = FIRST_BLOCKS, first, stop, value
    blank.automaton, blank.start, blank.cells = automaton, start, cells
    blank.before, blank.after, blank.used = before, after, used
    for value in range(piece.line.values):
        blank.marked[value] = Span(0, 0)
    cdef int middle = freest_block(&blank)
    while True:
        first, stop = max(piece.first, middle - reach), min(piece.stop, middle + reach)
        if mark_blocks(job, &blank, first, stop):
            break
        if stop - first == piece.stop - piece.first or has_every_value(&blank):
            break
        took("line: more blocks for a blank")
        reach *= 8
    return job.stopped
