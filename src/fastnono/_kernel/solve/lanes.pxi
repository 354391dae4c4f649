# The passes of word.pxi with a different line in each vector lane, for one colour.
# The including file defines Word (the vector), Lane, BITS, DOUBLINGS, spread and top_bits.

from libc.stdint cimport uint8_t, uint64_t

from fastnono._kernel.bits cimport assume, bit, highest_bit, lowest_bit
from fastnono._kernel.line cimport Brief
from fastnono._kernel.vectors cimport VECTOR_BYTES

include "forward.pxi"


cdef struct Bundle:
    Word sizes[4]   # each line's brief
    Word empty
    Word filled


cdef inline int lane_count() noexcept nogil:
    return VECTOR_BYTES // sizeof(Lane)


cdef inline Word byte_of(const Word* sizes, unsigned j) noexcept nogil:
    """Each lane's size j. A brief's bytes are dealt out a lane's width at a time:

                 lane 0     lane 1      with lanes of 4 bytes, for 2,1,3,1,5 and 7
    sizes[0]     2 1 3 1    7 0 0 0
    sizes[1]     5 0 0 0    0 0 0 0
    """
    return sizes[j // sizeof(Lane)] >> <int>(8 * (j % sizeof(Lane))) & 255


cdef inline uint64_t solve_bundle(
    Bundle* bundle, int length, int blocks, int halvings
) noexcept nogil:
    """Narrows the lines, and returns a bit for each lane that has a placement.

    A line with fewer than `blocks` blocks idles through the rest, which have size 0. Halving what
    is left of a size, `halvings` times, gives shifts that add up to every distance within it.

    For a size of 5:   rest 5, shift by 2     1.1..
                       rest 3, shift by 1     1111.
                       rest 2, shift by 1     11111
                       rest 1, shift by 0     as often as another lane needs

    Kernels cannot branch, so `real` stands for "the size is not 0", and is also the gap's width:

    size   real = (size + 63) >> 6   real - 1    so the block
    1-62   1                         no bits     must fit, and moves the walk on by size + 1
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
    cdef Word one = spread(1), end = one << length, empty = bundle.empty | end
    cdef Word reached = walk_up(one, empty), finishing = end << 1
    cdef Word blank = spread(0), covered = blank, size, real, rest, cells
    cdef Word starts[BITS]
    cdef Word gaps[DOUBLINGS]
    cdef int j, _
    assume(length <= BITS - 2 and blocks <= <int>(4 * sizeof(Lane)))
    for j in range(blocks):
        rest = size = byte_of(bundle.sizes, j)
        real = (size + 63) >> 6
        cells = bundle.filled
        for _ in range(halvings):
            cells &= cells >> (rest >> 1)
            rest -= rest >> 1
        starts[j] = reached & (cells & empty >> size | (real - one))
        reached = walk_up(starts[j] << (size + real), empty)

    double_runs(empty, gaps)
    for j in range(blocks - 1, -1, -1):
        rest = size = byte_of(bundle.sizes, j)
        real = (size + 63) >> 6
        finishing = walk_down(finishing, gaps, False)
        blank |= walk_up(starts[j] << (size + real), empty) & finishing >> 1
        finishing = starts[j] & finishing >> (size + real)
        cells = finishing & ~(real - one)
        blank |= cells << size
        for _ in range(halvings):
            cells |= cells << (rest >> 1)
            rest -= rest >> 1
        covered |= cells
    bundle.empty &= blank | walk_up(one, empty) & walk_down(finishing, gaps, False) >> 1
    bundle.filled = covered
    return top_bits(reached << (BITS - 2 - length))


cdef inline uint64_t solve_in_lanes(
    uint64_t chosen, const Brief* briefs, int length, const uint64_t* may, uint64_t* used
) noexcept nogil:
    """Solves the `chosen` of up to 64 lines, and returns those that have no placement.

    `may` and `used` hold four words a line: the masks of a one-colour `Line`.
    """
    cdef Bundle bundle
    cdef uint8_t taken[16]
    cdef uint64_t failed = 0, solved
    cdef int lane, lanes, i, w, blocks, largest
    while chosen:
        bundle.empty = bundle.filled = spread(0)
        for w in range(4):
            bundle.sizes[w] = spread(0)
        lanes = blocks = 0
        largest = 1
        while chosen and lanes < lane_count():
            i = taken[lanes] = lowest_bit(chosen)
            chosen &= chosen - 1
            for w in range(4):
                (<Lane*>&bundle.sizes[w])[lanes] = (<const Lane*>briefs[i].size)[w]
            (<Lane*>&bundle.empty)[lanes] = may[4 * i]
            (<Lane*>&bundle.filled)[lanes] = may[4 * i + 2]
            blocks = max(blocks, briefs[i].blocks)
            largest = max(largest, briefs[i].largest)
            lanes += 1
        solved = solve_bundle(&bundle, length, blocks, highest_bit(2 * largest - 1))
        for lane in range(lanes):
            i = taken[lane]
            used[4 * i] = (<Lane*>&bundle.empty)[lane]
            used[4 * i + 2] = (<Lane*>&bundle.filled)[lane]
            failed |= (~solved >> lane & 1) << i
    return failed
