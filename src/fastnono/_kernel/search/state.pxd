# The state of a search, and the two ways it changes: assigning a literal, and backtracking.
#
# A *literal* is 2 * variable + sign, so that `literal ^ 1` is its opposite. Most literals remove
# one value from one cell. A cell with two values left has one variable, whose literals remove one
# each. A cell with more has a variable for each value: sign 0 removes it, and sign 1 *chooses* it.

from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t

from fastnono._base.thresholds cimport LITERAL_WORK
from fastnono._kernel.bits cimport assume, clear_bit, set_bit
from fastnono._kernel.grid.board cimport Board, Side, clear_waiting
from fastnono._kernel.job cimport DONE, Job, Status, afford
from fastnono._kernel.line cimport Removal, mask_of
from fastnono._kernel.search.activity cimport Activity, offer, withdraw
from fastnono._kernel.search.belief cimport Belief


cdef enum:
    NONE = -1
    MOST_INDEXED = 1000000000   # variables, or words of clauses: twice as many fit an int32_t

cdef enum Cause:
    BY_ROW      # detail: the length of the line's history when it was solved
    BY_COLUMN
    BY_CLAUSE   # detail: the clause
    BY_LITERAL  # detail: the one false literal, of a clause of two or of a cell with a chosen value
    UNCAUSED    # a guess, or the opposite of a guess whose solutions are all found


cdef struct Variable:
    int32_t level
    int32_t detail
    int32_t explanation     # where it is kept, if `epoch` is the current one
    uint32_t epoch
    int16_t at[2]           # row and column
    int8_t removes[2]       # for each sign; NONE for a literal that chooses
    uint8_t cause
    uint8_t phase           # the sign to guess


cdef struct History:
    # The values that a line has lost since the first guess, oldest first.
    Removal* removal
    int32_t count


cdef struct Literals:
    int32_t* item
    int32_t count


cdef struct Watch:
    int32_t blocker     # another literal of the clause: while it is true, the clause can be skipped
    int32_t clause      # NONE if it has no literals but the two


cdef struct Watches:
    Watch* item
    int32_t count
    int32_t room


cdef struct Clauses:
    int32_t* arena      # the clauses one after another; a clause is known by its index here
    int32_t used
    int32_t room
    int32_t learnt      # how many may be forgotten
    int32_t learnt_words
    int32_t limit       # on `learnt`
    Watches* watches    # for each literal, the clauses to visit when it becomes false
    Job lists           # owns the watches' items


cdef struct Explanations:
    int32_t* arena      # each is a count and then literals; when full, it starts a new epoch
    int32_t used
    int32_t room
    uint32_t epoch
    uint64_t* trial     # the masks of the line being explained
    Removal* order
    int32_t pair[2]     # a conflict between two literals


cdef enum Mode:
    STABLE
    FOCUSED
    PROBING
    ANNEALING


cdef struct Account:
    # What a mode has had so far.
    int64_t turns
    int64_t work
    int64_t conflicts
    int64_t glue    # of its learnt clauses together
    int deepest     # the most variables that it has assigned without a conflict


cdef struct Schedule:
    Mode mode
    bint has_focused_scores
    Account account[4]
    Account booked          # the search's own figures at the last restart
    int64_t fresh_starts
    bint is_keen            # on annealing, as every other worker is
    int64_t next_restart    # in work for PROBING and ANNEALING, and otherwise in conflicts
    int64_t next_round      # of beliefs; this and the rest are in conflicts
    int64_t next_fresh_start
    int64_t dive_until


cdef struct Search:
    Board* board
    Job* job
    int variables
    int cell_variables      # they come first; any others are those of order_encoding.pxd
    Variable* variable
    int32_t* first_literal  # for each cell, row by row; that of the next cell ends its own
    int8_t* truth           # for each literal: 1 true, -1 false, 0 open
    History* history[2]     # for each side and line

    Literals trail
    int visited             # the literals of the trail whose watches have been visited
    int level               # the number of guesses in force
    int floor               # the level below which only finding all its solutions may go back
    int32_t* level_start    # for each guess, its place in the trail

    Clauses clauses
    Explanations explanations
    Literals conflict       # all false
    Literals learnt
    Literals marked         # variables that have a mark in `seen`, but are not in the clause
    uint64_t learnt_levels  # modulo 64
    uint8_t* seen           # for each variable, during conflict analysis
    Activity activity
    Belief belief

    uint32_t* tried         # for each literal, the last round of probing that implied it
    uint32_t round
    int probed_row
    uint64_t salt           # unless 0, it stirs the order of the guesses

    Schedule schedule
    bint has_restarted      # whether it has just gone back to before any guess, to restart

    int64_t other_work      # than solving lines
    int line_work           # for one
    int64_t guesses
    int64_t conflicts
    int64_t solutions
    int64_t glue            # of all the learnt clauses together
    int64_t next_order_encoding     # the conflict at which to think of that again
    int64_t coloring_at     # until the next conflict after this, guesses put in colours
    int64_t most_conflicts  # unless 0, reaching it stops the job
    const int8_t* known_solution    # for check.pxd; may be NULL
    int8_t* known_order             # its sign for each variable of the order encoding
    bint restless           # for tests: restart and forget at every chance


cdef inline Status refuse_past_indices(Job* job, uint64_t count) noexcept nogil:
    """Stops the job, as past any memory limit, if the search cannot number so many things."""
    return afford(job, INFINITY) if count > MOST_INDEXED else DONE


cdef inline void push(Literals* literals, int literal) noexcept nogil:
    literals.item[literals.count] = literal
    literals.count += 1


cdef inline bint has_order_encoding(const Search* search) noexcept nogil:
    return search.variables > search.cell_variables


cdef inline bint is_stable_mode(const Search* search) noexcept nogil:
    return search.schedule.mode == STABLE and not search.solutions


cdef inline int64_t work_of(const Search* search) noexcept nogil:
    """Work is the search's own clock; _base/thresholds.py says what it is made of."""
    return search.other_work + search.board.solved * search.line_work


cdef inline void clash(Search* search, int first, int second) noexcept nogil:
    search.conflict = Literals(&search.explanations.pair[0], 0)
    push(&search.conflict, first)
    push(&search.conflict, second)


cdef inline int removal_of(const Search* search, int cell, int value) noexcept nogil:
    """The literal that removes a value which the cell, among others, had before the search."""
    cdef int literal = search.first_literal[cell]
    if search.board.values == 2:
        return literal + value
    while search.variable[literal >> 1].removes[literal & 1] != value:
        literal += 1
    return literal


cdef inline int cell_of(const Search* search, const Variable* variable) noexcept nogil:
    return variable.at[0] * search.board.side[1].lines + variable.at[1]


cdef inline void assign(Search* search, int literal, Cause cause, int detail) noexcept nogil:
    cdef Variable* variable = search.variable + (literal >> 1)
    cdef int value = variable.removes[literal & 1], s, number, position
    cdef Side* side
    cdef History* history
    cdef bint is_undoable = search.level > 0  # only then do its lines' histories keep it
    assume(search.truth[literal] == 0)
    variable.level, variable.detail, variable.epoch = search.level, detail, 0
    variable.cause = cause
    push(&search.trail, literal)
    withdraw(&search.activity, literal >> 1)
    if value != NONE:
        for s in range(2):
            side, number, position = &search.board.side[s], variable.at[s], variable.at[1 - s]
            clear_bit(mask_of(side.line + number, value), position)
            set_bit(side.waiting, number)
            history = search.history[s] + number
            history.removal[history.count] = Removal(literal, position, value)
            history.count += is_undoable
    search.truth[literal], search.truth[literal ^ 1] = 1, -1


cdef inline void open_level(Search* search, int literal) noexcept nogil:
    search.level_start[search.level] = search.trail.count
    search.level += 1
    assign(search, literal, UNCAUSED, 0)


cdef inline void backtrack(Search* search, int level) noexcept nogil:
    """Undoes the guesses above `level`, and remembers their values as the ones to try again."""
    take_back(search, level, True)


cdef inline void take_back(Search* search, int level, bint saves_phases) noexcept nogil:
    cdef Variable* variable
    cdef int i, literal, value, s
    if level >= search.level:
        return
    for i in range(search.level_start[level], search.trail.count):
        literal = search.trail.item[i]
        variable = search.variable + (literal >> 1)
        value = variable.removes[literal & 1]
        if value != NONE:
            for s in range(2):
                set_bit(
                    mask_of(search.board.side[s].line + variable.at[s], value), variable.at[1 - s]
                )
                search.history[s][variable.at[s]].count -= 1
        offer(&search.activity, literal >> 1)
        if saves_phases:
            variable.phase = literal & 1
        search.truth[literal] = search.truth[literal ^ 1] = 0
    search.other_work += LITERAL_WORK * (search.trail.count - search.level_start[level])
    search.visited = search.trail.count = search.level_start[level]
    search.level = level
    clear_waiting(search.board)
