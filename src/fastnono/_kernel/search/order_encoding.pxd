# Variables for where blocks lie, which a search takes on once it runs long. Each says "block j has
# shift s or more" (the order encoding; Tamura, Taga, Kitagawa and Banbara, "Compiling finite linear
# CSP into SAT", 2009). A clause about them can stand for very many about cells.
#
# Plain clauses tie them to the cells. A propagator on integer bounds is no faster, since most of
# the time goes to the learnt clauses, which watch each variable that a bound passes.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport (
    NOISY_GLUE, ORDER_PER_CELL, ORDER_PER_CONFLICT, ORDER_PER_VALUE
)
from fastnono._kernel.bits cimport IS_CHECKED, assume, count_bits, has_bit, words_for
from fastnono._kernel.grid.board cimport Board
from fastnono._kernel.job cimport Job, Status, allocate
from fastnono._kernel.line cimport Block, Line, mask_of, unknown_cells
from fastnono._kernel.search.activity cimport grow_activity
from fastnono._kernel.search.check cimport check_clause
from fastnono._kernel.search.clauses cimport PERMANENT, add_clause
from fastnono._kernel.search.state cimport (
    NONE, Search, Variable, Watches, push, refuse_past_indices, removal_of
)
from fastnono._kernel.solve.bands cimport Bands, find_bands


cdef enum:
    ALWAYS = -2     # in the place of a literal; `ALWAYS ^ 1` is never true


cdef struct Ordering:
    # Of one line.
    const Line* line
    int side
    int number
    const Bands* bands
    int* first      # for each block, the variable of the shift after its least


cdef inline int shifted(const Ordering* ordering, int j, int shift) noexcept nogil:
    """The literal that says that block j has this shift or more."""
    if shift <= ordering.bands.low[j] or j == ordering.line.blocks:
        return ALWAYS
    if j < 0 or shift > ordering.bands.high[j]:
        return ALWAYS ^ 1
    return 2 * (ordering.first[j] + shift - ordering.bands.low[j] - 1) + 1


cdef inline int having(
    const Search* search, const Ordering* ordering, int i, int value
) noexcept nogil:
    """The literal that says that cell i of the line has a value."""
    cdef int width = search.board.side[1].lines
    if not has_bit(mask_of(ordering.line, value), i):
        return ALWAYS ^ 1
    if not unknown_cells(ordering.line, i >> 6) >> (i & 63) & 1:
        return ALWAYS
    i = i * width + ordering.number if ordering.side else ordering.number * width + i
    return removal_of(search, i, value) ^ 1


cdef inline void require_one(Search* search, int a, int b, int c) noexcept nogil:
    """Adds the clause "a or b or c". Line logic has left no variable of a line forced, so no
    clause shrinks to one literal."""
    cdef int given[3]
    cdef int i
    given[0], given[1], given[2] = a, b, c
    search.learnt.count = 0
    for i in range(3):
        if given[i] == ALWAYS:
            return
        if given[i] != ALWAYS ^ 1:
            push(&search.learnt, given[i])
    assume(search.learnt.count > 1)
    if not search.job.stopped:
        check_clause(search, &search.learnt, NONE)
        add_clause(search, &search.learnt, PERMANENT)


cdef inline void tie_to_cells(Search* search, const Ordering* ordering) noexcept nogil:
    cdef const Line* line = ordering.line
    cdef const int* low = ordering.bands.low
    cdef const int* high = ordering.bands.high
    cdef const Block* block
    cdef int j, s, gap
    for j in range(line.blocks + 1):
        block = line.block + j
        for s in range(low[j] + 1, high[j] + 1):
            require_one(
                search, shifted(ordering, j, s) ^ 1, shifted(ordering, j, s - 1), ALWAYS ^ 1
            )
            require_one(
                search, shifted(ordering, j, s) ^ 1, shifted(ordering, j + 1, s), ALWAYS ^ 1
            )
        # The cell `s` past the block's offset is under it, or else between it and the one before.
        if j < line.blocks:
            for s in range(low[j], high[j] + block.size):
                require_one(
                    search, shifted(ordering, j, s + 1),
                    shifted(ordering, j, s + 1 - block.size) ^ 1,
                    having(search, ordering, block.offset + s, block.color),
                )
        gap = block[-1].gap if j else 0
        for s in range(low[j - 1] - gap, high[j]):
            require_one(
                search, shifted(ordering, j - 1, s + 1 + gap) if j else ALWAYS ^ 1,
                shifted(ordering, j, s + 1) ^ 1, having(search, ordering, block.offset + s, 0),
            )


cdef inline void note_known_order(Search* search, const Ordering* ordering) noexcept nogil:
    """Notes the signs that a line's new variables have in the solution of check.pxd."""
    cdef int width = search.board.side[1].lines, stride = width if ordering.side else 1
    cdef int start = 0, j, s
    cdef const int8_t* cell = (
        search.known_solution + ordering.number * (1 if ordering.side else width)
    )
    for j in range(ordering.line.blocks):
        while not cell[start * stride]:
            start += 1
        for s in range(ordering.bands.low[j] + 1, ordering.bands.high[j] + 1):
            search.known_order[(shifted(ordering, j, s) >> 1) - search.cell_variables] = (
                start - ordering.line.block[j].offset >= s
            )
        start += ordering.line.block[j].size


cdef inline uint64_t count_shifts(Board* board, const Line* line) noexcept nogil:
    """Counts the variables that a line needs, and leaves its bands in the board's workspace."""
    cdef uint64_t shifts = 0
    cdef int j
    if find_bands(board.job, &board.space.bands, line):
        return 0
    for j in range(line.blocks):
        shifts += board.space.bands.high[j] - board.space.bands.low[j]
    return shifts


cdef inline void* regrown(
    Job* job, void* old, size_t count, uint64_t room, size_t size
) noexcept nogil:
    cdef void* larger = allocate(job, room, size)
    return memcpy(larger, old, count * size) if larger else old


cdef inline Status add_room(Search* search, uint64_t room) noexcept nogil:
    cdef Job* job = search.job
    cdef size_t count = search.variables
    if refuse_past_indices(job, room):
        return job.stopped
    search.variable = <Variable*>regrown(job, search.variable, count, room, sizeof(Variable))
    search.truth = <int8_t*>regrown(job, search.truth, count, room, 2)
    search.seen = <uint8_t*>regrown(job, search.seen, 0, room, 1)
    search.tried = <uint32_t*>regrown(job, search.tried, 0, room, 8)
    search.trail.item = <int32_t*>regrown(job, search.trail.item, count, room, 4)
    search.learnt.item = <int32_t*>regrown(job, search.learnt.item, 0, room + 3, 4)
    search.marked.item = <int32_t*>regrown(job, search.marked.item, 0, room, 4)
    search.level_start = <int32_t*>regrown(job, search.level_start, 0, room, 4)
    search.clauses.watches = <Watches*>regrown(
        job, search.clauses.watches, 2 * count, 2 * room, sizeof(Watches)
    )
    grow_activity(job, &search.activity, count, room)
    return job.stopped


cdef inline double earned_variables(const Search* search) noexcept nogil:
    """The conflicts so far have earned this many variables. On noise in colour they cost more than
    they save, and fresh starts find a solution first. So there the number falls steeply as the mean
    glue rises."""
    cdef double noise = search.glue / (NOISY_GLUE * search.conflicts + 1.0)
    cdef double cube = noise * noise * noise if noise > 1 and search.board.values > 2 else 1
    return ORDER_PER_CONFLICT * search.conflicts / (cube * cube)


cdef inline Status add_order_encoding(Search* search) noexcept nogil:
    """Adds the variables, unless they are many for the conflicts so far. It must come before any
    guess, with everything propagated."""
    cdef Board* board = search.board
    cdef Ordering ordering
    cdef uint64_t added = 0, cells = 0
    cdef int s, number, j, v
    for number in range(board.side[0].lines):
        for j in range(words_for(board.side[1].lines)):
            cells += count_bits(unknown_cells(board.side[0].line + number, j))
    for s in range(2):
        for number in range(board.side[s].lines):
            added += count_shifts(board, board.side[s].line + number)
    cells *= ORDER_PER_VALUE * board.values if board.values > 2 else <int>ORDER_PER_CELL
    cdef double most = min(<double>cells, earned_variables(search))
    if search.job.stopped or added > most and not search.restless:
        return search.job.stopped
    ordering.bands = &board.space.bands
    ordering.first = <int*>allocate(search.job, max(board.side[0].lines, board.side[1].lines), 4)
    if IS_CHECKED:
        search.known_order = <int8_t*>allocate(search.job, added, 1)
    if add_room(search, search.variables + added):
        return search.job.stopped
    for s in range(2):
        for number in range(board.side[s].lines):
            ordering.line, ordering.side, ordering.number = board.side[s].line + number, s, number
            if not count_shifts(board, ordering.line):
                continue
            for j in range(ordering.line.blocks):
                ordering.first[j] = search.variables
                search.variables += ordering.bands.high[j] - ordering.bands.low[j]
            for v in range(ordering.first[0], search.variables):
                search.variable[v].removes[0] = search.variable[v].removes[1] = NONE
            if IS_CHECKED and search.known_solution:
                note_known_order(search, &ordering)
            tie_to_cells(search, &ordering)
    return search.job.stopped
