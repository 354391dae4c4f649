# Trying small changes to a picture, by how many cells a deduction then leaves open.

from libc.stdint cimport int8_t
from libc.string cimport memcpy, memset

from fastnono._kernel.bits cimport count_bits, set_bit, words_for
from fastnono._kernel.grid.board cimport Board, Side, is_waiting, narrow, open_board, settle
from fastnono._kernel.grid.interface cimport BY_OVERLAP, Change, Deduction, Puzzle
from fastnono._kernel.job cimport Bookmark, Job, Status, allocate, bookmark, release_since, spend
from fastnono._kernel.line cimport Block, Line, arrange, take_clue, unknown_cells
from fastnono._kernel.solve.deduce cimport (
    LINE_LOGIC, OVERLAP, Method, Workspace, deduce, open_workspace
)


cdef inline Block* pack_runs(
    Block* block, const int8_t* cells, int length, int stride
) noexcept nogil:
    """Writes a line's clue, and returns the place for the next."""
    cdef int blocks = 0, run = 0, color, i
    for i in range(length):
        color, run = cells[i * stride], run + 1
        if i + 1 == length or cells[(i + 1) * stride] != color:
            block[blocks].size, block[blocks].color = run, color
            run = 0
            if color:
                blocks += 1
    arrange(block, blocks)
    return block + blocks + 1


cdef struct Trial:
    int8_t* cells           # the picture
    const int8_t* givens
    int width, height
    Method method
    Block* clues            # room for those of any picture
    Board board


cdef inline void start_afresh(Job* job, Trial* trial) noexcept nogil:
    cdef Block* block = trial.clues
    cdef int width = trial.width, height = trial.height, i
    for i in range(height):
        block = pack_runs(block, trial.cells + i * width, width, 1)
    for i in range(width):
        block = pack_runs(block, trial.cells + i, height, width)
    memset(&trial.board, 0, sizeof(Board))
    if not open_board(job, &trial.board, trial.clues, width, height, trial.givens):
        settle(&trial.board, trial.method)


cdef inline void carry_on(Trial* trial, Workspace* space, Block* spare, int cell) noexcept nogil:
    """Goes on from what is known, with new clues for the two lines through a cell."""
    cdef Board* board = &trial.board
    cdef int width = trial.width, s
    cdef int number[2]
    cdef Line line[2]
    number[0], number[1] = cell // width, cell % width
    for s in range(2):
        line[s] = board.side[s].line[number[s]]
        if s:
            pack_runs(spare, trial.cells + number[s], trial.height, width)
        else:
            pack_runs(spare, trial.cells + number[s] * width, width, 1)
        spare = <Block*>take_clue(&line[s], spare)
        line[s].values = board.values
        set_bit(board.side[s].muted, number[s])
    while not board.job.stopped:
        for s in range(2):
            if not deduce(board.job, space, &line[s], trial.method, board.used):
                narrow(board, s, number[s], board.used)
        if not (is_waiting(&board.side[0]) or is_waiting(&board.side[1])):
            break
        if settle(board, trial.method):
            break
    for s in range(2):
        board.side[s].muted[number[s] >> 6] = 0


cdef inline int open_cells(const Board* board) noexcept nogil:
    cdef int unknown = 0, i, w
    for i in range(board.side[0].lines):
        for w in range(words_for(board.side[1].lines)):
            unknown += count_bits(unknown_cells(board.side[0].line + i, w))
    return unknown


cdef inline void try_exactly(Job* job, Trial* trial, Change* changes, int count) noexcept nogil:
    cdef Bookmark mark = bookmark(job)
    cdef int i, cell, before
    for i in range(count):
        cell = changes[i].cell
        before, trial.cells[cell] = trial.cells[cell], changes[i].value
        start_afresh(job, trial)
        if job.stopped:
            return
        changes[i].left_open, trial.cells[cell] = open_cells(&trial.board), before
        release_since(job, mark)


cdef inline void try_roughly(Job* job, Trial* trial, Change* changes, int count) noexcept nogil:
    """Tries each change from all that followed before it, although some may no longer follow."""
    cdef Side* sides = trial.board.side
    cdef size_t size[2]
    cdef void* saved[2]
    cdef Block* spare = <Block*>allocate(job, trial.width + trial.height + 2, sizeof(Block))
    cdef Workspace space
    cdef Line largest
    cdef int i, s, cell, before
    start_afresh(job, trial)
    if job.stopped:
        return
    largest = sides[1 if trial.height > trial.width else 0].line[0]
    largest.blocks = largest.length
    open_workspace(job, &space, &largest)
    for s in range(2):
        size[s] = <size_t>8 * sides[s].lines * sides[s].stride
        saved[s] = allocate(job, size[s], 1)
        if job.stopped:
            return
        memcpy(saved[s], sides[s].may, size[s])
    for i in range(count):
        cell = changes[i].cell
        before, trial.cells[cell] = trial.cells[cell], changes[i].value
        carry_on(trial, &space, spare, cell)
        changes[i].left_open, trial.cells[cell] = open_cells(&trial.board), before
        for s in range(2):
            memcpy(sides[s].may, saved[s], size[s])
        if spend(job, size[0] // 8):
            return


cdef inline Status try_changes(
    Job* job, const Puzzle* puzzle, const int8_t* picture, Deduction deduction, bint roughly,
    Change* changes, int count,
) noexcept nogil:
    """Tries each change alone. It takes only the puzzle's size and givens, as the clues change."""
    cdef size_t area = puzzle.width * puzzle.height
    cdef Trial trial
    trial.width, trial.height, trial.givens = puzzle.width, puzzle.height, puzzle.givens
    trial.method = OVERLAP if deduction == BY_OVERLAP else LINE_LOGIC
    trial.cells = <int8_t*>allocate(job, area, 1)
    trial.clues = <Block*>allocate(job, 2 * area + trial.width + trial.height, sizeof(Block))
    if job.stopped:
        return job.stopped
    memcpy(trial.cells, picture, area)
    if roughly:
        try_roughly(job, &trial, changes, count)
    else:
        try_exactly(job, &trial, changes, count)
    return job.stopped
