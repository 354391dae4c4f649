# The forward pass over a line that fits one `Word`.
#
# The including file defines `Word`, which may be a vector of words, and DOUBLINGS, the base-2
# logarithm of its bits. No earlier include is needed.
#
# Cell `length` is an imaginary empty cell, so that with one colour every block ends in a gap.
# `colored` is a constant at each call: the compiler drops colour's costs where it is false.

from fastnono._kernel.line cimport Block


cdef inline Word walk_up(Word origins, Word empty) noexcept nogil:
    """The positions reached from `origins` over cells in `empty`. A carry does the walking.

    origins  .1......1.    (cell 0 on the left)
    empty    1111..1...
    result   .1111...1.
    """
    return (((origins & empty) + empty) ^ empty) | origins


cdef inline void double_runs(Word cells, Word* runs) noexcept nogil:
    """runs[t] has bit i where the 2**t cells from i on are all in `cells`.

    runs[0]  11111.11.1
    runs[1]  1111..1...
    runs[2]  11........
    """
    cdef int t
    runs[0] = cells
    for t in range(1, DOUBLINGS):
        runs[t] = runs[t - 1] & runs[t - 1] >> (1 << (t - 1))


cdef inline Word walk_down(Word origins, const Word* gaps, bint near) noexcept nogil:
    """The positions from which `walk_up` reaches `origins`; `gaps` doubles the empty cells.

    No carry runs this way, so the origins jump by 1, 2, 4, ... wherever the gap allows.
    `near` leaves out those more than 15 cells away.

    empty    1.1111....
    origins  ......1...
    by 1     .....11...
    by 2     ...1111...
    by 4     ..11111...
    """
    cdef int t
    for t in range(DOUBLINGS):
        if t == 4 and near:
            break
        origins |= origins >> (1 << t) & gaps[t]
    return origins


cdef inline int stride_of(const Block* block, bint colored) noexcept nogil:
    return block.size + (block.gap if colored else 1)


cdef inline Word fitting_starts(
    const Block* block, const Word* runs, Word empty, bint colored
) noexcept nogil:
    """Where the block fits, with its gap. Two runs of a power of two overlap to span it.

    cells              1111.111     for a block of 3
    runs of 2          111..11.
    the same, 1 on     11..11..
    both               11...1..
    """
    cdef Word starts = runs[block.doublings]
    starts &= starts >> (block.size - (1 << block.doublings))
    if not colored or block.gap:
        starts &= empty >> block.size
    return starts


cdef inline Word forward_pass(
    const Block* block, int blocks, Word origin, Word empty, const Word* may, bint colored,
    Word* starts,
) noexcept nogil:
    """The positions reached after all the blocks; bit length + 1 says that a placement exists.

    `origin` is bit 0. Unless NULL, starts[j] gets the starts of block j that its left allows.
    """
    cdef Word runs[DOUBLINGS]
    cdef Word reached = walk_up(origin, empty)
    cdef int j
    double_runs(may[1], runs)
    for j in range(blocks):
        if colored:
            double_runs(may[block[j].color], runs)
        reached &= fitting_starts(block + j, runs, empty, colored)
        if starts:
            starts[j] = reached
        reached = walk_up(reached << stride_of(block + j, colored), empty)
    return reached
