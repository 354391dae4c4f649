# Listing placements, in any form and at any length. A table holds every arrangement of the last few
# blocks, the *tails*, in order. Those that can follow one arrangement of the other blocks, a
# *head*, lie together in it. So the odometer turns once for hundreds of rows.
#
#   table    ..#...   begin[0]      for the clue 1,1 in 6 cells, with one block in the tails
#            ...#..   begin[1]
#            ....#.   begin[2]      the head ..#... has shift 2, so it takes the tails from here
#            .....#   begin[3]
#
# A listing begins with no block in its tails, and so at once. Each turn earns it *credit*, and it
# moves one more block from the heads into the tails whenever that pays for the longer table. So the
# tables never cost much more than the turns have (the rule of "ski rental").

from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport ROW_CREDIT, TAILS_BYTES, TURN_CREDIT
from fastnono._kernel.bits cimport has_bit
from fastnono._kernel.job cimport DONE, Bookmark, Job, Status, allocate, bookmark, release_since
from fastnono._kernel.line cimport Block, Line, mask_of
from fastnono._kernel.listing.attach cimport PATCH, Window, attach
from fastnono._kernel.listing.forms cimport (
    RowForm, byte_after, draw_block, erase_block, first_byte, row_bytes, slide_block
)
from fastnono._kernel.listing.odometer cimport advance, last_reachable
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.pieces cimport Piece


cdef struct Run:
    # Some tails in a row, by their numbers in the table.
    int first
    int stop


cdef struct Lister:
    Piece moving        # from the first block that has a choice to the last
    RowForm form
    size_t size         # bytes of a row

    int head_blocks     # the blocks from here up to `moving.stop` are in the tails
    int* shift          # of each block of the head, with a 0 at index -1
    int* drawn          # the shifts at which `head` shows them
    char* head          # a row, which also holds the blocks from `moving.stop` on
    Run due             # the tails that have yet to come with this head

    Window window
    char* table
    int* begin          # for each shift in the band of the first tail block, the first tail with it
    int free_from       # that block can slide from this shift to the next, without uncovering
    int free_until      # a filled cell

    int* next_begin     # of the next table; NULL until that is paid for, as the table is later
    int64_t price       # of whichever of those two is next. These three are in bytes.
    int64_t credit
    int64_t room


cdef inline int first_tail_after(const Lister* lister, int shift) noexcept nogil:
    if lister.head_blocks == lister.moving.stop:
        return 0
    return lister.begin[max(0, shift - lister.moving.low[lister.head_blocks])]


cdef inline Run tails_after(Lister* lister, int shift) noexcept nogil:
    """The tails that can follow a head whose last block has this shift."""
    cdef int j = lister.head_blocks
    if j == lister.moving.stop:
        return Run(first=0, stop=1)  # the one tail with no block
    if not lister.free_from <= shift <= lister.free_until:
        lister.free_from = shift
        lister.free_until = last_reachable(lister.moving.line, j, shift, lister.moving.high[j])
    return Run(
        first=first_tail_after(lister, shift), stop=first_tail_after(lister, lister.free_until + 1)
    )


cdef inline Window window_from(const Lister* lister, int j) noexcept nogil:
    """The window of tails that begin with block j."""
    cdef const Piece* moving = &lister.moving
    cdef size_t least_width = min(lister.size, <size_t>PATCH), start, stop = least_width
    cdef int last = moving.stop - 1
    if last >= 0:
        stop = max(stop, byte_after(moving.line, last, moving.high[last], lister.form))
    start = stop - least_width
    if j <= last:
        start = min(start, first_byte(moving.line, j, moving.low[j], lister.form))
    return Window(start=start, width=stop - start)


cdef inline int band_of(const Lister* lister, int j) noexcept nogil:
    return lister.moving.high[j] + 1 - lister.moving.low[j]


cdef inline void ask_price(Lister* lister, int64_t price) noexcept nogil:
    lister.price = price if price <= lister.room else INT64_MAX


cdef inline void price_next_begin(Lister* lister) noexcept nogil:
    cdef int j = lister.head_blocks - 1
    lister.next_begin, lister.price = NULL, INT64_MAX
    if j >= lister.moving.first:
        ask_price(lister, <int64_t>sizeof(int) * (band_of(lister, j) + 1))


cdef inline Status number_longer_tails(Job* job, Lister* lister) noexcept nogil:
    """Works out the `begin` of the table with one more block, and so that table's price."""
    cdef const Line* line = lister.moving.line
    cdef int j = lister.head_blocks - 1, low = lister.moving.low[j], clear_until = 0, i
    cdef int* begin = <int*>allocate(job, band_of(lister, j) + 1, sizeof(int))
    cdef int64_t count = 0
    cdef uint64_t fits = 0
    cdef Run run
    if not begin:
        return job.stopped
    for i in range(band_of(lister, j)):
        if i % 64 == 0:
            fits = fitting_shifts(line, line.block + j, low + i, &clear_until)
        if fits >> i % 64 & 1:
            run = tails_after(lister, low + i)
            count += run.stop - run.first
        begin[i + 1] = <int>count  # if that cuts it short, the price is past any room
    lister.next_begin = begin
    ask_price(lister, count * <int64_t>window_from(lister, j).width)
    return DONE


cdef inline Status lengthen(Job* job, Lister* lister) noexcept nogil:
    """Moves the last block of the head into the tails. The rows that are due stay the same."""
    cdef const Line* line = lister.moving.line
    cdef int j = lister.head_blocks - 1, low = lister.moving.low[j], band = band_of(lister, j), i
    cdef int* begin = lister.next_begin
    cdef Window window = window_from(lister, j)
    cdef Window inner = Window(start=lister.window.start - window.start, width=lister.window.width)
    cdef char* block = <char*>allocate(job, window.width, 1)  # the window of a row with it alone
    cdef char* table = <char*>allocate(job, begin[band], window.width)
    if job.stopped:
        return job.stopped
    took("tails: a longer table")
    draw_block(line, j, low, lister.form, block - window.start)
    for i in range(band):
        if begin[i] < begin[i + 1]:
            attach(
                block, window.width, inner, tail_at(lister, first_tail_after(lister, low + i)),
                begin[i + 1] - begin[i], table + begin[i] * window.width,
            )
        if i + 1 < band:
            slide_block(line, j, low + i, lister.form, block - window.start)

    cdef int given = lister.due.first - first_tail_after(lister, lister.shift[j])
    erase_block(line, j, lister.shift[j], lister.form, lister.head)
    lister.head_blocks, lister.window, lister.table, lister.begin = j, window, table, begin
    lister.free_until = -1
    lister.due.first = begin[lister.shift[j] - low] + given
    lister.due.stop = tails_after(lister, lister.shift[j - 1]).stop
    price_next_begin(lister)
    return DONE


cdef inline void spend_credit(Job* job, Lister* lister) noexcept nogil:
    """Lengthens the tails as far as they are paid for. It never stops the job."""
    cdef Bookmark mark
    while lister.credit >= lister.price:
        lister.credit -= lister.price
        lister.room -= lister.price
        mark = bookmark(job)
        if lister.next_begin:
            lengthen(job, lister)
        else:
            number_longer_tails(job, lister)
        if job.stopped:  # for want of memory; the table at hand serves as well
            job.stopped, lister.price = DONE, INT64_MAX
            release_since(job, mark)


cdef inline void expect_rows(Lister* lister, size_t rows) noexcept nogil:
    """Gives credit in advance for rows that are about to be asked for."""
    lister.credit += <int64_t>min(<double>ROW_CREDIT * rows, <double>TAILS_BYTES)


cdef inline const char* tail_at(const Lister* lister, int number) noexcept nogil:
    return lister.table + number * lister.window.width


cdef inline Status open_lister(
    Job* job, Lister* lister, const Piece* whole, const int* start, RowForm form
) noexcept nogil:
    """Prepares to list a line that has placements, from the one with the shifts `start` on."""
    cdef const Line* line = whole.line
    cdef Piece* moving = &lister.moving
    cdef int j
    moving[0] = whole[0]
    while moving.stop > 0 and band_of(lister, moving.stop - 1) == 1:
        moving.stop -= 1
    while moving.first < moving.stop and band_of(lister, moving.first) == 1:
        moving.first += 1
    lister.form, lister.size, lister.head_blocks = form, row_bytes(line, form), moving.stop
    lister.window = window_from(lister, moving.stop)
    lister.table = <char*>allocate(job, lister.window.width, 1)
    lister.head = <char*>allocate(job, lister.size, 1)
    cdef int* shifts = <int*>allocate(job, 2 * moving.stop + 1, sizeof(int))
    if job.stopped:
        return job.stopped
    lister.shift, lister.drawn = shifts + 1, shifts + 1 + moving.stop
    memcpy(lister.shift, start, moving.stop * sizeof(int))
    memcpy(lister.drawn, start, moving.stop * sizeof(int))
    for j in range(line.blocks):
        draw_block(line, j, start[j], form, lister.head)
    lister.due, lister.free_from, lister.free_until = Run(first=0, stop=1), 0, -1
    lister.credit, lister.room = 0, min(<size_t>TAILS_BYTES, job.limit // 4)
    price_next_begin(lister)
    return DONE


cdef inline bint slide_head(Lister* lister) noexcept nogil:
    """The usual turn: the last block of the head moves on by one cell, if that leaves it tails."""
    cdef const Line* line = lister.moving.line
    cdef int j = lister.head_blocks - 1, shift = lister.shift[j]
    cdef const Block* block = line.block + j
    cdef int start = block.offset + shift, stop = start + block.size
    if shift == lister.moving.high[j]:
        return False
    if not (has_bit(line.may, start) and has_bit(mask_of(line, block.color), stop)):
        return False
    if block.gap and not has_bit(line.may, stop + 1):
        return False
    cdef Run run = tails_after(lister, shift + 1)
    if run.first == run.stop:
        return False
    slide_block(line, j, shift, lister.form, lister.head)
    lister.shift[j] = lister.drawn[j] = shift + 1
    lister.due = run
    return True


cdef inline bint advance_head(Lister* lister) noexcept nogil:
    """Any turn. False, with nothing changed, after the last head."""
    cdef const Line* line = lister.moving.line
    cdef int moved = advance(&lister.moving, lister.shift, lister.head_blocks), j
    if moved < 0:
        return False
    for j in range(moved, lister.head_blocks):
        erase_block(line, j, lister.drawn[j], lister.form, lister.head)
    for j in range(moved, lister.head_blocks):
        lister.drawn[j] = lister.shift[j]
        draw_block(line, j, lister.shift[j], lister.form, lister.head)
    lister.due = tails_after(lister, lister.shift[lister.head_blocks - 1])
    return True


cdef inline bint has_due(const Lister* lister) noexcept nogil:
    return lister.due.first < lister.due.stop


cdef inline bint turn(Job* job, Lister* lister) noexcept nogil:
    """Moves on to the next head, if there is one."""
    if lister.head_blocks <= lister.moving.first:
        return False
    if not (slide_head(lister) or advance_head(lister)):
        return False
    lister.credit += TURN_CREDIT
    if lister.credit >= lister.price:
        spend_credit(job, lister)
    return True


cdef inline size_t fill_rows(Job* job, Lister* lister, char* rows, size_t room) noexcept nogil:
    """Writes the next rows and returns how many: fewer than `room` only at the end."""
    cdef size_t written = 0, count
    spend_credit(job, lister)
    while written < room and (has_due(lister) or turn(job, lister)):
        count = min(<size_t>(lister.due.stop - lister.due.first), room - written)
        attach(
            lister.head, lister.size, lister.window, tail_at(lister, lister.due.first), count,
            rows + written * lister.size,
        )
        lister.due.first += count
        written += count
    return written


# One row at a time, in a buffer of the caller's that lasts from one row to the next. Until the
# caller says that the row is taken, the same one is shown again.

cdef inline char* new_row(Job* job, const Lister* lister) noexcept nogil:
    """The buffer, for a lister that was just opened. NULL if the job stops."""
    cdef char* row = <char*>allocate(job, lister.size, 1)
    return <char*>memcpy(row, lister.head, lister.size) if row else NULL


cdef inline bint show_row(Job* job, Lister* lister, char* row) noexcept nogil:
    """Brings the buffer up to the next row. False if there is none."""
    if not has_due(lister):
        if not turn(job, lister):
            return False
        memcpy(row, lister.head, lister.size)
    cdef size_t start = lister.window.start, width = lister.window.width
    attach(
        lister.head + start, width, Window(start=0, width=width),
        tail_at(lister, lister.due.first), 1, row + start,
    )
    return True


cdef inline void take_row(Lister* lister) noexcept nogil:
    if has_due(lister):
        lister.due.first += 1
