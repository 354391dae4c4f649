# Shrinks the cause of a contradiction in a line, trying many subsets of it at once in lanes.
#
# The including file defines Word, Lane, BITS, spread and top_bits. It first includes lanes.pxi, for
# `lane_count` and for `forward_pass` of forward.pxi.

from fastnono._kernel.line cimport Line, Removal, mask_of


cdef inline uint64_t try_freeing(
    const Block* block, int blocks, int length, Lane empty, Lane filled, const Lane* freed,
    Lane kept,
) noexcept nogil:
    """Each lane makes its `freed` cells unknown, but for the `kept`. Returns a bit for each lane
    that then has a placement."""
    cdef Word unknown = (<const Word*>freed)[0] & ~spread(kept)
    cdef Word may[2]
    may[0] = spread(empty | <Lane>1 << length) | unknown
    may[1] = spread(filled) | unknown
    return top_bits(
        forward_pass(block, blocks, spread(1), may[0], may, False, NULL) << (BITS - 2 - length)
    )


cdef inline uint64_t needed_cells(
    const Block* block, int blocks, int length, Lane empty, Lane filled, const uint8_t* cell,
    int count,
) noexcept nogil:
    """Which of `count` known cells must stay known for the line to have no placement.

    The result is that of freeing cell[0], cell[1] and so on in turn, and taking back each that
    lets a placement in. Cells that do so on their own are found first, all at once.
    """
    cdef Lane freed[BITS + 16]
    cdef Lane kept = 0, so_far = 0
    cdef uint64_t needed = 0, found
    cdef int i, first = 0
    assume(count <= length <= BITS - 2)
    for i in range(count):
        freed[i] = <Lane>1 << cell[i]
    (<Word*>(freed + count))[0] = spread(0)
    while first < count:
        needed |= try_freeing(block, blocks, length, empty, filled, freed + first, 0) << first
        first += lane_count()

    for i in range(count):
        kept |= freed[i] & -<Lane>(needed >> i & 1)
        so_far |= freed[i]
        freed[i] = so_far
    first = 0
    while first < count:
        found = try_freeing(block, blocks, length, empty, filled, freed + first, kept)
        if found:
            i = first + lowest_bit(found)
            needed |= bit(i)
            kept |= <Lane>1 << cell[i]
        else:
            first += lane_count()
    return needed


cdef inline int first_needed(Line* line, const Removal* order, int count) noexcept nogil:
    """Takes back removals in order, up to the first that lets a placement in. Returns its number,
    or `count`. Lane i tries the next i + 1 of them."""
    cdef Lane later[2 * BITS]
    cdef Word may[LANE_VALUES]
    cdef Word empty
    cdef uint64_t found = 0
    cdef int done = 0, some, value, i
    for i in range(2 * lane_count()):
        later[i] = -<Lane>(i >= lane_count())
    while done < count and not found:
        some = min(count - done, lane_count())
        for value in range(line.values):
            may[value] = spread(mask_of(line, value)[0])
        for i in range(some):
            may[order[done + i].value] |= (
                spread(<Lane>1 << order[done + i].position) & (<Word*>(later + lane_count() - i))[0]
            )
        empty = may[0] | spread(<Lane>1 << line.length)
        found = top_bits(
            forward_pass(line.block, line.blocks, spread(1), empty, may, True, NULL)
            << (BITS - 2 - line.length)
        )
        if found:
            some = lowest_bit(found)  # so many of them still leave no placement
        for i in range(some):
            mask_of(line, order[done].value)[0] |= bit(order[done].position)
            done += 1
    return done
