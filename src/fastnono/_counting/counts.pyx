"""The door to counting. Light lines are counted at once, and the rest go to plan.py."""

from cpython.number cimport PyIndex_Check
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._base.errors import InvalidInput, show

from fastnono._kernel.count.arithmetic cimport LIMBS, MODULAR, SCALED, WORDS, Arithmetic
from fastnono._kernel.count.plan cimport Product, begin_product, count_line, is_light
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.line cimport Block, Line, is_blank, slack_of
from fastnono._native.cells cimport (
    Cells, OwnedLine, is_sparse, read_huge_length, read_integer, read_line
)
from fastnono._native.clues cimport is_sequence, read_clue, true_offsets
from fastnono._native.jobs cimport allocate_or_raise, begin, begin_until, raise_for
from fastnono._native.levels cimport lanes
from fastnono._native.parts cimport spell_product


cdef enum:
    QUICK_STEPS = 4096  # less work than this is not worth letting go of the GIL
    LONG_BLANK = 4096   # a longer blank line is not worth its masks


cdef uint64_t read_modulus(mod) except? 0:
    """2**64 comes back as 0."""
    mod = read_integer(mod, "mod")
    if not 1 <= mod <= 2**64:
        raise InvalidInput(f"mod must be from 1 to 2**64, not {show(mod)}")
    return mod & 0xffffffffffffffff


cdef object count_light(Job* job, const Line* line, Arithmetic arithmetic, uint64_t modulus):
    cdef Product product
    begin_product(&product, LIMBS if arithmetic == WORDS else arithmetic, modulus)
    if <size_t>line.blocks * line.length < QUICK_STEPS:
        count_line(job, &product, line, lanes)
    else:
        with nogil:
            count_line(job, &product, line, lanes)
    if job.stopped:
        raise_for(job, job.stopped)
    return spell_product(&product)


cdef OwnedLine copy_line(const Line* line):
    cdef OwnedLine owner = OwnedLine()
    owner.line = line[0]
    owner.line.block = <Block*>allocate_or_raise(&owner.job, line.blocks + 1, sizeof(Block))
    owner.line.may = <uint64_t*>allocate_or_raise(&owner.job, line.values, 8 * line.words)
    memcpy(owner.line.block, line.block, (line.blocks + 1) * sizeof(Block))
    memcpy(owner.line.may, line.may, <size_t>8 * line.values * line.words)
    return owner


cdef object planner(Arithmetic arithmetic, uint64_t modulus, effort):
    from fastnono._counting.arithmetic import CAPPED, EXACT, LOGARITHMIC, Modular
    from fastnono._counting.plan import Planner
    if arithmetic == MODULAR:
        return Planner(Modular(<object>modulus or 2**64), effort)
    return Planner({WORDS: CAPPED, LIMBS: EXACT, SCALED: LOGARITHMIC}[arithmetic], effort)


cdef object count_any(clue, given, Arithmetic arithmetic, uint64_t modulus, workers, timeout):
    cdef Job job
    cdef Line line
    cdef Cells cells
    cdef int64_t length
    effort = None
    if type(workers) is not int or workers != 1 or timeout is not None:
        from fastnono._counting.effort import Effort
        effort = Effort.of(workers, timeout)
    if effort is None:
        begin(&job)
    else:
        begin_until(&job, effort.deadline)
    try:
        if type(given) is not str and not is_sequence(given):
            if PyIndex_Check(given) and read_integer(given, "a line's length") > LONG_BLANK:
                length = read_huge_length(given)
                read_clue(&job, &line, clue)
                length -= true_offsets(&line, clue, NULL)
                return planner(arithmetic, modulus, effort).blank(line.blocks, length)
            if is_sparse(given) and given.length > LONG_BLANK:
                read_clue(&job, &line, clue)
                from fastnono._native.sparse import suits_masks
                if not suits_masks(given.length, line.blocks + len(given.known)):
                    release(&job)
                    return planner(arithmetic, modulus, effort).sparse_line(clue, given)
        read_line(&job, &line, &cells, clue, given)
        if is_light(&line):
            return count_light(&job, &line, arithmetic, modulus)
        if is_blank(&line):
            return planner(arithmetic, modulus, effort).blank(line.blocks, slack_of(&line))
        owner = copy_line(&line)
    finally:
        release(&job)
    return planner(arithmetic, modulus, effort).line(owner)


cdef object count_owned(OwnedLine owner):
    cdef Job job
    if not is_light(&owner.line):
        if is_blank(&owner.line):
            return planner(LIMBS, 0, None).blank(owner.line.blocks, slack_of(&owner.line))
        return planner(LIMBS, 0, None).line(owner)
    begin(&job)
    try:
        return count_light(&job, &owner.line, LIMBS, 0)
    finally:
        release(&job)


def count(clue, line, *, mod=None, workers=1, timeout=None):
    """The exact number of placements, or its remainder modulo `mod`, from 1 to 2**64.

    >>> count([3, 2, 1], "?###????????")
    10
    >>> count([1] * 25, 100, mod=1000)
    328
    """
    if mod is None:
        return count_any(clue, line, LIMBS, 0, workers, timeout)
    return count_any(clue, line, MODULAR, read_modulus(mod), workers, timeout)


def count_in_word(clue, line, workers):
    """`count`, or 2**64 in place of any count that would be a waste of time to go on with."""
    return count_any(clue, line, WORDS, 0, workers, None)


def log_count(clue, line, *, workers=1, timeout=None):
    """The natural logarithm of the number of placements; -inf when nothing fits.

    >>> round(log_count([1] * 1000, 4000), 3)
    1905.778
    """
    return count_any(clue, line, SCALED, 0, workers, timeout)
