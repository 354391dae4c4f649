# Drawing placements.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport SHIFTS_AT_ONCE
from fastnono._kernel.job cimport CLOSE_CALL, DONE, IMPOSSIBLE, Job, release
from fastnono._kernel.listing.forms cimport MASKS, RowForm, draw_row, row_bytes
from fastnono._kernel.listing.referee cimport Referee, Ruling
from fastnono._kernel.listing.sampling cimport (
    BY_CHECKPOINTS, BY_REJECTION, BY_STRETCHES, CHEAPEST, Sampler, draw_samples
)
from fastnono._kernel.listing.traceback cimport Samples
from fastnono._kernel.random cimport Generator, spawn


cdef dict SAMPLERS = {
    None: CHEAPEST, "checkpoints": BY_CHECKPOINTS, "stretches": BY_STRETCHES,
    "rejection": BY_REJECTION,
}


class CloseCall(Exception):
    """See listing/referee.pxd. Its arguments are the word drawn, the piece's `Layout`, and a dict
    for each option. It never reaches a user."""


cdef int write_samples(
    Job* job, OwnedLine owner, const Samples* samples, RowForm form, rows, size_t done
) except -1:
    """Into a list of masks, or into an array from a row on."""
    cdef int* shift = <int*>allocate_or_raise(job, owner.blocks, sizeof(int))
    cdef char* first = NULL if form == MASKS else <char*>data_of(rows)
    cdef const int64_t* drawn
    cdef size_t i
    cdef int j
    for i in range(<size_t>samples.count):
        drawn = samples.shifts + i * samples.stride
        if not owner.has_masks:
            for j in range(owner.blocks):
                (<int64_t*>first)[(done + i) * owner.blocks + j] = owner.sparse.offset[j] + drawn[j]
            continue
        for j in range(owner.blocks):
            shift[j] = drawn[j]
        if form == MASKS:
            rows.append(mask_at(&owner.line, shift))
        else:
            draw_row(&owner.line, shift, 0, form, first + (done + i) * row_bytes(&owner.line, form))
        PyErr_CheckSignals()
    return 0


def draw(
    OwnedLine owner not None, n, form, bytes seed not None, bytes rulings not None, *,
    double doubt=0, sampler=None,
):
    """`n` placements, from 32 random bytes. `rulings` are the bytes of as many `Ruling` as there
    were close calls before. The other two arguments are for tests and benchmarks."""
    cdef RowForm kind = read_form(form)
    cdef Sampler way = SAMPLERS[sampler]
    cdef size_t done = 0, total, i
    cdef Generator source
    cdef Referee referee
    cdef Samples samples
    cdef Job job
    assert len(seed) == sizeof(Generator)
    memcpy(&source, <const char*>seed, sizeof(Generator))
    check_rows(owner, form, n, "draw fewer at a time")
    begin(&job)
    raise_for(&job, DONE if owner.has_placement else IMPOSSIBLE)
    total, rows = n, [] if kind == MASKS else new_rows(owner, kind, n)
    referee.doubt, referee.rulings = doubt, len(rulings) // sizeof(Ruling)
    referee.ruling = <const Ruling*><const char*>rulings
    samples.stride, samples.referee = owner.blocks, &referee
    try:
        while done < total:
            samples.count = min(
                total - done,
                min(<size_t>SHIFTS_AT_ONCE, job.limit // 64) // (owner.blocks + 64) + 1
            )
            samples.generator = <Generator*>allocate_or_raise(
                &job, samples.count, sizeof(Generator)
            )
            samples.shifts = <int64_t*>allocate_or_raise(&job, samples.count * samples.stride, 8)
            with nogil:
                for i in range(<size_t>samples.count):
                    spawn(&source, samples.generator + i)
                draw_samples(&job, &samples, &owner.whole, way, &level.kernels)
            if job.stopped == CLOSE_CALL:
                options = [referee.option[i] for i in range(<size_t>referee.options)]
                raise CloseCall(referee.drawn, layout_of(&referee.line), options)
            raise_for(&job, job.stopped)
            write_samples(&job, owner, &samples, kind, rows, done)
            release(&job)
            done += samples.count
        return rows
    finally:
        release(&job)
