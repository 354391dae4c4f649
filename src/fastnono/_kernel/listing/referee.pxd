# What keeps samples exactly uniform although their odds are in floating point.
#
# The odds have a bounded error. A random draw that falls within it of the border between two
# options is a *close call*: the job stops, and describes the options by lines whose exact counts
# are their weights. The caller rules on it, and draws the same samples again with that ruling at
# hand. This happens to about one sample in 10**8 at 10,000 cells.

from libc.math cimport ldexp
from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.job cimport CLOSE_CALL, Job, allocate
from fastnono._kernel.sparse cimport Sparse


cdef struct Option:
    # Its weight is the paths to a node, times the placements of a blank line.
    int64_t block
    int64_t shift
    int64_t blank_blocks
    int64_t blank_slack


cdef struct Ruling:
    uint64_t drawn
    uint64_t option


cdef struct Referee:
    double doubt            # added to every bound on an error; only tests set it
    const Ruling* ruling
    int rulings
    uint64_t drawn          # the rest is the close call on which the job stopped
    Sparse line
    Option* option
    int options


cdef inline double as_fraction(uint64_t drawn) noexcept nogil:
    return <int64_t>(drawn >> 11) * ldexp(1, -53)


cdef inline double error_after(const Referee* referee, double roundings) noexcept nogil:
    """Of the quotient of two totals that were each rounded so often, with room to spare."""
    return referee.doubt + ldexp(4 * (roundings + 8), -53)


cdef inline int ruling_on(const Referee* referee, uint64_t drawn) noexcept nogil:
    """The number of an option, or -1 if there is no ruling yet."""
    cdef int i
    for i in range(referee.rulings):
        if referee.ruling[i].drawn == drawn:
            return referee.ruling[i].option
    return -1


cdef inline bint open_close_call(
    Job* job, Referee* referee, const Sparse* line, uint64_t drawn, int most_options
) noexcept nogil:
    """Stops the job. If this is why, the caller goes on to `add_option`."""
    referee.option = <Option*>allocate(job, most_options, sizeof(Option))
    if job.stopped:
        return False
    referee.drawn, referee.line, referee.options, job.stopped = drawn, line[0], 0, CLOSE_CALL
    return True


cdef inline void add_option(Referee* referee, Option option) noexcept nogil:
    referee.option[referee.options] = option
    referee.options += 1


cdef inline void ask_about_step(
    Job* job, Referee* referee, const Sparse* line, uint64_t drawn, int j, int64_t shift
) noexcept nogil:
    """Option 0 is to place the block before node (j, shift), and option 1 to slide."""
    if open_close_call(job, referee, line, drawn, 2):
        add_option(referee, Option(block=j - 1, shift=shift, blank_blocks=0, blank_slack=0))
        add_option(referee, Option(block=j, shift=shift - 1, blank_blocks=0, blank_slack=0))
