# Probing mode: before each guess it tries the values of the cells beside what is known, and guesses
# the one that settles most (as Jan Wolter's pbnsolve does; compare look-ahead solvers for SAT).
# A try that fails is an ordinary conflict, so it is analysed and its clause is kept.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport RECENT
from fastnono._kernel.bits cimport lowest_bit, words_for
from fastnono._kernel.grid.board cimport Board
from fastnono._kernel.job cimport spend
from fastnono._kernel.line cimport unknown_cells
from fastnono._kernel.search.propagate cimport propagate
from fastnono._kernel.search.state cimport NONE, Search, Variable, open_level, take_back


cdef enum Probed:
    GUESSED     # or else left a try standing, which completes the grid or met the end of the job
    FAILED      # the try stands, and `search.conflict` is set
    NOTHING     # there was nothing to try


cdef struct Best:
    int literal
    int settled     # literals that it assigns


cdef inline Probed probe_cell(Search* search, int cell, Best* best) noexcept nogil:
    """Tries each of a cell's values. Returns NOTHING if it took all its tries back."""
    cdef int first = search.first_literal[cell], stop = search.first_literal[cell + 1]
    cdef int step = 1 if stop - first == 2 else 2, literal = first + step - 1, before, i
    while literal < stop:
        # One that an earlier try of this round implied can settle no more than that one did.
        if not search.truth[literal] and search.tried[literal] != search.round:
            before = search.trail.count
            open_level(search, literal)
            if propagate(search) and not search.job.stopped:
                return FAILED
            if search.trail.count == search.variables or spend(search.job, 100):
                return GUESSED
            if search.trail.count - before > best.settled:
                best[0] = Best(literal=literal, settled=search.trail.count - before)
            for i in range(before, search.trail.count):
                search.tried[search.trail.item[i]] = search.round
            take_back(search, search.level - 1, False)
        literal += step
    return NOTHING


cdef inline Probed probe_recent(Search* search, Best* best) noexcept nogil:
    """Probes the neighbours of the cells that were assigned last."""
    cdef int height = search.board.side[0].lines, width = search.board.side[1].lines
    cdef int first = search.level_start[search.level - 1] if search.level else 0
    cdef int i, way, step, row, column
    cdef const Variable* variable
    cdef Probed probed
    for i in range(search.trail.count - 1, max(first, search.trail.count - RECENT) - 1, -1):
        if search.trail.item[i] >> 1 >= search.cell_variables:
            continue
        variable = search.variable + (search.trail.item[i] >> 1)
        for way in range(4):  # down, up, right and left
            row, column, step = variable.at[0], variable.at[1], -1 if way & 1 else 1
            if way < 2:
                row += step
            else:
                column += step
            if 0 <= row < height and 0 <= column < width:
                probed = probe_cell(search, row * width + column, best)
                if probed != NOTHING:
                    return probed
    return NOTHING


cdef inline uint64_t open_word(const Board* board, int row, int w) noexcept nogil:
    """Gives the open cells of one word of a row. Beyond the grid's edge, all count as known."""
    if 0 <= row < board.side[0].lines and 0 <= w < words_for(board.side[1].lines):
        return unknown_cells(board.side[0].line + row, w)
    return 0


cdef inline uint64_t cornered_cells(const Board* board, int row, int w) noexcept nogil:
    """The open cells of a word that have at least two known neighbours."""
    cdef uint64_t own = open_word(board, row, w)
    cdef uint64_t up = ~open_word(board, row - 1, w), down = ~open_word(board, row + 1, w)
    cdef uint64_t left = ~(own << 1 | open_word(board, row, w - 1) >> 63)
    cdef uint64_t right = ~(own >> 1 | open_word(board, row, w + 1) << 63)
    return own & ((up | down) & (left | right) | up & down | left & right)


cdef inline Probed probe_cornered(Search* search, Best* best) noexcept nogil:
    """Probes the cornered cells, going round from the row in which a try last failed."""
    cdef int height = search.board.side[0].lines, width = search.board.side[1].lines, i, row, w
    cdef uint64_t cells
    cdef Probed probed
    for i in range(height):
        row = (search.probed_row + i) % height
        for w in range(words_for(width)):
            cells = cornered_cells(search.board, row, w)
            while cells:
                probed = probe_cell(search, row * width + 64 * w + lowest_bit(cells), best)
                if probed != NOTHING:
                    search.probed_row = row
                    return probed
                cells &= cells - 1
    return NOTHING


cdef inline Probed probe_and_guess(Search* search) noexcept nogil:
    cdef Best best = Best(literal=NONE, settled=0)
    search.round += 1
    cdef Probed probed = probe_recent(search, &best)
    if probed == NOTHING:
        probed = probe_cornered(search, &best)
    if probed != NOTHING or best.literal == NONE:
        return probed
    search.guesses += 1
    open_level(search, best.literal)
    return GUESSED
