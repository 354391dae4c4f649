# Placements one at a time, into a caller's buffers. The C interface lists by this.

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport words_for
from fastnono._kernel.job cimport Job, Status
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.odometer cimport advance, draw_mask, first_placement
from fastnono._kernel.solve.bands cimport Bands, find_bands, open_bands
from fastnono._kernel.solve.pieces cimport Piece, whole_line


cdef struct Stepper:
    Job job
    Line line
    Bands bands
    Piece whole
    int* shift
    bint pending    # whether `shift` is a placement that is yet to be given out


cdef inline Status open_stepper(Stepper* stepper) noexcept nogil:
    """Prepares a stepper whose job is open and whose line is read. It may have no placement."""
    cdef Job* job = &stepper.job
    stepper.pending = False
    if open_bands(job, &stepper.bands, &stepper.line):
        return job.stopped
    if find_bands(job, &stepper.bands, &stepper.line):
        return job.stopped
    stepper.whole = whole_line(&stepper.line, &stepper.bands)
    stepper.shift = first_placement(job, &stepper.whole)
    stepper.pending = not job.stopped
    return job.stopped


cdef inline bint next_placement(Stepper* stepper, int32_t* starts, uint64_t* mask) noexcept nogil:
    """Writes the next one in each form that is not NULL. False if there are no more."""
    cdef const Line* line = &stepper.line
    cdef int j
    if not stepper.pending:
        return False
    if starts:
        for j in range(line.blocks):
            starts[j] = line.block[j].offset + stepper.shift[j]
    if mask:
        memset(mask, 0, 8 * words_for(line.length))
        draw_mask(line, stepper.shift, 0, line.blocks, mask)
    stepper.pending = advance(&stepper.whole, stepper.shift, line.blocks) >= 0
    return True
