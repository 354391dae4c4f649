# A grid as its rows and columns, each a `Line`, and propagation over those that changed.
#
# Side 0 is the rows and side 1 the columns. Lines of one side share no cell, so up to 64 of them,
# a *batch*, are solved together before any result is applied.

from libc.stdint cimport int8_t, int64_t, uint64_t
from libc.string cimport memset

cimport fastnono._kernel.solve.colors32 as colors32
cimport fastnono._kernel.solve.colors64 as colors64
cimport fastnono._kernel.solve.lanes32 as lanes32
cimport fastnono._kernel.solve.lanes64 as lanes64
from fastnono._kernel.bits cimport bit, count_bits, lowest_bit, set_range, words_for
from fastnono._kernel.grid.memo cimport Memo, open_memo, recall, slot_for
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Job, Status, allocate, spend
from fastnono._kernel.limits cimport MAX_SIDE, SIDE_WORDS
from fastnono._kernel.line cimport (
    BRIEF_BLOCKS, LANE_VALUES, Block, Brief, Line, load_cells, mask_words, slack_of, store_cells,
    take_clue, write_brief, write_tints
)
from fastnono._kernel.solve.deduce cimport LINE_LOGIC, Method, Workspace, deduce, open_workspace
from fastnono._kernel.vectors cimport LANE_SHIFTS


cdef struct Side:
    Line* line
    int lines
    int stride          # words in one line's masks
    uint64_t* may       # the masks of all the lines, one after another
    Brief* briefs       # NULL unless the lines fit vector lanes
    Brief* tints        # NULL unless they also have colours
    int most_blocks
    Memo memo
    uint64_t waiting[SIDE_WORDS]    # the lines that changed since they were solved
    uint64_t muted[SIDE_WORDS]      # lines that `sweep` passes over; the caller zeroes this


cdef struct Board:
    Job* job
    Side side[2]
    int values
    Workspace space
    uint64_t* used      # a batch's results, laid out like `Side.may`
    int64_t solved      # lines, so far
    int sweeps          # of the last `settle`, up to the last that narrowed a line
    uint64_t narrowed   # not 0 if the present sweep has
    int failed_side     # with `failed_line`, set on a contradiction that one line is to blame for
    int failed_line


cdef inline Status blame(Board* board, int s, int number) noexcept nogil:
    board.failed_side, board.failed_line = s, number
    return IMPOSSIBLE


cdef inline Status open_board(
    Job* job, Board* board, const Block* clues, int width, int height, const int8_t* cells
) noexcept nogil:
    """Sets up a board. `clues` packs the rows and then the columns. `cells` goes row by row, or is
    NULL."""
    cdef Line largest
    cdef Line* line
    cdef int s, number
    board.job, board.solved, board.failed_side = job, 0, -1
    largest.values, largest.length = 2, max(width, height)
    largest.words = mask_words(largest.length)
    for s in range(2):
        board.side[s].lines, board.side[s].most_blocks = width if s else height, 0
        board.side[s].line = <Line*>allocate(job, board.side[s].lines, sizeof(Line))
        if job.stopped:
            return job.stopped
        for number in range(board.side[s].lines):
            line = board.side[s].line + number
            clues = take_clue(line, clues)
            line.length = height if s else width
            if slack_of(line) < 0:
                return blame(board, s, number)
            board.side[s].most_blocks = max(board.side[s].most_blocks, line.blocks)
            largest.values = max(largest.values, line.values)
    largest.blocks = max(board.side[0].most_blocks, board.side[1].most_blocks)
    board.values = largest.values
    board.used = <uint64_t*>allocate(job, 64 * largest.values * largest.words, 8)
    open_workspace(job, &board.space, &largest)
    return open_side(board, 0, cells) or open_side(board, 1, cells)


cdef inline bint is_brief(const Board* board, int length) noexcept nogil:
    return board.values <= LANE_VALUES and length <= lanes64.MAX_CELLS


cdef inline Status open_side(Board* board, int s, const int8_t* cells) noexcept nogil:
    cdef Side* side = &board.side[s]
    cdef int length = side.line.length, width = board.side[1].lines, number, i
    cdef int8_t gathered[MAX_SIDE]
    cdef Line* line
    side.stride = board.values * mask_words(length)
    side.may = <uint64_t*>allocate(board.job, <uint64_t>side.lines * side.stride, 8)
    side.briefs = side.tints = NULL
    side.memo.slots = NULL
    if LANE_SHIFTS and is_brief(board, length) and side.most_blocks <= BRIEF_BLOCKS:
        side.briefs = <Brief*>allocate(board.job, side.lines, sizeof(Brief))
        if board.values > 2:
            side.tints = <Brief*>allocate(board.job, side.lines, sizeof(Brief))
    for number in range(side.lines):
        if spend(board.job, side.stride * 16):
            return board.job.stopped
        line = side.line + number
        line.values, line.words = board.values, mask_words(length)
        line.may = side.may + <size_t>number * side.stride
        if cells and s:
            for i in range(length):
                gathered[i] = cells[i * width + number]
            load_cells(line, gathered)
        else:
            load_cells(line, cells + number * width if cells else NULL)
        if side.briefs:
            write_brief(side.briefs + number, line)
        if side.tints:
            write_tints(side.tints + number, line)
    memset(side.waiting, 0, 8 * words_for(side.lines))
    set_range(side.waiting, 0, side.lines)
    return DONE


cdef inline Status open_memos(Board* board) noexcept nogil:
    """Gives a memo to each side, unless its lines are in lanes, which are as quick as a look-up."""
    cdef int s
    for s in range(2):
        if not board.side[s].briefs:
            open_memo(board.job, &board.side[s].memo, board.side[s].stride)
    return board.job.stopped


cdef inline void store_board(const Board* board, int8_t* cells) noexcept nogil:
    cdef int row
    for row in range(board.side[0].lines):
        store_cells(board.side[0].line + row, cells + row * board.side[1].lines)


cdef inline void clear_waiting(Board* board) noexcept nogil:
    cdef int s, w
    for s in range(2):
        board.side[s].waiting[0] = 0
        for w in range(1, words_for(board.side[s].lines)):
            board.side[s].waiting[w] = 0


cdef inline uint64_t solve_in_lanes(
    const Side* side, int w, uint64_t batch, uint64_t* used
) noexcept nogil:
    """Solves a batch in the narrowest lanes that hold it. Returns the lines with no placement."""
    cdef const Line* lines = side.line + 64 * w
    cdef const Brief* briefs = side.briefs + 64 * w
    cdef int values = lines.values, length = lines.length
    if not side.tints:
        if length <= lanes32.MAX_CELLS:
            return lanes32.solve_in_lanes(batch, briefs, NULL, values, length, lines.may, used)
        return lanes64.solve_in_lanes(batch, briefs, NULL, values, length, lines.may, used)
    cdef const Brief* tints = side.tints + 64 * w
    if length <= lanes32.MAX_CELLS:
        return colors32.solve_in_lanes(batch, briefs, tints, values, length, lines.may, used)
    return colors64.solve_in_lanes(batch, briefs, tints, values, length, lines.may, used)


cdef inline Status solve_batch(
    Board* board, int s, int w, uint64_t batch, Method method
) noexcept nogil:
    """Solves into `board.used` the lines that `batch` picks from the 64 in word `w` of a side."""
    cdef Side* side = &board.side[s]
    cdef const Line* lines = side.line + 64 * w
    cdef uint64_t* used
    cdef uint64_t* slot[64]
    cdef uint64_t failed, rest
    cdef bint remembers = side.memo.slots != NULL and method == LINE_LOGIC
    cdef Status status
    cdef int i
    board.solved += count_bits(batch)
    cdef bint has_several = batch & (batch - 1) != 0
    if side.briefs != NULL and method == LINE_LOGIC and has_several:
        failed = solve_in_lanes(side, w, batch, board.used)
        return blame(board, s, 64 * w + lowest_bit(failed)) if failed else spend(board.job, 200)
    rest = batch
    while remembers and rest:
        i = lowest_bit(rest)
        rest &= rest - 1
        slot[i] = slot_for(&side.memo, lines + i, 64 * w + i)
    while batch:
        i = lowest_bit(batch)
        batch &= batch - 1
        used = board.used + i * side.stride
        if remembers:
            status = recall(board.job, slot[i], &board.space, lines + i, 64 * w + i, used)
        else:
            status = deduce(board.job, &board.space, lines + i, method, used)
        if status == IMPOSSIBLE:
            return blame(board, s, 64 * w + i)
        if spend(board.job, 32 * side.stride):
            return board.job.stopped
    return DONE


cdef inline void narrow(Board* board, int s, int number, const uint64_t* used) noexcept nogil:
    """Keeps only the values in `used` for one line, and makes the crossing lines that lose wait."""
    cdef Side* across = &board.side[1 - s]
    cdef const Line* line = board.side[s].line + number
    cdef uint64_t others = ~bit(number & 63), lost
    cdef uint64_t* crossing
    cdef size_t stride = across.stride
    cdef int value, w, words = line.words, cell_words = words_for(line.length)
    for value in range(board.values):
        for w in range(cell_words):
            lost = line.may[value * words + w] & ~used[value * words + w]
            line.may[value * words + w] ^= lost
            across.waiting[w] |= lost
            board.narrowed |= lost
            crossing = across.may + 64 * w * stride + value * across.line.words + (number >> 6)
            while lost:
                crossing[lowest_bit(lost) * stride] &= others
                lost &= lost - 1


cdef inline Status sweep(Board* board, int s, Method method) noexcept nogil:
    """Solves the waiting lines of one side."""
    cdef Side* side = &board.side[s]
    cdef uint64_t batch
    cdef Status status
    cdef int w, i
    for w in range(words_for(side.lines)):
        batch, side.waiting[w] = side.waiting[w] & ~side.muted[w], 0
        status = solve_batch(board, s, w, batch, method)
        if status:
            return status
        while batch:
            i = lowest_bit(batch)
            batch &= batch - 1
            narrow(board, s, 64 * w + i, board.used + i * side.stride)
            if spend(board.job, 64 * side.stride):
                return board.job.stopped
    return DONE


cdef inline bint is_waiting(const Side* side) noexcept nogil:
    cdef int w
    for w in range(words_for(side.lines)):
        if side.waiting[w]:
            return True
    return False


cdef inline Status settle(Board* board, Method method) noexcept nogil:
    """Propagates until no line changes. A contradiction leaves the board part-way."""
    cdef Status status = DONE
    cdef int done = 0
    board.sweeps = 0
    while not status and (done == 0 or is_waiting(&board.side[done & 1])):
        board.narrowed = 0
        status = sweep(board, done & 1, method)
        done += 1
        if board.narrowed:
            board.sweeps = done
    return status
