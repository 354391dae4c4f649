# Placements one at a time, into a caller's buffers. The C interface lists by this.

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport set_range, words_for
from fastnono._kernel.job cimport Job, Status
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.forms cimport STARTS
from fastnono._kernel.listing.lister cimport open_lister, show_row, take_row
from fastnono._kernel.listing.tails cimport Lister
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands
from fastnono._kernel.solve.pieces cimport Piece, whole_line


cdef struct Stepper:
    Job job
    Line line
    Bands bands
    Lister lister
    bint has_placement


cdef inline Status open_stepper(Stepper* stepper) noexcept nogil:
    """Prepares a stepper whose job is open and whose line is read. It may have no placement."""
    cdef Job* job = &stepper.job
    stepper.has_placement = False
    if open_bands(job, &stepper.bands, &stepper.line):
        return job.stopped
    if find_bands(job, &stepper.bands, &stepper.line):
        return job.stopped
    cdef Piece whole = whole_line(&stepper.line, &stepper.bands)
    if open_lister(job, &stepper.lister, &whole, whole.low, STARTS, True):
        return job.stopped
    stepper.has_placement = True
    return job.stopped


cdef inline bint next_placement(Stepper* stepper, int32_t* starts, uint64_t* mask) noexcept nogil:
    """Writes the next placement in each form that is not NULL, and tells if there was one."""
    cdef const Line* line = &stepper.line
    cdef int j
    if not stepper.has_placement or not show_row(&stepper.job, &stepper.lister):
        return False
    cdef const int64_t* start = <const int64_t*>stepper.lister.row
    if starts:
        for j in range(line.blocks):
            starts[j] = start[j]
    if mask:
        memset(mask, 0, 8 * words_for(line.length))
        for j in range(line.blocks):
            set_range(mask, start[j], start[j] + line.block[j].size)
    take_row(&stepper.lister)
    return True
