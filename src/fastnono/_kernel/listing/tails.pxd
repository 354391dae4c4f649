# The table of *tails*: every arrangement of a line's last few blocks, in order. Those that can
# follow one arrangement of the other blocks, a *head*, lie together in it.
#
#   table    ..#...   begin[0]      for the clue 1,1 in 6 cells, with one block in the tails
#            ...#..   begin[1]
#            ....#.   begin[2]      the head ..#... has shift 2, so it takes the tails from here
#            .....#   begin[3]
#
# A listing begins with no block in its tails, and so at once. Each turn earns it *credit*, and it
# moves one more block from the heads into the tails whenever that pays for the longer table. So the
# tables never cost much more than the turns have (the rule of "ski rental").
#
# In a long line only the last blocks move at first, and they use little of their bands. So the
# tables cover only the shifts that can be reached while the blocks before an *anchor* stay where
# they are. When one of those does move, the listing moves the anchor back and begins its tables
# again.

from libc.stdint cimport INT64_MAX, int64_t, uint64_t

from fastnono._base.thresholds cimport MOST_TAILS, ROW_CREDIT
from fastnono._kernel.job cimport DONE, Bookmark, Job, Status, allocate, bookmark, release_since
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.attach cimport PATCH, Window, attach
from fastnono._kernel.listing.forms cimport (
    RowForm, byte_after, draw_block, erase_block, first_byte, slide_block
)
from fastnono._kernel.listing.odometer cimport last_reachable, place_rightmost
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
    char* row           # for `show_row`; NULL if that is not used

    int anchor
    const int* reach    # for each block from the anchor on, the greatest shift that it can take
    int* rightmost      # room for those

    Bookmark before_tables  # the job allocates nothing else after this
    char* blank_tail    # the one tail of no blocks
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
    """Finds the tails that can follow a head whose last block has this shift."""
    cdef int j = lister.head_blocks
    if j == lister.moving.stop:
        return Run(first=0, stop=1)  # the one tail with no block
    if not lister.free_from <= shift <= lister.free_until:
        lister.free_from = shift
        lister.free_until = last_reachable(lister.moving.line, j, shift, lister.reach[j])
    return Run(
        first=first_tail_after(lister, shift), stop=first_tail_after(lister, lister.free_until + 1)
    )


cdef inline Window window_from(const Lister* lister, int j) noexcept nogil:
    """Finds the window of tails that begin with block j."""
    cdef const Piece* moving = &lister.moving
    cdef size_t least_width = min(lister.size, <size_t>PATCH), start, stop = least_width
    cdef int last = moving.stop - 1
    if last >= 0:
        stop = max(stop, byte_after(moving.line, last, lister.reach[last], lister.form))
    start = stop - least_width
    if j <= last:
        start = min(start, first_byte(moving.line, j, moving.low[j], lister.form))
    return Window(start=start, width=stop - start)


cdef inline int band_of(const Lister* lister, int j) noexcept nogil:
    return lister.reach[j] + 1 - lister.moving.low[j]


cdef inline void ask_price(Lister* lister, int64_t price) noexcept nogil:
    lister.price = price if price <= lister.room else INT64_MAX


cdef inline void price_next_begin(Lister* lister) noexcept nogil:
    cdef int j = lister.head_blocks - 1
    lister.next_begin, lister.price = NULL, INT64_MAX
    if j >= lister.anchor:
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
    lister.credit += <int64_t>min(<double>ROW_CREDIT * rows, <double>lister.room)


cdef inline const char* tail_at(const Lister* lister, int number) noexcept nogil:
    return lister.table + number * lister.window.width


cdef inline void begin_tails(Job* job, Lister* lister, int anchor) noexcept nogil:
    """Drops the tables, and puts all the blocks in the head. `shift` must hold a placement."""
    cdef const Piece* moving = &lister.moving
    cdef int j
    release_since(job, lister.before_tables)
    for j in range(lister.head_blocks, moving.stop):
        lister.drawn[j] = lister.shift[j]
        draw_block(moving.line, j, lister.shift[j], lister.form, lister.head)
    lister.anchor, lister.reach = moving.first, moving.high
    if anchor > moving.first:
        place_rightmost(moving, lister.shift, anchor, lister.rightmost)
        lister.anchor, lister.reach = anchor, lister.rightmost
    lister.head_blocks, lister.window = moving.stop, window_from(lister, moving.stop)
    lister.table, lister.due = lister.blank_tail, Run(first=0, stop=1)
    lister.free_from, lister.free_until = 0, -1
    lister.room = min(MOST_TAILS * lister.window.width, job.limit // 4)
    price_next_begin(lister)
