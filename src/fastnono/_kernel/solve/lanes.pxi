# The passes of word.pxi with a different line in each vector lane.
#
# The including file defines Word (the vector), Lane, BITS, DOUBLINGS, COLORED, spread and
# top_bits. This file includes forward.pxi itself.
#
# A line in colour has a second brief, of its blocks' *tints*: bit c says that the block has colour
# c, and bit 0 that a gap follows it.

from libc.stdint cimport uint8_t, uint64_t

from fastnono._kernel.bits cimport assume, bit, highest_bit, lowest_bit
from fastnono._kernel.line cimport BRIEF_BLOCKS, LANE_VALUES, Brief
from fastnono._kernel.vectors cimport VECTOR_BYTES

include "forward.pxi"


cdef struct Bundle:
    # A line in each lane.
    Word sizes[8]   # its brief; see `byte_of`
    Word tints[8]
    Word may[LANE_VALUES]


cdef inline int lane_count() noexcept nogil:
    return VECTOR_BYTES // sizeof(Lane)


cdef inline Word byte_of(const Word* sizes, unsigned j) noexcept nogil:
    """Gives each lane its size j. A brief's bytes are dealt out a lane's width at a time:

                 lane 0     lane 1      with lanes of 4 bytes, for 2,1,3,1,5 and 7
    sizes[0]     2 1 3 1    7 0 0 0
    sizes[1]     5 0 0 0    0 0 0 0
    """
    return sizes[j // sizeof(Lane)] >> <int>(8 * (j % sizeof(Lane))) & 255


cdef inline Word with_tint(Word cells, Word tint, int number) noexcept nogil:
    """Keeps the cells in the lanes whose tint has this bit, and clears the other lanes."""
    return cells & -(tint >> number & spread(1))


cdef inline uint64_t solve_bundle(
    Bundle* bundle, int values, int length, int blocks, int halvings
) noexcept nogil:
    """Narrows the lines, and returns a bit for each lane that has a placement.

    A line with fewer than `blocks` blocks idles through the rest, which have size 0. Halving what
    is left of a size, `halvings` times, gives shifts that add up to every distance within it.

    For a size of 5:   rest 5, shift by 2     1.1..
                       rest 3, shift by 1     1111.
                       rest 2, shift by 1     11111
                       rest 1, shift by 0     as often as another lane needs

    Lanes cannot branch, so `real` stands for "the size is not 0". In one colour it is also the
    gap's width.

    size   real = (size + 63) >> 6   real - 1    so the block
    1-62   1                         no bits     must fit, and moves the walk on by size + gap
    0      0                         all bits    fits anywhere, covers nothing, and moves nothing

    The forward pass keeps each block's `starts`. The backward pass narrows `finishing`, the
    positions from which the rest of the clue can be placed. For the clue 2 in ?#??, with the
    imaginary cell after it:

    starts             11.. .
    walked on to       ...1 11    a cell may be empty if the walk reaches it, and can finish
    finishing          ..11 11    from the next
    blank              ...1 1     and then the gaps, at 2 and 3, and the cells before a start
    covered            111. .
    """
    cdef Word one = spread(1), end = one << length, empty = bundle.may[0] | end
    cdef Word reached = walk_up(one, empty), finishing = end << 1, filled = bundle.may[1]
    cdef Word blank = spread(0), covered = blank, size, real, tint, gap, rest, cells, gap_fits
    cdef Word starts[BRIEF_BLOCKS]
    cdef Word gaps[DOUBLINGS]
    cdef int j, value, _
    assume(length <= BITS - 2 and blocks <= BRIEF_BLOCKS and values <= LANE_VALUES)
    for j in range(blocks):
        rest = size = byte_of(bundle.sizes, j)
        gap = real = (size + 63) >> 6
        cells, gap_fits = filled, empty >> size
        if COLORED:
            tint = byte_of(bundle.tints, j)
            cells, gap, gap_fits = spread(0), tint & one, ~with_tint(~gap_fits, tint, 0)
            for value in range(1, values):
                cells |= with_tint(bundle.may[value], tint, value)
        for _ in range(halvings):
            cells &= cells >> (rest >> 1)
            rest -= rest >> 1
        starts[j] = reached & (cells & gap_fits | (real - one))
        reached = walk_up(starts[j] << (size + gap), empty)

    double_runs(empty, gaps)
    for value in range(1, values):
        bundle.may[value] = spread(0)
    for j in range(blocks - 1, -1, -1):
        rest = size = byte_of(bundle.sizes, j)
        gap = real = (size + 63) >> 6
        if COLORED:
            tint = byte_of(bundle.tints, j)
            gap = tint & one
        finishing = walk_down(finishing, gaps, False)
        blank |= walk_up(starts[j] << (size + gap), empty) & finishing >> 1
        cells = finishing = starts[j] & finishing >> (size + gap)
        if COLORED:
            blank |= with_tint(cells << size, tint, 0)
        else:
            cells &= ~(real - one)
            blank |= cells << size
        for _ in range(halvings):
            cells |= cells << (rest >> 1)
            rest -= rest >> 1
        if COLORED:
            for value in range(1, values):
                bundle.may[value] |= with_tint(cells, tint, value)
        else:
            covered |= cells
    if not COLORED:
        bundle.may[1] = covered
    bundle.may[0] &= blank | walk_up(one, empty) & walk_down(finishing, gaps, False) >> 1
    return top_bits(reached << (BITS - 2 - length))


cdef inline uint64_t solve_in_lanes(
    uint64_t chosen, const Brief* briefs, const Brief* tints, int values, int length,
    const uint64_t* may, uint64_t* used,
) noexcept nogil:
    """Solves the `chosen` of up to 64 lines, and returns those that have no placement.

    `may` and `used` hold the lines' masks one after another, with two words for each mask.
    `tints` and `values` are read only in colour.
    """
    cdef Bundle bundle
    cdef uint8_t taken[16]
    cdef uint64_t failed = 0, solved
    # In one colour a block and its gap take two cells, so 30 cells have only half as many blocks.
    cdef int words = (BRIEF_BLOCKS if COLORED else BITS // 2) // sizeof(Lane)
    cdef int lane, lanes, i, w, blocks, largest
    if not COLORED:
        values = 2  # as a constant, so that the loops over values vanish
    while chosen:
        for w in range(words):
            bundle.sizes[w] = spread(0)
            if COLORED:
                bundle.tints[w] = spread(0)
        for w in range(values):
            bundle.may[w] = spread(0)
        lanes, blocks, largest = 0, 0, 1
        while chosen and lanes < lane_count():
            i = taken[lanes] = lowest_bit(chosen)
            chosen &= chosen - 1
            for w in range(words):
                (<Lane*>&bundle.sizes[w])[lanes] = (<const Lane*>briefs[i].size)[w]
                if COLORED:
                    (<Lane*>&bundle.tints[w])[lanes] = (<const Lane*>tints[i].size)[w]
            for w in range(values):
                (<Lane*>&bundle.may[w])[lanes] = may[2 * (values * i + w)]
            blocks = max(blocks, briefs[i].blocks)
            largest = max(largest, briefs[i].largest)
            lanes += 1
        solved = solve_bundle(&bundle, values, length, blocks, highest_bit(2 * largest - 1))
        for lane in range(lanes):
            i = taken[lane]
            for w in range(values):
                used[2 * (values * i + w)] = (<Lane*>&bundle.may[w])[lane]
            failed |= (~solved >> lane & 1) << i
    return failed
