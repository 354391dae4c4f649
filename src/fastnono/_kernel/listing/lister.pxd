# Listing placements, in any form and at any length. The odometer steps only through the heads, and
# each row joins a head to one of its tails (tails.pxd). So it turns once for hundreds of rows.

from libc.string cimport memcpy

from fastnono._base.thresholds cimport ANCHORED_FROM, ANCHOR_GROWTH, FIRST_FREE_BLOCKS, TURN_CREDIT
from fastnono._kernel.bits cimport has_bit
from fastnono._kernel.job cimport DONE, Job, Status, allocate, bookmark
from fastnono._kernel.line cimport Block, Line, mask_of
from fastnono._kernel.listing.attach cimport PATCH, Window, attach
from fastnono._kernel.listing.forms cimport RowForm, draw_block, erase_block, row_bytes, slide_block
from fastnono._kernel.listing.odometer cimport advance
from fastnono._kernel.listing.tails cimport (
    Lister, Run, begin_tails, spend_credit, tail_at, tails_after
)
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.pieces cimport Piece


cdef inline Piece moving_blocks(const Piece* whole) noexcept nogil:
    """Leaves out the blocks at either end that have only one place."""
    cdef Piece moving = whole[0]
    while moving.stop > 0 and whole.low[moving.stop - 1] == whole.high[moving.stop - 1]:
        moving.stop -= 1
    while moving.first < moving.stop and whole.low[moving.first] == whole.high[moving.first]:
        moving.first += 1
    return moving


cdef inline Status open_lister(
    Job* job, Lister* lister, const Piece* whole, const int* start, RowForm form, bint shows_rows
) noexcept nogil:
    """Prepares to list a line that has placements, from the one with the shifts `start` on.

    Nothing else may be allocated from the job afterwards, since the lister frees old tables.
    """
    cdef const Line* line = whole.line
    lister.moving, lister.form, lister.size = moving_blocks(whole), form, row_bytes(line, form)
    cdef int first = lister.moving.first, stop = lister.moving.stop, j
    cdef int* shifts = <int*>allocate(job, 3 * stop + 1, sizeof(int))
    lister.blank_tail = <char*>allocate(job, PATCH, 1)
    lister.head = <char*>allocate(job, lister.size, 1)
    lister.row = <char*>allocate(job, lister.size, 1) if shows_rows else NULL
    if job.stopped:
        return job.stopped
    lister.shift = shifts + 1
    lister.drawn = lister.shift + stop
    lister.rightmost = lister.drawn + stop
    memcpy(lister.shift, start, stop * sizeof(int))
    for j in range(stop, line.blocks):
        draw_block(line, j, start[j], form, lister.head)
    lister.head_blocks, lister.credit, lister.before_tables = 0, 0, bookmark(job)
    begin_tails(job, lister, stop - FIRST_FREE_BLOCKS if stop - first > ANCHORED_FROM else first)
    if shows_rows:
        memcpy(lister.row, lister.head, lister.size)
    return DONE


cdef inline bint slide_head(Lister* lister) noexcept nogil:
    """Takes the usual turn, if it leaves tails: the head's last block moves on by one cell."""
    cdef const Line* line = lister.moving.line
    cdef int j = lister.head_blocks - 1, shift = lister.shift[j]
    cdef const Block* block = line.block + j
    cdef int start = block.offset + shift, stop = start + block.size
    if j < lister.anchor or shift == lister.reach[j]:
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


cdef inline bint advance_head(Job* job, Lister* lister) noexcept nogil:
    """Takes any turn. After the last head it returns False, with nothing changed."""
    cdef const Line* line = lister.moving.line
    cdef int moved = advance(&lister.moving, lister.shift, lister.head_blocks), free_blocks, j
    if moved < 0:
        return False
    for j in range(moved, lister.head_blocks):
        erase_block(line, j, lister.drawn[j], lister.form, lister.head)
    for j in range(moved, lister.head_blocks):
        lister.drawn[j] = lister.shift[j]
        draw_block(line, j, lister.shift[j], lister.form, lister.head)
    if moved < lister.anchor:
        took("tails: past the anchor")
        free_blocks = lister.moving.stop - moved
        begin_tails(job, lister, moved - 1 - <int>(ANCHOR_GROWTH * free_blocks))
    else:
        lister.due = tails_after(lister, lister.shift[lister.head_blocks - 1])
    return True


cdef inline bint has_due(const Lister* lister) noexcept nogil:
    return lister.due.first < lister.due.stop


cdef inline bint turn(Job* job, Lister* lister) noexcept nogil:
    """Moves on to the next head, if there is one."""
    if lister.head_blocks <= lister.moving.first:
        return False
    if not (slide_head(lister) or advance_head(job, lister)):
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


cdef inline bint show_row(Job* job, Lister* lister) noexcept nogil:
    """Writes the next row to `lister.row`, and the same again until it is taken. False if there is
    none."""
    if not has_due(lister):
        if not turn(job, lister):
            return False
        memcpy(lister.row, lister.head, lister.size)
    cdef size_t start = lister.window.start, width = lister.window.width
    attach(
        lister.head + start, width, Window(start=0, width=width),
        tail_at(lister, lister.due.first), 1, lister.row + start,
    )
    return True


cdef inline void take_row(Lister* lister) noexcept nogil:
    lister.due.first += 1
