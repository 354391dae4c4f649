# Shrinks the cause of a contradiction in a one-colour line, trying many subsets at once in lanes.
# Follows lanes.pxi.


cdef inline uint64_t try_freeing(
    const Block* block, int blocks, int length, Lane empty, Lane filled, const Lane* freed,
    Lane kept,
) noexcept nogil:
    """A bit for each lane's `freed` cells, less the `kept`, that allow a placement once unknown."""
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
