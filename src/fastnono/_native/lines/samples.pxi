# Sampling placements.
#
# Uses values/containers.pxi, values/jobs.pxi, values/levels.pxi, lines/owned.pxi, lines/forms.pxi,
# lines/pieces.pxi.

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport SHIFTS_AT_ONCE
from fastnono._kernel.count.arithmetic cimport SCALE_BITS
from fastnono._kernel.job cimport IMPOSSIBLE, Job, release
from fastnono._kernel.listing.forms cimport MASKS, RowForm, draw_row, row_bytes
from fastnono._kernel.listing.referee cimport NO_RULING, CloseCall, Referee
from fastnono._kernel.listing.sampling cimport (
    BY_CHECKPOINTS, BY_REJECTION, BY_STRETCHES, BY_WINDOW, CHEAPEST, Sampler, sample_line
)
from fastnono._kernel.listing.steps cimport Samples
from fastnono._kernel.random cimport Generator, spawn


cdef dict SAMPLERS = {
    None: CHEAPEST, "checkpoints": BY_CHECKPOINTS, "stretches": BY_STRETCHES, "window": BY_WINDOW,
    "rejection": BY_REJECTION,
}


@cython.final
@cython.internal
cdef class RefereeOwner:
    """Holds the Python function that rules on close calls, and what that raised, if anything."""
    cdef object rule, error


cdef int rule_in_python(void* given, const CloseCall* call) noexcept with gil:
    cdef RefereeOwner owner = <RefereeOwner>given
    cdef int ruling, i
    try:
        options = [call.option[i] for i in range(call.options)]
        total = None
        if call.total.fraction:
            total = call.total.fraction, SCALE_BITS * call.total.exponent
        ruling = owner.rule(call.word, layout_of(call.line), options, total)
        return ruling
    except BaseException as error:
        owner.error = error
        return NO_RULING


cdef int write_samples(
    Job* job, OwnedLine owner, const Samples* samples, RowForm form, rows, size_t done
) except -1:
    """Appends the samples to a list of masks, or writes them to an array from row `done` on."""
    cdef int* shift = <int*>allocate_or_raise(job, owner.blocks, sizeof(int))
    cdef char* first = NULL if form == MASKS else <char*>data_of(rows)
    cdef const int64_t* own
    cdef size_t i
    cdef int j
    for i in range(<size_t>samples.count):
        own = samples.shifts + i * samples.stride
        if not owner.has_masks:
            for j in range(owner.blocks):
                (<int64_t*>first)[(done + i) * owner.blocks + j] = owner.sparse.offset[j] + own[j]
            continue
        for j in range(owner.blocks):
            shift[j] = own[j]
        if form == MASKS:
            rows.append(mask_at(&owner.line, shift))
        else:
            draw_row(&owner.line, shift, form, first + (done + i) * row_bytes(&owner.line, form))
        PyErr_CheckSignals()
    return 0


cdef size_t samples_at_once(const Job* job, int blocks) noexcept:
    """Gives how many samples share a pass. What else each needs is counted as 64 shifts."""
    cdef size_t shifts = min(<size_t>SHIFTS_AT_ONCE, job.limit // 64)
    return shifts // (blocks + 64) + 1


def sample_rows(
    OwnedLine owner not None, n, form, bytes seed not None, rule, double doubt, sampler
):
    """Samples `n` placements, from 32 random bytes. `rule` is called for each close call."""
    cdef RowForm kind = read_form(form)
    cdef Sampler way = SAMPLERS[sampler]
    cdef RefereeOwner ruler = RefereeOwner()
    cdef Referee referee = Referee(rule=rule_in_python, owner=<void*>ruler, doubt=doubt)
    cdef size_t done = 0, total, i
    cdef Generator source
    cdef Samples samples
    cdef Job job
    assert len(seed) == sizeof(Generator)
    memcpy(&source, <const char*>seed, sizeof(Generator))
    most = most_rows(owner, form)
    if n > most:
        raise too_many_rows(most, "sample fewer at a time")
    begin(&job)
    if not owner.has_placement:
        raise_for(&job, IMPOSSIBLE)
    total, ruler.rule = n, rule
    rows = [] if kind == MASKS else new_rows(owner, kind, n)
    samples.stride, samples.referee = owner.blocks, &referee
    try:
        while done < total:
            samples.count = min(total - done, samples_at_once(&job, owner.blocks))
            samples.generator = <Generator*>allocate_or_raise(
                &job, samples.count, sizeof(Generator)
            )
            samples.shifts = <int64_t*>allocate_or_raise(&job, samples.count * samples.stride, 8)
            with nogil:
                for i in range(<size_t>samples.count):
                    spawn(&source, samples.generator + i)
                sample_line(&job, &samples, &owner.whole, way, &level.kernels)
            if ruler.error is not None:
                raise ruler.error
            raise_for(&job, job.stopped)
            write_samples(&job, owner, &samples, kind, rows, done)
            release(&job)
            done += samples.count
        return rows
    finally:
        release(&job)
