# What all the samplers share. A sample walks back from a node a *step* at a time: it places the
# block before, or it slides. Across blank cells it needs no walk.

from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.job cimport Job
from fastnono._kernel.listing.odds cimport Odds
from fastnono._kernel.listing.referee cimport (
    Option, Referee, as_fraction, ask_referee, close_call, is_close
)
from fastnono._kernel.probes cimport took
from fastnono._kernel.random cimport Generator, choose_numbers
from fastnono._kernel.sparse cimport Sparse


cdef enum Step:
    PLACE
    SLIDE
    TOO_CLOSE


cdef struct Samples:
    int count
    Generator* generator    # for each, so that none depends on the order of the work
    int64_t* shifts         # for each, those of a piece's blocks, from the piece's least
    size_t stride           # between the shifts of one sample and the next
    const Referee* referee


cdef inline void sample_blank(
    Job* job, Generator* generator, int64_t* shifts, int blocks, int64_t least, int64_t slack
) noexcept nogil:
    """Block j's shift is the j-th of as many different numbers, less j ("stars and bars")."""
    cdef int j
    choose_numbers(job, generator, shifts, blocks, blocks + slack)
    for j in range(blocks):
        shifts[j] += least - j


cdef inline Step step_by_odds(Odds odds, uint64_t word, double error) noexcept nogil:
    """The step that a random word takes, or TOO_CLOSE if it needs `rule_on_step`."""
    if odds.slide == 0:
        return PLACE
    if odds.place == 0:
        return SLIDE
    if is_close(word, odds.place, error):
        return TOO_CLOSE
    return PLACE if as_fraction(word) < odds.place else SLIDE


cdef inline Step rule_on_step(
    Job* job, const Referee* referee, const Sparse* line, uint64_t word, int j, int64_t shift
) noexcept nogil:
    """Decides the step from node (j, shift) by exact counts, unless the job stops."""
    cdef Option option[2]
    option[0] = Option(block=j - 1, shift=shift, blank_blocks=0, blank_slack=0)
    option[1] = Option(block=j, shift=shift - 1, blank_blocks=0, blank_slack=0)
    took("sample: a close call on a step")
    return PLACE if ask_referee(job, referee, close_call(word, line, option, 2)) == 0 else SLIDE
