# The lines of a batch that fit vector lanes, solved with a line in each.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t, uint64_t

from fastnono._kernel.batch cimport Batched, clue_at
from fastnono._kernel.bits cimport bit, cells_equal, count_bits, low_bits, prefetch, expand_cells
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.line cimport UNKNOWN, Brief, Line, slack_of, write_brief
from fastnono._kernel.solve cimport lanes32, lanes64
from fastnono._kernel.vectors cimport narrow_sizes


cdef inline bint brief_from_table(
    Brief* brief, const int64_t* sizes, int columns, int length
) noexcept nogil:
    """The fast path of the `solve_lines` benchmark, for a clue of up to 32 sizes.

    False unless the clue is plain, padded only at its end, and short enough for the lanes.
    """
    cdef uint32_t present
    # No size has more bits than all of them together, which is what the lanes need to know.
    cdef uint64_t largest = narrow_sizes(<const uint64_t*>sizes, columns, brief.size, &present)
    brief.blocks, brief.largest = count_bits(present), largest
    return (
        (present & (present + 1) == 0)
        & (largest < (32 if length <= lanes32.MAX_CELLS else 64))
        & (2 * brief.blocks <= length + 1)
    )


cdef inline bint brief_at(Job* job, const Batched* batch, int i, Brief* brief) noexcept nogil:
    cdef Line line
    cdef int length = batch.start[i + 1] - batch.start[i]
    if batch.table and batch.columns <= 32:
        return brief_from_table(brief, batch.table + i * batch.columns, batch.columns, length)
    line.length = length
    if not clue_at(job, batch, i, &line) or line.values > 2 or slack_of(&line) < 0:
        return False
    write_brief(brief, &line)
    return True


cdef inline uint64_t solve_short_lines(
    Job* job, const Batched* batch, int first, int count, int length, int8_t* solved, uint8_t* ok
) noexcept nogil:
    """Solves those of `count` lines that suit the lanes and have a placement; returns the rest."""
    cdef Brief briefs[64]
    cdef uint64_t may[256]
    cdef uint64_t used[256]
    cdef uint64_t chosen = 0, unknown
    cdef const int8_t* cells
    cdef int i
    for i in range(count):
        cells = batch.cells + <size_t>(first + i) * length
        # Fetch the next lines' memory while these are solved.
        prefetch(cells + 64 * length)
        if batch.table:
            prefetch(batch.table + (first + i + 64) * batch.columns)
            prefetch(batch.table + (first + i + 64) * batch.columns + 8)
        unknown = cells_equal(cells, length, UNKNOWN)
        may[4 * i] = unknown | cells_equal(cells, length, 0)
        may[4 * i + 2] = unknown | cells_equal(cells, length, 1)
        chosen |= <uint64_t>brief_at(job, batch, first + i, briefs + i) << i
    release(job)
    if length <= lanes32.MAX_CELLS:
        chosen &= ~lanes32.solve_in_lanes(chosen, briefs, length, may, used)
    else:
        chosen &= ~lanes64.solve_in_lanes(chosen, briefs, length, may, used)
    for i in range(count):
        if chosen & bit(i):
            ok[first + i] = True
            expand_cells(
                solved + <size_t>(first + i) * length, length,
                used[4 * i] & used[4 * i + 2], used[4 * i + 2],
            )
    return low_bits(count) & ~chosen
