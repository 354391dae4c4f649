# Solving many lines of one length, in vector lanes wherever they fit.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport (
    bit, cells_equal, count_bits, low_bits, lowest_bit, prefetch, spell_cells
)
from fastnono._kernel.job cimport spend
from fastnono._kernel.line cimport UNKNOWN, Brief, Line, slack_of, store_cells, write_brief
from fastnono._kernel.solve cimport lanes32, lanes64
from fastnono._kernel.solve.deduce cimport deduce_in_place
from fastnono._kernel.vectors cimport narrow_sizes
from fastnono._native.batch cimport Batch, Batched, clue_at, line_at
from fastnono._native.cells cimport data_of
from fastnono._native.levels cimport lanes


cdef inline bint brief_from_table(
    Brief* brief, const int64_t* sizes, int columns, int length
) noexcept nogil:
    """The fast path of the `solve_lines` benchmark, for a row of up to 32 sizes.

    False unless the row is plain, padded only at its end, and short enough for the lanes.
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
            spell_cells(
                solved + <size_t>(first + i) * length, length,
                used[4 * i] & used[4 * i + 2], used[4 * i + 2],
            )
    return low_bits(count) & ~chosen


cdef inline int solve_all(
    Job* job, const Batched* batch, int length, int8_t* solved, uint8_t* ok
) noexcept nogil:
    cdef Line line
    cdef uint64_t rest
    cdef int first, i
    for first in range(0, batch.lines, 64):
        rest = low_bits(batch.lines - first)
        if length <= lanes64.MAX_CELLS:
            rest = solve_short_lines(
                job, batch, first, min(64, batch.lines - first), length, solved, ok
            )
        while rest:
            i = first + lowest_bit(rest)
            rest &= rest - 1
            if not line_at(job, batch, i, &line):
                return i
            ok[i] = deduce_in_place(job, &line, LINE_LOGIC, &lanes.rows) == DONE
            if ok[i]:
                store_cells(&line, solved + <size_t>i * length)
            else:
                memcpy(solved + <size_t>i * length, batch.cells + <size_t>i * length, length)
            if spend(job, 100 + length):
                return i
            release(job)
    return -1


def solve_batch(Batch batch not None, solved, ok, bytearray cancelled):
    """Fills the arrays, which must suit the batch. Returns the first faulty line, or -1."""
    cdef Job job
    cdef int faulty, length = solved.shape[1]
    cdef int8_t* cells = <int8_t*>data_of(solved)
    cdef uint8_t* flags = <uint8_t*>data_of(ok)
    begin(&job)
    heed(&job, cancelled)
    try:
        with nogil:
            faulty = solve_all(&job, &batch.lines, length, cells, flags)
        raise_for(&job, job.stopped)
        return faulty
    finally:
        release(&job)
