# lanes.pxi and shrink.pxi in colour. Follows lanes.pxi.
#
# A line has a second brief, of its blocks' *tints*: bit c says that the block has colour c, and bit
# 0 that a gap follows it.

from fastnono._kernel.line cimport LANE_VALUES, Line, Removal, mask_of


cdef struct Tinted:
    Word sizes[8]   # as in a `Bundle`, but 30 cells can hold 30 blocks
    Word tints[8]
    Word may[LANE_VALUES]


cdef inline Word with_tint(Word cells, Word tint, int number) noexcept nogil:
    return cells & -(tint >> number & spread(1))


cdef inline uint64_t solve_tinted(
    Tinted* lines, int values, int length, int blocks, int halvings
) noexcept nogil:
    """`solve_bundle`, where each lane picks its block's mask, and has a gap or none."""
    cdef Word one = spread(1), end = one << length, empty = lines.may[0] | end
    cdef Word reached = walk_up(one, empty), finishing = end << 1
    cdef Word blank = spread(0), size, tint, real, rest, cells
    cdef Word starts[32]
    cdef Word gaps[DOUBLINGS]
    cdef int j, value, _
    assume(length <= BITS - 2 and blocks <= 32 and values <= LANE_VALUES)
    for j in range(blocks):
        rest = size = byte_of(lines.sizes, j)
        tint, real, cells = byte_of(lines.tints, j), (size + 63) >> 6, spread(0)
        for value in range(1, values):
            cells |= with_tint(lines.may[value], tint, value)
        for _ in range(halvings):
            cells &= cells >> (rest >> 1)
            rest -= rest >> 1
        starts[j] = reached & (cells & ~with_tint(~(empty >> size), tint, 0) | (real - one))
        reached = walk_up(starts[j] << (size + (tint & one)), empty)

    double_runs(empty, gaps)
    for value in range(1, values):
        lines.may[value] = spread(0)
    for j in range(blocks - 1, -1, -1):
        rest = size = byte_of(lines.sizes, j)
        tint = byte_of(lines.tints, j)
        finishing = walk_down(finishing, gaps, False)
        blank |= walk_up(starts[j] << (size + (tint & one)), empty) & finishing >> 1
        cells = finishing = starts[j] & finishing >> (size + (tint & one))
        blank |= with_tint(cells << size, tint, 0)
        for _ in range(halvings):
            cells |= cells << (rest >> 1)
            rest -= rest >> 1
        for value in range(1, values):
            lines.may[value] |= with_tint(cells, tint, value)
    lines.may[0] &= blank | walk_up(one, empty) & walk_down(finishing, gaps, False) >> 1
    return top_bits(reached << (BITS - 2 - length))


cdef inline uint64_t solve_in_colors(
    uint64_t chosen, const Brief* briefs, const Brief* tints, const Line* line, uint64_t* used
) noexcept nogil:
    """`solve_in_lanes` for the lines from `line` on, whose masks lie one after another."""
    cdef Tinted lines
    cdef uint8_t taken[16]
    cdef uint64_t failed = 0, solved
    cdef int values = line.values, words = 32 // sizeof(Lane), lane, lanes, i, w, blocks, largest
    while chosen:
        for w in range(words):
            lines.sizes[w] = lines.tints[w] = spread(0)
        for w in range(values):
            lines.may[w] = spread(0)
        lanes, blocks, largest = 0, 0, 1
        while chosen and lanes < lane_count():
            i = taken[lanes] = lowest_bit(chosen)
            chosen &= chosen - 1
            for w in range(words):
                (<Lane*>&lines.sizes[w])[lanes] = (<const Lane*>briefs[i].size)[w]
                (<Lane*>&lines.tints[w])[lanes] = (<const Lane*>tints[i].size)[w]
            for w in range(values):
                (<Lane*>&lines.may[w])[lanes] = line.may[2 * (values * i + w)]
            blocks = max(blocks, briefs[i].blocks)
            largest = max(largest, briefs[i].largest)
            lanes += 1
        solved = solve_tinted(&lines, values, line.length, blocks, highest_bit(2 * largest - 1))
        for lane in range(lanes):
            i = taken[lane]
            for w in range(values):
                used[2 * (values * i + w)] = (<Lane*>&lines.may[w])[lane]
            failed |= (~solved >> lane & 1) << i
    return failed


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
        for i in range(lowest_bit(found) if found else some):
            mask_of(line, order[done].value)[0] |= bit(order[done].position)
            done += 1
    return done
