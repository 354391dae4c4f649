# Solving many lines of one length, in vector lanes wherever they fit.

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy

from fastnono._kernel.batch cimport Batched, SolveShortLines, line_at
from fastnono._kernel.bits cimport lowest_bit
from fastnono._kernel.job cimport DONE, Job, release, spend
from fastnono._kernel.line cimport Line, store_cells
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.deduce cimport LINE_LOGIC
from fastnono._kernel.solve.lone cimport deduce_in_place
from fastnono._kernel.solve.wide cimport LineKernels


cdef inline int solve_all(
    Job* job, const Batched* batch, int length, int8_t* solved, uint8_t* ok,
    SolveShortLines solve_short_lines, const LineKernels* level,
) noexcept nogil:
    """Solves each line into `solved` and `ok`. Returns the line at which a fault or the job stopped
    it, or -1."""
    cdef Line line
    cdef uint64_t rest
    cdef int first, i
    for first in range(0, batch.lines, 64):
        rest = solve_short_lines(batch, first, min(64, batch.lines - first), length, solved, ok)
        while rest:
            i = first + lowest_bit(rest)
            rest &= rest - 1
            took("batch: a line on its own")
            if not line_at(job, batch, i, &line):
                return i
            ok[i] = deduce_in_place(job, &line, LINE_LOGIC, level) == DONE
            if ok[i]:
                store_cells(&line, solved + <size_t>i * length)
            else:
                memcpy(solved + <size_t>i * length, batch.cells + <size_t>i * length, length)
            if spend(job, 100 + length):
                return i
            release(job)
    return -1
