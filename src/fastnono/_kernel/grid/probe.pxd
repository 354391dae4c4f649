# Probing: try each value of a cell, propagate, and keep what every surviving try agrees on.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy, memset

from fastnono._kernel.bits cimport (
    clear_bit, has_bit, low_bits, lowest_bit, next_set, set_bit, words_for
)
from fastnono._kernel.grid.board cimport (
    Board, Side, clear_waiting, is_waiting, narrow, open_memos, settle, sweep
)
from fastnono._kernel.grid.interface cimport Refutation
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Status, allocate
from fastnono._kernel.limits cimport SIDE_WORDS
from fastnono._kernel.line cimport mask_of, unknown_cells
from fastnono._kernel.solve.deduce cimport LINE_LOGIC


cdef struct Prober:
    Board* board
    uint64_t* base[2]       # each side's masks before the try
    uint64_t* agreed        # the rows' masks, united over the surviving tries
    uint64_t touched[2][SIDE_WORDS]     # the lines that differ from the base
    uint64_t candidates[SIDE_WORDS]     # the rows that the first surviving try changed


cdef inline Status open_prober(Prober* prober, Board* board) noexcept nogil:
    """Prepares to probe a board, which must be settled."""
    cdef size_t words
    cdef int s
    prober.board = board
    memset(prober.touched, 0, sizeof(prober.touched))
    for s in range(1, -1, -1):
        words = <size_t>board.side[s].lines * board.side[s].stride
        prober.base[s] = <uint64_t*>allocate(board.job, words, 8)
        if prober.base[s]:
            memcpy(prober.base[s], board.side[s].may, 8 * words)
    prober.agreed = <uint64_t*>allocate(board.job, words, 8)
    return board.job.stopped


cdef inline Status follow_up(Prober* prober) noexcept nogil:
    """Propagates after rows were narrowed, as `settle` does, and notes which lines change."""
    cdef Board* board = prober.board
    cdef Status status = DONE
    cdef int s = 1, w
    while is_waiting(&board.side[0]) or is_waiting(&board.side[1]):
        for w in range(words_for(board.side[s].lines)):
            prober.touched[s][w] |= board.side[s].waiting[w]
            if status:
                board.side[s].waiting[w] = 0
        if not status:
            status = sweep(board, s, LINE_LOGIC)
        s = 1 - s
    return status


cdef inline void reconcile(Prober* prober, bint keep) noexcept nogil:
    """Makes the board and the base equal again, by keeping the changes or by undoing them."""
    cdef Side* side
    cdef size_t at
    cdef int s, w
    for s in range(2):
        side = &prober.board.side[s]
        for w in range(words_for(side.lines)):
            while prober.touched[s][w]:
                at = <size_t>(64 * w + lowest_bit(prober.touched[s][w])) * side.stride
                prober.touched[s][w] &= prober.touched[s][w] - 1
                if keep:
                    memcpy(prober.base[s] + at, side.may + at, 8 * side.stride)
                else:
                    memcpy(side.may + at, prober.base[s] + at, 8 * side.stride)


cdef inline Status try_value(Prober* prober, int row, int column, int value) noexcept nogil:
    """Sets one cell and propagates. `reconcile` must follow."""
    cdef Board* board = prober.board
    cdef int other
    for other in range(board.values):
        if other != value:
            clear_bit(mask_of(board.side[0].line + row, other), column)
            clear_bit(mask_of(board.side[1].line + column, other), row)
    set_bit(board.side[0].waiting, row)
    set_bit(board.side[1].waiting, column)
    return follow_up(prober)


cdef inline void unite(Prober* prober, bint first) noexcept nogil:
    cdef const Side* rows = &prober.board.side[0]
    cdef size_t at
    cdef int row
    if first:
        memcpy(prober.candidates, prober.touched[0], 8 * words_for(rows.lines))
    row = next_set(prober.candidates, 0, rows.lines)
    while row < rows.lines:
        for at in range(<size_t>row * rows.stride, <size_t>(row + 1) * rows.stride):
            prober.agreed[at] = rows.may[at] | (0 if first else prober.agreed[at])
        row = next_set(prober.candidates, row + 1, rows.lines)


cdef inline Status probe_cell(Prober* prober, int row, int column, bint* changed) noexcept nogil:
    cdef Board* board = prober.board
    cdef Side* rows = &board.side[0]
    cdef bint survived = False
    cdef Status status
    cdef int value
    for value in range(board.values):
        if not has_bit(mask_of(rows.line + row, value), column):
            continue
        status = try_value(prober, row, column, value)
        if status == DONE:
            unite(prober, not survived)
            survived = True
        elif status != IMPOSSIBLE:
            return status
        reconcile(prober, False)
    board.failed_side = -1
    if not survived:
        return IMPOSSIBLE

    # What the tries agree on is itself settled, being a union of settled boards.
    row = next_set(prober.candidates, 0, rows.lines)
    while row < rows.lines:
        narrow(board, 0, row, prober.agreed + <size_t>row * rows.stride)
        row = next_set(prober.candidates, row + 1, rows.lines)
    changed[0] = is_waiting(&board.side[1])
    if changed[0]:
        memcpy(prober.touched[0], prober.candidates, 8 * words_for(rows.lines))
        memcpy(prober.touched[1], board.side[1].waiting, 8 * words_for(board.side[1].lines))
        clear_waiting(board)
        reconcile(prober, True)
    return DONE


cdef inline int next_unknown(const Board* board, int cell) noexcept nogil:
    """The first cell from `cell` on, row by row, that has several values left; else -1."""
    cdef int width = board.side[1].lines, column = cell % width, row, w
    cdef uint64_t unknown
    for row in range(cell // width, board.side[0].lines):
        for w in range(column >> 6, words_for(width)):
            unknown = unknown_cells(board.side[0].line + row, w) & ~low_bits(column & 63)
            column = 0
            if unknown:
                return row * width + 64 * w + lowest_bit(unknown)
    return -1


cdef inline Status probe(Board* board) noexcept nogil:
    """Probes the cells round and round, until a whole round changes nothing."""
    cdef Prober prober
    cdef int width = board.side[1].lines, cell, last_change = 0
    cdef bint changed = False, wrapped = False
    cdef Status status = settle(board, LINE_LOGIC)
    cell = next_unknown(board, 0)
    if status or cell < 0 or open_memos(board) or open_prober(&prober, board):
        return status if status else board.job.stopped
    while cell >= 0 and not (wrapped and cell > last_change):
        status = probe_cell(&prober, cell // width, cell % width, &changed)
        if status:
            return status
        if changed:
            last_change, wrapped = cell, False
        cell = next_unknown(board, cell + 1)
        if cell < 0 and not wrapped:
            cell, wrapped = next_unknown(board, 0), True
    return DONE


cdef inline Status find_refutation(Board* board, Refutation* best) noexcept nogil:
    """Finds the cell of a settled board whose values all fail but one, and do so soonest."""
    cdef Prober prober
    cdef Refutation found
    cdef int width = board.side[1].lines, survivors, value
    cdef int64_t before
    best.cell, found.cell = -1, next_unknown(board, 0)
    open_memos(board)
    open_prober(&prober, board)
    while found.cell >= 0 and not board.job.stopped:
        survivors = found.lines = 0
        for value in range(board.values):
            if survivors > 1 or not has_bit(
                mask_of(board.side[0].line + found.cell // width, value), found.cell % width
            ):
                continue
            before = board.solved
            if try_value(&prober, found.cell // width, found.cell % width, value) == IMPOSSIBLE:
                found.lines += board.solved - before
                found.side, found.line = board.failed_side, board.failed_line
            else:
                found.value, survivors = value, survivors + 1
            reconcile(&prober, False)
        if survivors == 1 and (best.cell < 0 or found.lines < best.lines):
            best[0] = found
        found.cell = next_unknown(board, found.cell + 1)
    return board.job.stopped
