# Fast enumeration of one-word masks. A table lists every arrangement of the last few blocks, the
# *tails*, in order. The tails that can follow one arrangement of the other blocks, a *head*, are
# a contiguous part of it, so the odometer turns once for hundreds of masks.
#
#   table    ..#...   begin[0]      for the clue 1,1 in 6 cells, with one block in the tails
#            ...#..   begin[1]
#            ....#.   begin[2]      the head ..#... has shift 2, so it takes the tails from here
#            .....#   begin[3]

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport assume, low_bits, window
from fastnono._kernel.job cimport DONE, Job, Status, allocate
from fastnono._kernel.line cimport Line, slack_of
from fastnono._kernel.listing.odometer cimport advance, draw_mask, last_reachable
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.pieces cimport Piece


cdef struct Tails:
    int head_blocks
    uint64_t* table
    int begin[66]   # for each shift of the first tail block, the first tail with at least that
    uint64_t slides  # the shifts from which the last block of a head can move on by one
    uint64_t head   # the mask of the current head,
    int next        # and its tails that are yet to come
    int stop


cdef inline void attach(
    uint64_t head, const uint64_t* tails, int count, uint64_t* masks
) noexcept nogil:
    cdef int i
    for i in range(count):
        masks[i] = head | tails[i]


cdef inline void follow(Tails* tails, const Line* line, int shift) noexcept nogil:
    """Selects the tails that can follow a head whose last block has `shift`."""
    tails.next = tails.begin[shift]
    tails.stop = tails.begin[last_reachable(line, tails.head_blocks, shift) + 1]


cdef inline uint64_t fitting_in_band(const Piece* whole, int j) noexcept nogil:
    cdef int clear_until = 0
    cdef uint64_t band = low_bits(whole.high[j] + 1) & ~low_bits(whole.low[j])
    return band & fitting_shifts(whole.line, whole.line.block + j, 0, &clear_until)


cdef inline bint lengthen(
    Tails* tails, const Piece* whole, uint64_t* longer, int capacity
) noexcept nogil:
    """Moves one more block into the tails, in the table `longer`, if they then fit."""
    cdef const Line* line = whole.line
    cdef int j = tails.head_blocks - 1, size = 0, shift, count
    cdef uint64_t fits = fitting_in_band(whole, j)
    cdef int begin[66]
    for shift in range(slack_of(line) + 1):
        begin[shift] = size
        if not fits >> shift & 1:
            continue
        follow(tails, line, shift)
        count = tails.stop - tails.next
        if size + count > capacity:
            return False
        attach(
            low_bits(line.block[j].size) << (line.block[j].offset + shift),
            tails.table + tails.next, count, longer + size,
        )
        size += count
    begin[slack_of(line) + 1] = size
    memcpy(tails.begin, begin, (slack_of(line) + 2) * sizeof(int))
    tails.table, tails.head_blocks = longer, j
    return True


cdef inline void take_head(
    Tails* tails, const Line* line, const int* shift, int moved
) noexcept nogil:
    draw_mask(line, shift, moved, tails.head_blocks, &tails.head)
    follow(tails, line, shift[tails.head_blocks - 1] if tails.head_blocks else 0)


cdef inline Status open_tails(
    Job* job, Tails* tails, const Piece* whole, const int* shift, int capacity
) noexcept nogil:
    """Prepares to list masks from the placement `shift` on, in a line of at most 64 cells."""
    cdef const Line* line = whole.line
    cdef uint64_t* spare = <uint64_t*>allocate(job, capacity, 8)
    cdef uint64_t* shorter
    cdef uint64_t first = 0
    cdef int i
    assume(line.length <= 64 and slack_of(line) >= 0)
    tails.table = <uint64_t*>allocate(job, capacity, 8)
    if job.stopped:
        return job.stopped
    # The one tail of no blocks has the end marker's shift, the slack.
    tails.head_blocks = line.blocks
    for i in range(slack_of(line) + 2):
        tails.begin[i] = i > slack_of(line)
    shorter = tails.table
    while tails.head_blocks and lengthen(tails, whole, spare, capacity):
        spare, shorter = shorter, spare
    if tails.head_blocks:
        tails.slides = fitting_in_band(whole, tails.head_blocks - 1) >> 1 & window(
            line.may, line.block[tails.head_blocks - 1].offset
        )
    tails.head = 0
    take_head(tails, line, shift, 0)
    draw_mask(line, shift, 0, line.blocks, &first)
    while tails.head | tails.table[tails.next] != first:
        tails.next += 1
    return DONE


cdef inline bint turn(Tails* tails, const Piece* whole, int* shift) noexcept nogil:
    """Moves on to the next head, if there is one."""
    cdef int j = tails.head_blocks - 1, moved
    if j >= 0 and tails.slides >> shift[j] & 1:  # the usual turn
        shift[j] += 1
        take_head(tails, whole.line, shift, j)
        if tails.next < tails.stop:
            return True
        shift[j] -= 1
    moved = advance(whole, shift, tails.head_blocks)
    if moved >= 0:
        take_head(tails, whole.line, shift, moved)
    return moved >= 0


cdef inline size_t fill_masks(
    Tails* tails, const Piece* whole, int* shift, uint64_t* masks, size_t room
) noexcept nogil:
    """Writes the next masks and returns how many: fewer than `room` only at the end."""
    cdef size_t written = 0
    cdef int count
    while written < room:
        if tails.next == tails.stop and not turn(tails, whole, shift):
            break
        count = min(<size_t>(tails.stop - tails.next), room - written)
        attach(tails.head, tails.table + tails.next, count, masks + written)
        tails.next += count
        written += count
    return written
