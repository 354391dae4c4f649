# A piece's clue as an automaton that reads cells, with a bit for each state (shift-and; Baeza-Yates
# and Gonnet, "A new approach to text searching", 1992).
#
# State q says that q cells of the packed clue are laid. A cell either lays the next one, or is a
# spare empty cell, which is allowed only in a *resting* state: before a block, or after the last.
#
#   clue 2,1        ##.#
#   lays empty      ..1..
#   lays colour 1   11.1.
#   resting         1..11
#
# A set of states is a mask of `words` words, and one more that stays 0.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport (
    all_if, has_bit, last_set, next_set, reverse_bits, set_bit, set_range, window, words_for
)
from fastnono._kernel.job cimport Job, Status, allocate, spend_on_round
from fastnono._kernel.line cimport Block, Line, mask_of
from fastnono._kernel.solve.pieces cimport Piece


cdef struct Automaton:
    const Piece* piece
    int words
    uint64_t* laying            # for each value, the states whose next cell has it
    uint64_t* laying_any        # all the states but the last
    uint64_t* resting
    uint64_t* resting_reversed
    uint64_t* spare[2]          # for any function here to use while it runs


cdef inline int state_before(const Piece* piece, int j) noexcept nogil:
    """Gives the resting state before block j: for `piece.stop` the last, which has no gap."""
    cdef const Block* block = piece.line.block
    cdef int state = block[j].offset - block[piece.first].offset
    return state - block[j - 1].gap if j == piece.stop else state


cdef inline int state_words(const Piece* piece) noexcept nogil:
    return words_for(state_before(piece, piece.stop) + 1)


cdef inline uint64_t* new_sets(Job* job, const Automaton* automaton, int count) noexcept nogil:
    return <uint64_t*>allocate(job, <uint64_t>count * (automaton.words + 1), 8)


cdef inline uint64_t* set_at(const Automaton* automaton, uint64_t* sets, int i) noexcept nogil:
    return sets + <size_t>i * (automaton.words + 1)


cdef inline void reverse_set(const uint64_t* states, int words, uint64_t* image) noexcept nogil:
    cdef int w
    for w in range(words):
        image[words - 1 - w] = reverse_bits(states[w])


cdef inline Status open_automaton(
    Job* job, Automaton* automaton, const Piece* piece
) noexcept nogil:
    cdef const Block* block
    cdef int last_state = state_before(piece, piece.stop), state, j
    automaton.piece, automaton.words = piece, state_words(piece)
    automaton.laying = new_sets(job, automaton, piece.line.values)
    automaton.laying_any = new_sets(job, automaton, 1)
    automaton.resting = new_sets(job, automaton, 1)
    automaton.resting_reversed = new_sets(job, automaton, 1)
    automaton.spare[0] = new_sets(job, automaton, 1)
    automaton.spare[1] = new_sets(job, automaton, 1)
    if job.stopped:
        return job.stopped
    for j in range(piece.first, piece.stop):
        block, state = piece.line.block + j, state_before(piece, j)
        set_bit(automaton.resting, state)
        set_range(set_at(automaton, automaton.laying, block.color), state, state + block.size)
        if block.gap and j + 1 < piece.stop:
            set_bit(automaton.laying, state + block.size)
        if spend_on_round(job, j, 5):
            return job.stopped
    set_bit(automaton.resting, last_state)
    set_range(automaton.laying_any, 0, last_state)
    reverse_set(automaton.resting, automaton.words, automaton.resting_reversed)
    return job.stopped


cdef inline int values_left(const Line* line, int cell) noexcept nogil:
    cdef int count = 0, value
    for value in range(line.values):
        if has_bit(mask_of(line, value), cell):
            count += 1
    return count


cdef inline const uint64_t* states_laying(const Automaton* automaton, int cell) noexcept nogil:
    """Gives the states whose next cell has a value that this cell may take."""
    cdef const Line* line = automaton.piece.line
    cdef const uint64_t* laying
    cdef uint64_t* united = automaton.spare[0]
    cdef int count = values_left(line, cell), words = automaton.words, value, w
    if count == line.values:
        return automaton.laying_any
    if count != 1:
        memset(united, 0, 8 * words)
    for value in range(line.values):
        if has_bit(mask_of(line, value), cell):
            laying = set_at(automaton, automaton.laying, value)
            if count == 1:
                return laying
            for w in range(words):
                united[w] |= laying[w]
    return united


cdef inline void step_forward(
    const Automaton* automaton, int cell, const uint64_t* before, uint64_t* after
) noexcept nogil:
    """Writes to `after` the states that a cell leads to from those `before` it."""
    cdef const uint64_t* laying = states_laying(automaton, cell)
    cdef const uint64_t* resting = automaton.resting
    cdef uint64_t if_empty = all_if(has_bit(automaton.piece.line.may, cell))
    cdef int words = automaton.words, w
    after[0] = (before[0] & laying[0]) << 1 | before[0] & resting[0] & if_empty
    for w in range(1, words):
        after[w] = (
            (before[w] & laying[w]) << 1
            | (before[w - 1] & laying[w - 1]) >> 63
            | before[w] & resting[w] & if_empty
        )


cdef inline void step_backward(
    const Automaton* automaton, int cell, const uint64_t* after, uint64_t* before
) noexcept nogil:
    """Writes to `before` the states from which a cell leads to those `after` it."""
    cdef const uint64_t* laying = states_laying(automaton, cell)
    cdef const uint64_t* resting = automaton.resting
    cdef uint64_t if_empty = all_if(has_bit(automaton.piece.line.may, cell))
    cdef int words = automaton.words, w
    for w in range(words):
        before[w] = (
            (after[w] >> 1 | after[w + 1] << 63) & laying[w] | after[w] & resting[w] & if_empty
        )


cdef inline bint can_take(
    const Automaton* automaton, int value, const uint64_t* before, const uint64_t* after
) noexcept nogil:
    """Whether a cell with this value leads from some state `before` to some state `after`."""
    cdef const uint64_t* laying = set_at(automaton, automaton.laying, value)
    cdef uint64_t if_empty = all_if(value == 0)
    cdef int w
    for w in range(automaton.words):
        if before[w] & (
            (after[w] >> 1 | after[w + 1] << 63) & laying[w]
            | after[w] & automaton.resting[w] & if_empty
        ):
            return True
    return False


cdef inline void leap(
    const uint64_t* resting, int words, int cells, const uint64_t* before, uint64_t* after
) noexcept nogil:
    """Writes to `after` the states that so many unknown cells lead to from those `before` them.

    Each state goes on by at most `cells`, and by less only if it meets a resting state.

    resting         1....1.....1..
    before          ...1..1.......      for 4 cells
    never resting   .......1..1...
    resting at 5    .....111......      as far as the last state at or before 5 goes
    """
    cdef int states = 64 * words, w, rest, source, stop, following
    for w in range(words):
        if 64 * w >= cells:
            after[w] = window(before, 64 * w - cells)
        else:
            after[w] = before[0] << (cells & 63) if w == cells >> 6 else 0
    rest = next_set(resting, next_set(before, 0, states), states)
    while rest < states:
        source = last_set(before, 0, rest + 1)
        stop = min(source + cells + 1, states)
        set_range(after, rest, stop)
        # The last resting state within that range serves for all the others in it.
        rest = last_set(resting, rest, stop)
        following = next_set(before, source + 1, states)
        if following > rest:
            rest = next_set(resting, following, states)


cdef inline void leap_forward(
    const Automaton* automaton, int cells, const uint64_t* before, uint64_t* after
) noexcept nogil:
    leap(automaton.resting, automaton.words, cells, before, after)


cdef inline void leap_backward(
    const Automaton* automaton, int cells, const uint64_t* after, uint64_t* before
) noexcept nogil:
    """Leaps forward with the states in reverse order."""
    reverse_set(after, automaton.words, automaton.spare[0])
    leap(automaton.resting_reversed, automaton.words, cells, automaton.spare[0], automaton.spare[1])
    reverse_set(automaton.spare[1], automaton.words, before)
