# The lines of a batch that fit vector lanes, solved with a line in each.

from libc.stdint cimport int8_t, uint8_t, uint64_t

cimport fastnono._kernel.solve.lanes32 as lanes32
cimport fastnono._kernel.solve.lanes64 as lanes64
cimport fastnono._kernel.solve.lanes128 as lanes128
cimport fastnono._kernel.solve.lanes256 as lanes256
from fastnono._kernel.batch cimport Batched
from fastnono._kernel.bits cimport bit, cells_equal, expand_cells, low_bits, prefetch
from fastnono._kernel.line cimport UNKNOWN, Brief
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.briefs cimport read_briefs
from fastnono._kernel.vectors cimport LANE_SHIFTS


cdef inline uint64_t solve_in_one_word(
    const Batched* batch, int first, int count, int length, int8_t* solved, uint8_t* ok
) noexcept nogil:
    cdef Brief briefs[64]
    cdef uint64_t may[256]  # four words a line, as in the masks of a one-colour `Line`
    cdef uint64_t used[256]
    cdef uint64_t chosen = 0, unknown
    cdef const int8_t* cells
    cdef int i
    for i in range(count):
        cells = batch.cells + <size_t>(first + i) * length
        # Fetch the next lines' memory while these are solved.
        prefetch(cells + 64 * length)
        unknown = cells_equal(cells, length, UNKNOWN)
        may[4 * i] = unknown | cells_equal(cells, length, 0)
        may[4 * i + 2] = unknown | cells_equal(cells, length, 1)
    for i in range(count):
        if batch.table:
            prefetch(batch.table + (first + i + 64) * batch.columns)
            prefetch(batch.table + (first + i + 64) * batch.columns + 8)
        chosen |= <uint64_t>read_briefs(batch, first + i, length, briefs + i, 1) << i
    if length <= lanes32.MAX_CELLS:
        chosen &= ~lanes32.solve_in_lanes(chosen, briefs, NULL, 2, length, may, used)
    else:
        chosen &= ~lanes64.solve_in_lanes(chosen, briefs, NULL, 2, length, may, used)
    for i in range(count):
        if chosen & bit(i):
            ok[first + i] = True
            expand_cells(
                solved + <size_t>(first + i) * length, length,
                used[4 * i] & used[4 * i + 2], used[4 * i + 2],
            )
    return low_bits(count) & ~chosen


cdef inline uint64_t solve_short_lines(
    const Batched* batch, int first, int count, int length, int8_t* solved, uint8_t* ok
) noexcept nogil:
    """Solves those of up to 64 lines that suit the lanes and have a placement; returns the rest."""
    if length <= lanes64.MAX_CELLS:
        took("batch: in lanes of one word")
        return solve_in_one_word(batch, first, count, length, solved, ok)
    if not LANE_SHIFTS:  # then lanes of several words are slower than one line at a time
        return low_bits(count)
    if length <= lanes128.MAX_CELLS:
        return lanes128.solve_long_lines(batch, first, count, length, solved, ok)
    if length <= lanes256.MAX_CELLS:
        return lanes256.solve_long_lines(batch, first, count, length, solved, ok)
    return low_bits(count)
