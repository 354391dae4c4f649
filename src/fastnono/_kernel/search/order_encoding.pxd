# Variables for where blocks lie, which a search takes on once it runs long. Each says "block j has
# shift s or more" (the order encoding; Tamura, Taga, Kitagawa and Banbara, "Compiling finite linear
# CSP into SAT", 2009). A clause about them can stand for very many about cells.

from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport assume, count_bits, has_bit, words_for
from fastnono._kernel.grid.board cimport Board
from fastnono._kernel.job cimport Job, Status, allocate
from fastnono._kernel.line cimport Block, Line, mask_of, unknown_cells
from fastnono._kernel.search.activity cimport grow_activity
from fastnono._kernel.search.clauses cimport PERMANENT, add_clause
from fastnono._kernel.search.state cimport NONE, Search, Variable, Watches, push, removal_of
from fastnono._kernel.solve.bands cimport Bands, find_bands


cdef enum:
    ALWAYS = -2     # in the place of a literal; `ALWAYS ^ 1` is never true
    # With more places than this, as in noisy pictures, they cost more than they save.
    PER_CELL = 3    # that is open, in one colour
    PER_VALUE = 4   # of such a cell, in several
    PER_CONFLICT = 16


cdef struct Places:
    # Of one line.
    const Line* line
    int side
    int number
    const Bands* bands
    int* first      # for each block, the variable of the shift after its least


cdef inline int shifted(const Places* places, int j, int shift) noexcept nogil:
    """The literal that says that block j has this shift or more."""
    if shift <= places.bands.low[j] or j == places.line.blocks:
        return ALWAYS
    if j < 0 or shift > places.bands.high[j]:
        return ALWAYS ^ 1
    return 2 * (places.first[j] + shift - places.bands.low[j] - 1) + 1


cdef inline int having(const Search* search, const Places* places, int i, int value) noexcept nogil:
    """The literal that says that cell i of the line has a value."""
    cdef int width = search.board.side[1].lines
    if not has_bit(mask_of(places.line, value), i):
        return ALWAYS ^ 1
    if not unknown_cells(places.line, i >> 6) >> (i & 63) & 1:
        return ALWAYS
    i = i * width + places.number if places.side else places.number * width + i
    return removal_of(search, i, value) ^ 1


cdef inline void require_one(Search* search, int a, int b, int c) noexcept nogil:
    """Line logic has left no variable of a line forced, so no clause shrinks to one literal."""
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
        add_clause(search, &search.learnt, PERMANENT)


cdef inline void tie_to_cells(Search* search, const Places* places) noexcept nogil:
    cdef const Line* line = places.line
    cdef const int* low = places.bands.low
    cdef const int* high = places.bands.high
    cdef const Block* block
    cdef int j, s
    for j in range(line.blocks + 1):
        block = line.block + j
        for s in range(low[j] + 1, high[j] + 1):
            require_one(search, shifted(places, j, s) ^ 1, shifted(places, j, s - 1), ALWAYS ^ 1)
            require_one(search, shifted(places, j, s) ^ 1, shifted(places, j + 1, s), ALWAYS ^ 1)
        # The cell `s` past the block's offset is under it, or else between it and the one before.
        for s in range(low[j], high[j] + block.size if block.size else 0):
            require_one(
                search, shifted(places, j, s + 1), shifted(places, j, s + 1 - block.size) ^ 1,
                having(search, places, block.offset + s, block.color),
            )
        for s in range(low[j - 1] - (block[-1].gap if j else 0), high[j]):
            require_one(
                search, shifted(places, j - 1, s + 1 + block[-1].gap) if j else ALWAYS ^ 1,
                shifted(places, j, s + 1) ^ 1, having(search, places, block.offset + s, 0),
            )


cdef inline int count_places(Board* board, const Line* line) noexcept nogil:
    """Leaves the line's bands in the board's workspace."""
    cdef int j, places = 0
    if find_bands(board.job, &board.space.bands, line):
        return 0
    for j in range(line.blocks):
        places += board.space.bands.high[j] - board.space.bands.low[j]
    return places


cdef inline void* regrown(
    Job* job, void* old, size_t count, size_t room, size_t size
) noexcept nogil:
    cdef void* larger = allocate(job, room, size)
    return memcpy(larger, old, count * size) if larger else old


cdef inline Status add_room(Search* search, size_t room) noexcept nogil:
    cdef Job* job = search.job
    cdef size_t count = search.variables
    search.variable = <Variable*>regrown(job, search.variable, count, room, sizeof(Variable))
    search.truth = <int8_t*>regrown(job, search.truth, count, room, 2)
    search.seen = <uint8_t*>regrown(job, search.seen, 0, room, 1)
    search.trail.item = <int32_t*>regrown(job, search.trail.item, count, room, 4)
    search.learnt.item = <int32_t*>regrown(job, search.learnt.item, 0, room + 3, 4)
    search.marked.item = <int32_t*>regrown(job, search.marked.item, 0, room, 4)
    search.level_start = <int32_t*>regrown(job, search.level_start, 0, room, 4)
    search.clauses.watches = <Watches*>regrown(
        job, search.clauses.watches, 2 * count, 2 * room, sizeof(Watches)
    )
    grow_activity(job, &search.activity, count, room)
    return job.stopped


cdef inline Status add_places(Search* search) noexcept nogil:
    """Unless they are many for the conflicts so far. Before any guess, with all propagated."""
    cdef Board* board = search.board
    cdef Places places
    cdef size_t added = 0, cells = 0, most = PER_CONFLICT * search.conflicts
    cdef int s, number, j, v
    for number in range(board.side[0].lines):
        for j in range(words_for(board.side[1].lines)):
            cells += count_bits(unknown_cells(board.side[0].line + number, j))
    for s in range(2):
        for number in range(board.side[s].lines):
            added += count_places(board, board.side[s].line + number)
    most = min(most, cells * (PER_VALUE * board.values if board.values > 2 else PER_CELL))
    if search.job.stopped or added > most and not search.restless:
        return search.job.stopped
    places.bands = &board.space.bands
    places.first = <int*>allocate(search.job, max(board.side[0].lines, board.side[1].lines), 4)
    if add_room(search, search.variables + added):
        return search.job.stopped
    for s in range(2):
        for number in range(board.side[s].lines):
            places.line, places.side, places.number = board.side[s].line + number, s, number
            if not count_places(board, places.line):
                continue
            for j in range(places.line.blocks):
                places.first[j] = search.variables
                search.variables += places.bands.high[j] - places.bands.low[j]
            for v in range(places.first[0], search.variables):
                search.variable[v].removes[0] = search.variable[v].removes[1] = NONE
            tie_to_cells(search, &places)
    return search.job.stopped
