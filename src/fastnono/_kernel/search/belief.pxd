# Belief propagation: each line tells the crossing lines how likely each value of each cell is,
# given what it has heard from them (Mezard and Montanari, "Information, Physics, and
# Computation", 2009, chapter 14). A line's part is the counting recurrence with weights.
#
# It runs with a line in each vector lane, as an automaton. State q says that q cells of the
# packed clue are laid. Each cell of the line either lays the next, or, between blocks, is a spare
# empty cell. Loop bounds are shared by GROUP lines whatever the vectors' width, so that every CPU
# level computes the same numbers.

from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport words_for
from fastnono._kernel.grid.board cimport Board, Side
from fastnono._kernel.job cimport Status, allocate, spend
from fastnono._kernel.limits cimport MAX_COLOR
from fastnono._kernel.line cimport Line, mask_of, slack_of, unknown_cells
from fastnono._kernel.vectors cimport (
    VECTOR_BYTES, Floats, flush_subnormals, keep_lanes, restore_floats, spread_float, transpose_four
)


cdef enum:
    GROUP = 16
    LANES = VECTOR_BYTES // 4


cdef struct Bounds:
    int states  # the most cells that a clue of the group needs
    int slack   # the largest


cdef struct Speakers:
    # The lines of one side. `said` and `heard` are indexed [value][position][line].
    int padded          # lines, rounded up to whole groups
    Bounds* bounds      # for each group
    Floats* automata    # [vector of lines][state]: whether it lays each value, then `spare`, `last`
    float* said
    float* heard


cdef struct Belief:
    bint usable
    float reinforcement  # see `exchange`
    Speakers side[2]
    Floats* forward     # [position][state + 1]
    Floats* backward    # [state]
    Floats* weights     # [position][value]
    Floats* priors      # [position][value]; see `reinforce`
    float* marginals    # [value][column][row]; see `find_marginals`


cdef inline Floats* new_vectors(Board* board, uint64_t floats) noexcept nogil:
    """Allocates floats that start a cache line, since a vector across two is slow."""
    cdef size_t address = <size_t>allocate(board.job, floats + GROUP, sizeof(float))
    return <Floats*>((address + 63) & ~<size_t>63)


cdef inline void open_belief(Belief* belief, Board* board, uint64_t most_bytes) noexcept nogil:
    cdef uint64_t longest = max(board.side[0].lines, board.side[1].lines) + 3
    cdef uint64_t area = <uint64_t>(board.side[0].lines + GROUP) * (board.side[1].lines + GROUP)
    # These count the widest vectors, so that every CPU level decides alike. Each value of a cell
    # has a marginal, and on each side a message said, a message heard and a place in an automaton.
    cdef uint64_t floats = GROUP * longest * longest + 7 * area * (board.values + 1)
    belief.usable = floats * sizeof(float) <= most_bytes
    if not belief.usable:
        return
    belief.forward = new_vectors(board, LANES * longest * longest)
    belief.backward = new_vectors(board, LANES * longest)
    belief.weights = new_vectors(board, LANES * longest * board.values)
    belief.priors = new_vectors(board, LANES * longest * board.values)
    belief.marginals = <float*>new_vectors(board, area * board.values)
    open_speakers(&belief.side[0], board, &board.side[0])
    open_speakers(&belief.side[1], board, &board.side[1])
    belief.usable = not board.job.stopped


cdef inline void open_speakers(Speakers* speakers, Board* board, const Side* side) noexcept nogil:
    cdef int length = side.line.length, width = board.values + 2, number, i
    cdef uint64_t messages
    cdef Bounds* bounds
    speakers.padded = (side.lines + GROUP - 1) // GROUP * GROUP
    messages = <uint64_t>board.values * length * speakers.padded
    speakers.bounds = <Bounds*>allocate(board.job, speakers.padded // GROUP, sizeof(Bounds))
    speakers.automata = new_vectors(board, <uint64_t>speakers.padded * (length + 1) * width)
    speakers.said = <float*>new_vectors(board, messages + 3 * speakers.padded)  # see `deliver`
    speakers.heard = <float*>new_vectors(board, messages + 3 * speakers.padded)
    if board.job.stopped:
        return
    for i in range(<int>messages):
        speakers.said[i] = speakers.heard[i] = 1.0 / board.values
    for number in range(side.lines):
        bounds = speakers.bounds + number // GROUP
        bounds.states = max(bounds.states, length - slack_of(side.line + number))
        bounds.slack = max(bounds.slack, slack_of(side.line + number))
        write_automaton(
            side.line + number,
            <float*>(speakers.automata + number // LANES * (length + 1) * width) + number % LANES,
        )


cdef inline void write_automaton(const Line* line, float* lane) noexcept nogil:
    cdef int width = line.values + 2, j, q
    for j in range(line.blocks + 1):
        q = line.block[j].offset
        lane[(q * width + line.values) * LANES] = 1
        for q in range(q, q + line.block[j].size):
            lane[(q * width + line.block[j].color) * LANES] = 1
        if line.block[j].gap:
            lane[(line.block[j + 1].offset - 1) * width * LANES] = 1
    lane[(line.block[line.blocks].offset * width + line.values + 1) * LANES] = 1


cdef inline void listen(
    Belief* belief, const Board* board, int s, int first, int values
) noexcept nogil:
    """Sets the weights for the lines from `first` on: what they heard, of the values left."""
    cdef const Speakers* speakers = &belief.side[s]
    cdef const Side* across = &board.side[1 - s]
    cdef const float* heard
    cdef int p, value
    for p in range(across.lines):
        for value in range(values):
            heard = speakers.heard + (value * across.lines + p) * speakers.padded + first
            belief.weights[p * values + value] = keep_lanes(
                (<const Floats*>heard)[0],
                mask_of(across.line + p, value)[first >> 6] >> (first & 63),
            )


cdef inline void reinforce(
    Belief* belief, const float* said, int padded, int length, int values
) noexcept nogil:
    """Gives each cell a prior, and weighs it in. Part of it is the cell's own marginal, and the
    rest is spread evenly over the values."""
    cdef float part = belief.reinforcement
    cdef Floats total
    cdef Floats* prior
    cdef Floats* weight
    cdef int p, value
    for p in range(length):
        prior, weight = belief.priors + p * values, belief.weights + p * values
        total = spread_float(1e-30)
        for value in range(values):
            prior[value] = weight[value] * (<Floats*>(said + (value * length + p) * padded))[0]
            total += prior[value]
        total = spread_float(part) / total
        for value in range(values):
            prior[value] = prior[value] * total + spread_float((1 - part) / values)
            weight[value] *= prior[value]


cdef inline Floats laying(const Floats* state, const Floats* weight, int values) noexcept nogil:
    cdef Floats total = state[0] * weight[0]
    cdef int value
    for value in range(1, values):
        total += state[value] * weight[value]
    return total


cdef inline void rescale(Floats* numbers, int low, int high) noexcept nogil:
    """Scales numbers to a sum as large as a float can square, to leave most room for small ones."""
    cdef Floats total = spread_float(1e-20)
    cdef int q
    for q in range(low, high + 1):
        total += numbers[q]
    total = spread_float(1e16) / total
    for q in range(low, high + 1):
        numbers[q] *= total


cdef inline bint is_rescaled_at(const Belief* belief, int p) noexcept nogil:
    """Rescaling comes at every fourth cell, or every second for reinforced weights, which can be
    far smaller."""
    return p & (1 if belief.reinforcement else 3) == 0


cdef inline void pass_forward(
    Belief* belief, const Floats* automaton, Bounds bounds, int length, int values
) noexcept nogil:
    cdef Floats* before = belief.forward
    cdef Floats* after
    cdef const Floats* state
    cdef const Floats* weight
    cdef Floats moving
    cdef int p, q, low, high
    before[0] = spread_float(1e16)
    for p in range(length - 1):
        low, high = max(0, p - bounds.slack), min(p, bounds.states)
        after, weight = before + bounds.states + 2, belief.weights + p * values
        moving = spread_float(0)
        for q in range(low, high + 1):
            state = automaton + q * (values + 2)
            after[q] = moving + before[q] * (state[values] * weight[0])
            moving = before[q] * laying(state, weight, values)
        after[high + 1] = moving
        if is_rescaled_at(belief, p + 1):
            rescale(after, low, high + 1)
        before = after


cdef inline void pass_backward(
    Belief* belief, const Floats* automaton, Bounds bounds, int length, int values,
    float* said, int padded, bint has_priors,
) noexcept nogil:
    """Moves what the lines said towards their new shares, which leave out what they heard of the
    cell itself. Damping calms the beliefs, and a least share keeps every value possible. Reinforced
    beliefs find far more solutions with next to none of either."""
    cdef float damping = 0 if belief.reinforcement else 0.3
    cdef float least = 1e-11 if belief.reinforcement else 1e-4
    cdef Floats* later = belief.backward
    cdef Floats share[MAX_COLOR + 1]
    cdef Floats zero = spread_float(0), staying, through, total
    cdef Floats* message
    cdef const Floats* before
    cdef const Floats* state
    cdef const Floats* weight
    cdef int p, q, low, high, value
    for q in range(bounds.states + 1):
        later[q] = automaton[q * (values + 2) + values + 1]
    later[bounds.states + 1] = zero
    for p in range(length - 1, -1, -1):
        low, high = max(0, p - bounds.slack), min(p, bounds.states)
        before, weight = belief.forward + p * (bounds.states + 2), belief.weights + p * values
        for value in range(values):
            share[value] = zero
        for q in range(low, high + 1):
            state = automaton + q * (values + 2)
            staying, through = state[values] * later[q], before[q] * later[q + 1]
            share[0] += through * state[0] + before[q] * staying
            for value in range(1, values):
                share[value] += through * state[value]
            later[q] = staying * weight[0] + later[q + 1] * laying(state, weight, values)
        if is_rescaled_at(belief, p):
            rescale(later, low, high)

        total = zero
        for value in range(values):
            if has_priors:
                share[value] *= belief.priors[p * values + value]
            total += share[value]
        through = total * spread_float(least) + spread_float(1e-36)
        total = spread_float(1 - damping) / (total + through * spread_float(values))
        for value in range(values):
            message = <Floats*>(said + (value * length + p) * padded)
            message[0] = message[0] * spread_float(damping) + (share[value] + through) * total


cdef inline void pass_both(
    Belief* belief, const Board* board, int s, int first, int values
) noexcept nogil:
    cdef const Speakers* speakers = &belief.side[s]
    cdef int length = board.side[1 - s].lines
    cdef const Floats* automaton = speakers.automata + first // LANES * (length + 1) * (values + 2)
    cdef Bounds bounds = speakers.bounds[first // GROUP]
    cdef float* said = speakers.said + first
    cdef bint has_priors = s == 0 and belief.reinforcement > 0  # the rows pass them on
    listen(belief, board, s, first, values)
    if has_priors:
        reinforce(belief, said, speakers.padded, length, values)
    pass_forward(belief, automaton, bounds, length, values)
    pass_backward(belief, automaton, bounds, length, values, said, speakers.padded, has_priors)


cdef inline void speak(Belief* belief, const Board* board, int s, int first) noexcept nogil:
    cdef uint64_t mode = flush_subnormals()
    if board.values == 2:  # as constants, so that the loops over values vanish
        pass_both(belief, board, s, first, 2)
    elif board.values == 3:
        pass_both(belief, board, s, first, 3)
    elif board.values == 4:
        pass_both(belief, board, s, first, 4)
    elif board.values == 5:
        pass_both(belief, board, s, first, 5)
    else:
        pass_both(belief, board, s, first, board.values)
    restore_floats(mode)


cdef inline void deliver(Belief* belief, const Board* board, int s) noexcept nogil:
    """Transposes what was said, in squares. One that overhangs a value's plane reads padding, or
    writes where the next plane is yet to come."""
    cdef int lines = board.side[s].lines, length = board.side[1 - s].lines, plane, number, p
    cdef int from_stride = belief.side[s].padded, to_stride = belief.side[1 - s].padded
    cdef const float* said
    cdef float* heard
    for plane in range(board.values):
        said = belief.side[s].said + plane * length * from_stride
        heard = belief.side[1 - s].heard + plane * lines * to_stride
        for number in range(0, lines, 4):
            for p in range(0, length, 4):
                transpose_four(
                    said + p * from_stride + number, from_stride,
                    heard + number * to_stride + p, to_stride,
                )


cdef inline bint is_open(const Side* side, int number) noexcept nogil:
    """Whether any line of the group has an unknown cell. If not, nothing that it says is heard."""
    cdef int first = number - number % GROUP, w
    for number in range(first, min(first + GROUP, side.lines)):
        for w in range(words_for(side.line.length)):
            if unknown_cells(side.line + number, w):
                return True
    return False


cdef inline Status exchange(
    Belief* belief, Board* board, int rounds, float reinforcement
) noexcept nogil:
    """In each round the rows speak, and then the columns. `reinforcement`, from 0 to 1, is how hard
    each cell is pulled towards what it already believes; see annealing.pxd."""
    cdef int turn, s, first, length
    belief.reinforcement = reinforcement
    for turn in range(2 * rounds):
        s, first = turn & 1, 0
        length = board.side[1 - s].lines
        while first < board.side[s].lines:
            if is_open(&board.side[s], first):
                speak(belief, board, s, first)
            first += LANES
            if spend(board.job, length * length * board.values):
                return board.job.stopped
        deliver(belief, board, s)
    return board.job.stopped


cdef inline float belief_in(
    const Belief* belief, const Board* board, int row, int column, int value
) noexcept nogil:
    """The belief in a value is the product of the row's and the column's shares, not normalised."""
    cdef const Speakers* rows = &belief.side[0]
    cdef size_t at = (<size_t>value * board.side[1].lines + column) * rows.padded + row
    return rows.said[at] * rows.heard[at]


cdef inline Floats weigh_values(
    Belief* belief, const Board* board, int first, int column
) noexcept nogil:
    """Writes to the first `weights` each value's `belief_in` for the rows from `first` on, or 0 if
    the value is gone. Returns their sum."""
    cdef const Speakers* rows = &belief.side[0]
    cdef Floats total = spread_float(0)
    cdef size_t at
    cdef int value
    for value in range(board.values):
        at = (<size_t>value * board.side[1].lines + column) * rows.padded + first
        belief.weights[value] = keep_lanes(
            (<Floats*>(rows.said + at))[0] * (<Floats*>(rows.heard + at))[0],
            mask_of(board.side[1].line + column, value)[first >> 6] >> (first & 63),
        )
        total += belief.weights[value]
    return total


cdef inline float* marginal_at(
    const Belief* belief, const Board* board, int row, int column, int value
) noexcept nogil:
    cdef size_t plane_column = value * board.side[1].lines + column
    return belief.marginals + plane_column * belief.side[0].padded + row


cdef inline void find_marginals(Belief* belief, const Board* board) noexcept nogil:
    """Works out how likely each value of each cell is, among those that the cell has left."""
    cdef Floats scale
    cdef int first = 0, column, value
    while first < board.side[0].lines:
        for column in range(board.side[1].lines):
            scale = spread_float(1) / (
                weigh_values(belief, board, first, column) + spread_float(1e-30)
            )
            for value in range(board.values):
                (<Floats*>marginal_at(belief, board, first, column, value))[0] = (
                    belief.weights[value] * scale
                )
        first += LANES


cdef inline void forget_beliefs(Belief* belief, const Board* board) noexcept nogil:
    cdef Speakers* own
    cdef size_t i
    cdef int s
    if not belief.usable:
        return
    for s in range(2):
        own = &belief.side[s]
        for i in range(<size_t>board.values * board.side[1 - s].lines * own.padded):
            own.said[i] = own.heard[i] = 1.0 / board.values
