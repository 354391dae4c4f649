# A batch of one-colour lines of several words, solved with a line in each vector lane.
#
# The including file defines WORDS. No earlier include is needed. The method is that of lanes.pxi,
# where it is explained, but a mask is WORDS vectors, and its shifts and carries run across them.

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memset

cimport fastnono._kernel.solve.lanes64 as lanes64
from fastnono._kernel.batch cimport Batched
from fastnono._kernel.bits cimport (
    bit, cells_equal, expand_cells, highest_bit, low_bits, prefetch, words_for
)
from fastnono._kernel.line cimport BRIEF_BLOCKS, UNKNOWN, Brief
from fastnono._kernel.solve.briefs cimport read_briefs
from fastnono._kernel.vectors cimport LANES64, Lanes64, spread64, top_bits64


cdef struct Mask:
    Lanes64 word[WORDS]


cdef struct Gaps:
    # What `walk_down` needs to know of the cells that may be empty.
    Lanes64 runs[WORDS][6]      # from `double_runs`, for each word alone
    Lanes64 last_run[WORDS]     # the cells of each word from which a walk reaches the next word


cdef struct Bundle:
    # A line in each of the first `lanes` lanes. The others are all 0.
    Lanes64 sizes[4 * WORDS]    # its WORDS briefs; see `byte_of`
    Mask empty
    Mask filled
    int number[8]               # in the batch
    int lanes
    int blocks                  # the most that any has
    int largest                 # no size is larger


cdef inline Mask only_bit(int i) noexcept nogil:
    cdef Mask mask
    cdef int w
    for w in range(WORDS):
        mask.word[w] = spread64(bit(i & 63) if w == i >> 6 else 0)
    return mask


cdef inline Mask both(Mask a, Mask b) noexcept nogil:
    cdef int w
    for w in range(WORDS):
        a.word[w] &= b.word[w]
    return a


cdef inline Mask either(Mask a, Mask b) noexcept nogil:
    cdef int w
    for w in range(WORDS):
        a.word[w] |= b.word[w]
    return a


cdef inline Mask in_lanes(Mask mask, Lanes64 kept) noexcept nogil:
    """Clears the lanes in which `kept` has no bits. It must have all bits in the others."""
    cdef int w
    for w in range(WORDS):
        mask.word[w] &= kept
    return mask


cdef inline Mask shifted_up(Mask mask, Lanes64 by) noexcept nogil:
    """Shifts each lane by its own count, of up to 63, as `<<` would."""
    cdef int w
    for w in range(WORDS - 1, 0, -1):
        mask.word[w] = mask.word[w] << by | mask.word[w - 1] >> 1 >> (by ^ spread64(63))
    mask.word[0] = mask.word[0] << by
    return mask


cdef inline Mask shifted_down(Mask mask, Lanes64 by) noexcept nogil:
    """Shifts each lane by its own count, of up to 63, as `>>` would."""
    cdef int w
    for w in range(WORDS - 1):
        mask.word[w] = mask.word[w] >> by | mask.word[w + 1] << 1 << (by ^ spread64(63))
    mask.word[WORDS - 1] = mask.word[WORDS - 1] >> by
    return mask


cdef inline Mask walk_up(Mask origins, Mask empty) noexcept nogil:
    """Finds the empty cells that a walk from `origins` crosses. A carry does the walking.

    origins  .1.....1 ..1.....
    empty    1111.1.1 1..1....
    result   .111...1 1.......
    """
    cdef Lanes64 carry = spread64(0), total
    cdef int w
    for w in range(WORDS):
        total = (origins.word[w] & empty.word[w]) + empty.word[w] + carry
        origins.word[w] = (origins.word[w] | ~total) & empty.word[w]
        carry = origins.word[w] >> 63
    return origins


cdef inline void find_gaps(Mask empty, Gaps* gaps) noexcept nogil:
    cdef int w
    for w in range(WORDS):
        lanes64.double_runs(empty.word[w], gaps.runs[w])
        gaps.last_run[w] = lanes64.walk_down(empty.word[w] >> 63 << 63, gaps.runs[w], False)


cdef inline Mask walk_down(Mask targets, const Gaps* gaps) noexcept nogil:
    """Finds the empty cells from which a walk over empty cells reaches `targets`.

    targets  ...1.... .1....1.
    empty    .11..111 1..11...
    result   .11..111 1.......
    """
    cdef Mask cells = shifted_down(targets, spread64(1))
    cdef int w
    for w in range(WORDS):
        cells.word[w] = lanes64.walk_down(cells.word[w] & gaps.runs[w][0], gaps.runs[w], False)
    for w in range(WORDS - 2, -1, -1):
        cells.word[w] |= gaps.last_run[w] & -(cells.word[w + 1] & spread64(1))
    return cells


cdef inline Lanes64 idle_lanes(Lanes64 size) noexcept nogil:
    """Sets all the bits of the lanes whose size is 0, and none of the others."""
    return ((size + 63) >> 6) - spread64(1)


cdef inline uint64_t solve_bundle(Bundle* bundle, int length) noexcept nogil:
    """Narrows the lines, and returns a bit for each lane that has a placement.

    A block's gap is the first cell of the walk after it. A lane that has run out of blocks has no
    `starts`, and keeps its `reached` and its `finishing` as they are.
    """
    cdef Mask empty = either(bundle.empty, only_bit(length)), finishing = only_bit(length + 1)
    cdef Mask leading = walk_up(only_bit(0), empty), cells, walked
    cdef Mask reached = either(only_bit(0), shifted_up(leading, spread64(1)))
    cdef Mask blank = in_lanes(empty, spread64(0)), covered = blank
    cdef Mask starts[BRIEF_BLOCKS * WORDS]  # of each block, that the cells to its left allow
    cdef Mask trailing[BRIEF_BLOCKS * WORDS]  # the empty cells that can follow it from those
    cdef Lanes64 size, idle, rest
    cdef Gaps gaps
    cdef int halvings = highest_bit(2 * max(bundle.largest, 1) - 1), j, _
    for j in range(bundle.blocks):
        rest = size = lanes64.byte_of(bundle.sizes, j)
        idle = idle_lanes(size)
        cells = in_lanes(bundle.filled, ~idle)
        for _ in range(halvings):
            cells = both(cells, shifted_down(cells, rest >> 1))
            rest -= rest >> 1
        starts[j] = cells = both(cells, reached)
        trailing[j] = walked = walk_up(shifted_up(cells, size), empty)
        reached = either(shifted_up(walked, spread64(1)), in_lanes(reached, idle))

    find_gaps(empty, &gaps)
    for j in range(bundle.blocks - 1, -1, -1):
        rest = size = lanes64.byte_of(bundle.sizes, j)
        walked = walk_down(finishing, &gaps)
        blank = either(blank, both(trailing[j], walked))
        cells = both(starts[j], shifted_down(walked, size))
        finishing = either(cells, in_lanes(finishing, idle_lanes(size)))
        for _ in range(halvings):
            cells = either(cells, shifted_up(cells, rest >> 1))
            rest -= rest >> 1
        covered = either(covered, cells)
    bundle.empty = either(blank, both(leading, walk_down(finishing, &gaps)))
    bundle.filled = covered
    cells = reached  # a copy, so that the index below does not keep `reached` out of registers
    return top_bits64(cells.word[(length + 1) >> 6] << (63 - ((length + 1) & 63)))


cdef inline uint64_t* lane_of(Lanes64* vector, int lane) noexcept nogil:
    return <uint64_t*>vector + lane


cdef inline void add_line(
    Bundle* bundle, const Batched* batch, int number, int length, const Brief* briefs
) noexcept nogil:
    cdef const int8_t* cells = batch.cells + <size_t>number * length
    cdef uint64_t unknown
    cdef int lane = bundle.lanes, blocks = 0, w, count
    for w in range(4 * WORDS):
        lane_of(bundle.sizes + w, lane)[0] = (<const uint64_t*>briefs[w // 4].size)[w % 4]
    for w in range(WORDS):
        blocks += briefs[w].blocks
        bundle.largest = max(bundle.largest, briefs[w].largest)
    for w in range(words_for(length)):
        count = min(64, length - 64 * w)
        unknown = cells_equal(cells + 64 * w, count, UNKNOWN)
        lane_of(bundle.empty.word + w, lane)[0] = unknown | cells_equal(cells + 64 * w, count, 0)
        lane_of(bundle.filled.word + w, lane)[0] = unknown | cells_equal(cells + 64 * w, count, 1)
    bundle.blocks = max(bundle.blocks, blocks)
    bundle.number[lane] = number
    bundle.lanes += 1


cdef inline void prefetch_line(const Batched* batch, int number, int length) noexcept nogil:
    """Starts to fetch a line's cells, and its sizes up to any padding that must follow."""
    cdef int at
    for at in range(0, length, 64):
        prefetch(batch.cells + <size_t>number * length + at)
    if batch.table:
        for at in range(0, min(batch.columns, BRIEF_BLOCKS * WORDS), 8):
            prefetch(batch.table + number * batch.columns + at)


cdef inline void store_line(Bundle* bundle, int lane, int length, int8_t* cells) noexcept nogil:
    cdef uint64_t empty, filled
    cdef int w
    for w in range(words_for(length)):
        empty = lane_of(bundle.empty.word + w, lane)[0]
        filled = lane_of(bundle.filled.word + w, lane)[0]
        expand_cells(cells + 64 * w, min(64, length - 64 * w), empty & filled, filled)


cdef inline uint64_t solve_long_lines(
    const Batched* batch, int first, int count, int length, int8_t* solved, uint8_t* ok
) noexcept nogil:
    """Solves those of `count` lines that suit the lanes and have a placement; returns the rest."""
    cdef Brief briefs[WORDS]
    cdef Bundle bundle
    cdef uint64_t rest = low_bits(count), placed
    cdef int i = first, lane, number
    while i < first + count:
        memset(&bundle, 0, sizeof(Bundle))
        while i < first + count and bundle.lanes < LANES64:
            prefetch_line(batch, i + 2 * LANES64, length)
            if read_briefs(batch, i, length, briefs, WORDS):
                add_line(&bundle, batch, i, length, briefs)
            i += 1
        placed = solve_bundle(&bundle, length)
        for lane in range(bundle.lanes):
            if placed & bit(lane):
                number = bundle.number[lane]
                store_line(&bundle, lane, length, solved + <size_t>number * length)
                ok[number] = True
                rest ^= bit(number - first)
    return rest
