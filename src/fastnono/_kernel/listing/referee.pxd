# What keeps samples exactly uniform although their odds are in floating point.
#
# A choice among *options* lays their weights end to end, and takes the one under a random fraction.
# The weights have a bounded error. A fraction that falls within that of the border between two
# options is a *close call*, which goes to the *referee*: a function that the caller passes down,
# and that finds the weights as exact counts. At 10,000 cells, about one sample in 10**8 needs it.

from libc.math cimport fabs, ldexp
from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.count.arithmetic cimport Scaled
from fastnono._kernel.job cimport CANCELLED, Job
from fastnono._kernel.sparse cimport Sparse


cdef enum:
    NO_RULING = -1


cdef struct Option:
    # Its weight is the paths to a node, times the placements of a blank line.
    int64_t block
    int64_t shift
    int64_t blank_blocks
    int64_t blank_slack


cdef struct CloseCall:
    uint64_t word           # the first 64 bits of the fraction
    const Sparse* line
    const Option* option
    int options
    Scaled total            # unless it is 0, a further option fills the weights up to this


cdef struct Referee:
    # `rule` gives the number of an option, or NO_RULING if it fails.
    int (*rule)(void* owner, const CloseCall* call) noexcept nogil
    void* owner
    double doubt            # added to every bound on an error, so that tests can bring close calls


cdef inline double as_fraction(uint64_t word) noexcept nogil:
    return <int64_t>(word >> 11) * ldexp(1, -53)


cdef inline double error_after(const Referee* referee, double roundings) noexcept nogil:
    """Bounds the error of a quotient of two totals that were each rounded so often."""
    return referee.doubt + ldexp(4 * (roundings + 8), -53)


cdef inline bint is_close(uint64_t word, double border, double error) noexcept nogil:
    return fabs(as_fraction(word) - border) <= error


cdef inline CloseCall close_call(
    uint64_t word, const Sparse* line, const Option* option, int options
) noexcept nogil:
    cdef CloseCall call
    call.word, call.line, call.option, call.options = word, line, option, options
    call.total = Scaled(fraction=0, exponent=0)
    return call


cdef inline int ask_referee(Job* job, const Referee* referee, CloseCall call) noexcept nogil:
    """Returns the number of an option, or stops the job and returns NO_RULING."""
    cdef int ruling = referee.rule(referee.owner, &call)
    if ruling == NO_RULING:
        job.stopped = CANCELLED  # the referee's owner knows why
    return ruling
