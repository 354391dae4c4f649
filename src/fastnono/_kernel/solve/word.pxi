# Complete solving of a line that fits one `Word`, with two bits to spare.
#
# The including file defines Word, DOUBLINGS and BITS. This file includes forward.pxi itself.

from fastnono._kernel.bits cimport assume

include "forward.pxi"


cdef inline bint has_placement(
    const Block* block, int blocks, int length, const Word* may, bint colored
) noexcept nogil:
    cdef Word end = <Word>1 << length
    return forward_pass(block, blocks, 1, may[0] | end, may, colored, NULL) >> length >> 1 & 1


cdef inline Word cover(Word* runs) noexcept nogil:
    """The reverse of `double_runs`: the cells under all the runs, which it clears.

    runs[2]  1.......     a run of 4
    runs[1]  1.1..1..     as two of 2, joined by another
    runs[0]  1111.11.
    """
    cdef Word cells = 0
    cdef int t
    for t in range(DOUBLINGS - 1, -1, -1):
        cells |= cells << (1 << t) | runs[t]
        runs[t] = 0
    return cells


cdef inline bint solve_word(
    const Block* block, int blocks, int length, const Word* may, int values, bint colored,
    Word* used,
) noexcept nogil:
    """Writes to `used` the values that some placement uses. False, with nothing written, if
    there is no placement. The blocks must fit the length."""
    cdef Word end = <Word>1 << length
    cdef Word empty = may[0] | end
    cdef Word starts[BITS]
    cdef Word gaps[DOUBLINGS]
    cdef Word runs[DOUBLINGS]
    cdef Word finishing = end << 1  # the positions from which the rest of the clue can be placed
    cdef Word blank = 0
    cdef bint near = length - block[blocks].offset < 15  # no walk is longer than the slack + 1
    cdef int j, stride
    assume(length <= BITS - 2 and block[blocks].offset <= length)
    if not forward_pass(block, blocks, 1, empty, may, colored, starts) & finishing:
        return False

    double_runs(empty, gaps)
    for j in range(DOUBLINGS):
        runs[j] = 0
    for j in range(values):
        used[j] = 0
    for j in range(blocks - 1, -1, -1):
        stride = stride_of(block + j, colored)
        finishing = walk_down(finishing, gaps, near)
        blank |= walk_up(starts[j] << stride, empty) & finishing >> 1
        finishing = starts[j] & finishing >> stride
        if not colored or block[j].gap:
            blank |= finishing << block[j].size
        runs[block[j].doublings] |= (
            finishing | finishing << (block[j].size - (1 << block[j].doublings))
        )
        if colored:
            used[block[j].color] |= cover(runs)
    if not colored:
        used[1] = cover(runs)
    used[0] = (blank | walk_up(1, empty) & walk_down(finishing, gaps, near) >> 1) & may[0]
    return True
