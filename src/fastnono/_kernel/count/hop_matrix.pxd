# The matrix of a hop, a few rows at a time, with a row in each vector lane.
#
# Entry d of row j is the ways to place just the d blocks from block j on within the hop's cells.
# The recurrence of recurrence.pxd gives them all: it is the total with which block j + d leaves the
# last cell behind. Shifts count from where block j starts at the hop's first cell.
#
# A row whose entries add up to 2**TOP_SLICE_BITS or more is cut into *slices*. The top slice stays
# within that sum, and each one below it holds SLICE_BITS of every entry.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from fastnono._base.thresholds cimport SLICE_BITS, TOP_SLICE_BITS
from fastnono._kernel.bits cimport assume, bit, low_bits, window
from fastnono._kernel.count.hop_routes cimport HOP_GROUP, hop_cells
from fastnono._kernel.count.hop_tables cimport (
    FIRST_KIND, MAY_BE_EMPTY, HopTable, hop_mask_words, most_slices
)
from fastnono._kernel.job cimport Job, Status, allocate_aligned
from fastnono._kernel.line cimport Block, Line
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.vectors cimport (
    LANES32, Lanes32, flag_below, has_any_bit, keep_if_set, least_lane, lesser, spread32, windows_at
)


cdef enum:
    WINDOW_SHIFTS = 25  # that `windows_at` gives


cdef struct Hop:
    int cells
    int words           # in each of its masks
    uint64_t* masks     # one for each kind of block
    int slices          # that the latest rows needed, which is a good guess for the next


cdef struct Rows:
    # Each array has `room` vectors for each slice, from the lowest slice up.
    int room
    Lanes32* layer      # by shift
    Lanes32* entries    # by d
    Lanes32* first      # for each slice, the range of d outside which a row's entries are 0
    Lanes32* stop
    int slices
    int diagonals       # how many d there are
    Lanes32 top_sum     # of the entries in the top slice


cdef struct Step:
    # The step of the recurrence for one block in each lane.
    Lanes32 offset      # its start at shift 0, within the hop
    Lanes32 mask_start  # the first bit of its kind's mask
    int first           # the shifts that matter to some lane
    int stop
    Lanes32 placed      # the OR of the new layer
    Lanes32 seen        # the OR of every total in the top slice so far


cdef inline Status open_rows(Job* job, Rows* rows, int longest) noexcept nogil:
    """Makes room for the rows of any hop. It takes as much on every CPU level."""
    cdef int slices = most_slices(longest)
    rows.room = longest + 2
    rows.layer = <Lanes32*>allocate_aligned(
        job, <uint64_t>2 * slices * (rows.room + 1) * 4 * HOP_GROUP
    )
    if not job.stopped:
        rows.entries = rows.layer + slices * rows.room
        rows.first = rows.entries + slices * rows.room
        rows.stop = rows.first + slices
    return job.stopped


cdef inline void begin_hop(Hop* hop, const HopTable* table, int number) noexcept nogil:
    """Fills in the masks. Past the hop's cells nothing fits, and all may be empty."""
    cdef const Line* line = table.route.piece.line
    cdef int start = table.route.landing[number + 1].cell + 1, kind, w, starts, clear_until
    cdef const Block* block
    cdef uint64_t* mask
    hop.cells, hop.slices = hop_cells(table.route, number), 1
    hop.words = hop_mask_words(hop.cells)
    memset(hop.masks, 0, 8 * table.kinds * hop.words)
    mask = hop.masks + MAY_BE_EMPTY * hop.words
    for w in range(hop.words):
        mask[w] = ~low_bits(max(0, hop.cells - 64 * w))
        if 64 * w < hop.cells:
            mask[w] |= window(line.may, start + 64 * w)
    for kind in range(FIRST_KIND, table.kinds):
        block, mask = table.sample + kind, hop.masks + kind * hop.words
        starts, clear_until, w = hop.cells + 1 - block.size, 0, 0
        while 64 * w < starts:
            mask[w] = fitting_shifts(line, block, start + 64 * w, &clear_until)
            mask[w] &= low_bits(starts - 64 * w)
            w += 1


cdef inline Lanes32 step_slice(
    const Hop* hop, Step* step, Lanes32* layer, Lanes32* above
) noexcept nogil:
    """Takes the step in one slice, and returns its last total.

    The carries go into the layer of the slice `above`, which is NULL for the top one.
    """
    cdef Lanes32 total = spread32(0), placed = step.placed, seen = step.seen
    cdef Lanes32 cell, fits, empty, own_bit
    cdef int shift = step.first, stop, s
    while shift < step.stop:
        stop = min(shift + WINDOW_SHIFTS, step.stop)
        cell = lesser(step.offset + spread32(shift), spread32(hop.cells + 1))
        fits = windows_at(hop.masks, step.mask_start + cell)
        empty = windows_at(hop.masks + MAY_BE_EMPTY * hop.words, cell)
        own_bit = spread32(1)
        for s in range(shift, stop):
            total += layer[s]
            if above:
                above[s] += total >> <int>SLICE_BITS
                total &= spread32(low_bits(SLICE_BITS))
            else:
                seen |= total
            layer[s] = keep_if_set(total, fits, own_bit)
            placed |= layer[s]
            total = keep_if_set(total, empty, own_bit)
            own_bit += own_bit
        shift = stop
    step.placed, step.seen = placed, seen
    return total


cdef inline bint is_unreached(const Rows* rows, int shift) noexcept nogil:
    """Says whether the layer is 0 at a shift, in every lane."""
    cdef Lanes32 ways = rows.layer[shift]
    cdef int i
    for i in range(1, rows.slices):
        ways |= rows.layer[i * rows.room + shift]
    return not has_any_bit(ways)


cdef inline bint try_rows(Rows* rows, const Hop* hop, const HopTable* table, int j) noexcept nogil:
    """Works out the entries of the rows from j on. Returns False if the slices prove too few."""
    cdef int top = rows.slices - 1, d = 0, i
    cdef Lanes32* top_layer = rows.layer + top * rows.room
    cdef Lanes32* layer
    cdef Step step
    for i in range(rows.slices):
        memset(rows.layer + i * rows.room, 0, (hop.cells + 2) * sizeof(Lanes32))
    rows.layer[0], rows.top_sum = spread32(1), spread32(0)
    step.offset, step.seen, step.first = spread32(0), spread32(0), 0
    while True:
        step.mask_start = (<Lanes32*>(table.kind + j + d))[0] * spread32(64 * hop.words)
        step.stop, step.placed = hop.cells + 2 - least_lane(step.offset), spread32(0)
        for i in range(top):
            layer = rows.layer + i * rows.room
            rows.entries[i * rows.room + d] = step_slice(hop, &step, layer, layer + rows.room)
        rows.entries[top * rows.room + d] = step_slice(hop, &step, top_layer, NULL)
        rows.top_sum += rows.entries[top * rows.room + d]
        if has_any_bit((step.seen | rows.top_sum) >> <int>TOP_SLICE_BITS):
            return False
        if not has_any_bit(step.placed):
            rows.diagonals = d + 1
            return True
        while is_unreached(rows, step.first):
            step.first += 1
        step.offset += (<Lanes32*>(table.advance + j + d))[0]
        step.offset = lesser(step.offset, spread32(hop.cells + 1))
        d += 1


cdef inline bint fold_top_slice(Rows* rows) noexcept nogil:
    """Moves the top slice into the one below, for each row that can do without it.

    Returns whether all could. Each entry below is less than one unit of the top slice.
    """
    cdef Lanes32* top = rows.entries + (rows.slices - 1) * rows.room
    cdef Lanes32* below = top - rows.room
    cdef Lanes32 can_fold = flag_below(
        rows.top_sum + spread32(rows.diagonals), spread32(bit(TOP_SLICE_BITS - SLICE_BITS))
    )
    cdef int d
    for d in range(rows.diagonals):
        below[d] += (top[d] & can_fold) << <int>SLICE_BITS
        top[d] &= ~can_fold
    return not has_any_bit(~can_fold)


cdef inline void find_ranges(Rows* rows) noexcept nogil:
    cdef Lanes32 first, stop, is_set, is_begun
    cdef int i, d
    for i in range(rows.slices):
        first, stop, is_begun = spread32(0), spread32(0), spread32(0)
        for d in range(rows.diagonals):
            is_set = flag_below(spread32(0), rows.entries[i * rows.room + d])
            is_begun |= is_set
            first += ~is_begun & spread32(1)
            stop = stop & ~is_set | spread32(d + 1) & is_set
        rows.first[i], rows.stop[i] = first, stop


cdef inline void make_rows(Rows* rows, Hop* hop, const HopTable* table, int j) noexcept nogil:
    """Works out the rows from j on, as many as there are lanes."""
    rows.slices = hop.slices
    while not try_rows(rows, hop, table, j):
        took("hops: further slices")
        assume(rows.slices < most_slices(hop.cells))
        # By a part of what it has, so that a long hop needs few tries.
        rows.slices = min(rows.slices + 1 + rows.slices // 4, most_slices(hop.cells))
    hop.slices = rows.slices
    if rows.slices > 1 and fold_top_slice(rows):
        took("hops: a slice fewer")
        hop.slices -= 1
    find_ranges(rows)


cdef inline uint32_t lane_of(const Lanes32* vectors, int i, int lane) noexcept nogil:
    return (<const uint32_t*>vectors)[i * LANES32 + lane]
