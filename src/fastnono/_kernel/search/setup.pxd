# Builds a search's tables for the cells that propagation left open.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

cimport fastnono._kernel.solve.lanes64 as lanes64
from fastnono._base.thresholds cimport (
    CHEAP_BYTES, EXPLAINED_LINES, EXPLAINED_WORDS, FIRST_LIMIT, LINE_WORK
)
from fastnono._kernel.bits cimport count_bits, has_bit, words_for
from fastnono._kernel.grid.board cimport Board, Side, open_memos
from fastnono._kernel.job cimport (
    IMPOSSIBLE, Job, Status, afford, allocate, open_job, release, spend
)
from fastnono._kernel.limits cimport MAX_COLOR
from fastnono._kernel.line cimport Line, Removal, mask_of, unknown_cells
from fastnono._kernel.search.activity cimport open_activity
from fastnono._kernel.search.belief cimport open_belief
from fastnono._kernel.search.clauses cimport PERMANENT, add_clause
from fastnono._kernel.search.state cimport (
    NONE, Explanations, History, Search, Variable, Watches, push, refuse_past_indices
)


cdef inline size_t open_values(const Line* line) noexcept nogil:
    """Adds up the values that are left in the line's unknown cells."""
    cdef size_t total = 0
    cdef uint64_t unknown
    cdef int w, value
    for w in range(words_for(line.length)):
        unknown = unknown_cells(line, w)
        for value in range(line.values):
            total += count_bits(mask_of(line, value)[w] & unknown)
    return total


cdef inline size_t open_histories(Search* search, int s) noexcept nogil:
    """Gives each line of a side a history. Returns the most removals that they can see together."""
    cdef const Side* side = &search.board.side[s]
    cdef size_t total = 0
    cdef Removal* removals
    cdef int number
    for number in range(side.lines):
        total += open_values(side.line + number)
    removals = <Removal*>allocate(search.job, total + side.lines, sizeof(Removal))
    search.history[s] = <History*>allocate(search.job, side.lines, sizeof(History))
    if search.job.stopped:
        return total
    for number in range(side.lines):
        search.history[s][number].removal = removals
        removals += open_values(side.line + number) + 1
    return total


cdef inline void add_variable(
    Search* search, int row, int column, int removed, int other
) noexcept nogil:
    cdef Variable* variable = search.variable + search.variables
    variable.at[0], variable.at[1] = row, column
    variable.removes[0], variable.removes[1] = removed, other
    variable.phase = removed != 0  # without beliefs, try a colour: more follows from it
    search.variables += 1


cdef inline void add_cell(Search* search, int row, int column) noexcept nogil:
    cdef const Line* line = search.board.side[0].line + row
    cdef int left[MAX_COLOR + 1]
    cdef int count = 0, value
    for value in range(line.values):
        if has_bit(mask_of(line, value), column):
            left[count] = value
            count += 1
    if count == 2:
        add_variable(search, row, column, left[0], left[1])
    elif count > 2:
        search.learnt.count = 0
        for value in range(count):
            push(&search.learnt, 2 * search.variables + 1)
            add_variable(search, row, column, left[value], NONE)
        add_clause(search, &search.learnt, PERMANENT)  # one of the values is chosen


cdef inline void open_explanations(Search* search) noexcept nogil:
    cdef Explanations* kept = &search.explanations
    cdef const Board* board = search.board
    cdef int longest = max(board.side[0].lines, board.side[1].lines) * board.values + 1
    kept.room = longest if search.restless else EXPLAINED_WORDS + EXPLAINED_LINES * longest
    kept.epoch = 1
    kept.arena = <int32_t*>allocate(search.job, kept.room, 4)
    kept.order = <Removal*>allocate(search.job, longest, sizeof(Removal))
    kept.trial = <uint64_t*>allocate(search.job, max(board.side[0].stride, board.side[1].stride), 8)


cdef inline bint totals_agree(const Board* board) noexcept nogil:
    """Whether rows and columns have as much of each colour. Clauses are very slow to count."""
    cdef int surplus[MAX_COLOR + 1]
    cdef const Line* line
    cdef int s, number, j
    memset(surplus, 0, sizeof(surplus))
    for s in range(2):
        for number in range(board.side[s].lines):
            line = board.side[s].line + number
            for j in range(line.blocks):
                surplus[line.block[j].color] += -line.block[j].size if s else line.block[j].size
    for j in range(board.values):
        if surplus[j]:
            return False
    return True


cdef inline double least_search_bytes(const Board* board) noexcept nogil:
    """Returns what `open_search` is sure to allocate for the open cells."""
    cdef double values = 0
    cdef int row
    for row in range(board.side[0].lines):
        values += open_values(board.side[0].line + row)
    cdef double variables = values / 2 if board.values == 2 else values
    cdef int for_literal = sizeof(Watches) + sizeof(int8_t) + sizeof(uint32_t)  # truth, last try
    cdef int for_variable = sizeof(Variable) + sizeof(uint8_t) + 4 * sizeof(int32_t)  # mark, lists
    return 2 * sizeof(Removal) * values + (2 * for_literal + for_variable) * variables


cdef inline Status open_search(Search* search, Board* board) noexcept nogil:
    """Sets up the search of a settled board. `search` must be zeroed but for its settings, and
    `close_search` must follow."""
    cdef Job* job = board.job
    cdef int height = board.side[0].lines, width = board.side[1].lines, row, column
    cdef uint64_t most
    if not totals_agree(board):
        return IMPOSSIBLE
    search.board, search.job = board, job
    open_job(&search.clauses.lists, job.limit)
    if afford(job, least_search_bytes(board)):
        return job.stopped
    search.clauses.limit = FIRST_LIMIT
    open_histories(search, 0)
    most = open_histories(search, 1) // (2 if board.values == 2 else 1) + 1
    if refuse_past_indices(job, most):
        return job.stopped
    search.variable = <Variable*>allocate(job, most, sizeof(Variable))
    search.first_literal = <int32_t*>allocate(job, height * width + 1, 4)
    search.truth = <int8_t*>allocate(job, most, 2)
    search.tried = <uint32_t*>allocate(job, most, 8)
    search.seen = <uint8_t*>allocate(job, most, 1)
    search.trail.item = <int32_t*>allocate(job, most, 4)
    search.learnt.item = <int32_t*>allocate(job, most + 1, 4)
    search.marked.item = <int32_t*>allocate(job, most, 4)
    search.level_start = <int32_t*>allocate(job, most, 4)
    search.clauses.watches = <Watches*>allocate(job, 2 * most, sizeof(Watches))
    open_explanations(search)
    open_memos(board)
    for row in range(height):
        for column in range(width):
            if spend(job, 10 * board.values):
                return job.stopped
            add_cell(search, row, column)
            search.first_literal[row * width + column + 1] = 2 * search.variables
    search.cell_variables = search.variables
    open_activity(job, &search.activity, search.variables)
    search.line_work = LINE_WORK * board.values // 2
    if max(height, width) > lanes64.MAX_CELLS:
        search.line_work *= 2 * words_for(max(height, width))
    open_belief(&search.belief, board, CHEAP_BYTES)
    return job.stopped


cdef inline void close_search(Search* search) noexcept nogil:
    release(&search.clauses.lists)
