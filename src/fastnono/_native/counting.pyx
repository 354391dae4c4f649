"""Counting the placements of one line, by whichever method suits it."""

import math

from cpython.number cimport PyIndex_Check

from fastnono._base.errors import InvalidInput, show

from fastnono._kernel.bits cimport count_bits, words_for
from fastnono._kernel.count.arithmetic cimport MODULAR, SCALED, WORDS, Arithmetic, Scaled, log_of
from fastnono._kernel.count.tally cimport Tally, count_from_both_ends, count_placements, entry_of
from fastnono._kernel.job cimport IMPOSSIBLE, Job, Status, release
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.line cimport UNKNOWN, is_blank, mask_of, slack_of, unknown_cells
from fastnono._kernel.listing.ranks cimport fill_shares
from fastnono._native.cells cimport Cells, data_of, read_integer, read_line, spell_mask
from fastnono._native.clues cimport is_sequence
from fastnono._native.jobs cimport begin, raise_for


cdef enum:
    QUICK_STEPS = 4096          # less work than this is not worth letting go of the GIL
    SLOW_STEPS = 1000000        # more is worth asking whether binomials would be quicker
    SMALL_BINOMIAL = 256        # up to so many blocks, math.comb beats importing gmpy2


cdef uint64_t read_modulus(mod) except? 0:
    """2**64 comes back as 0."""
    mod = read_integer(mod, "mod")
    if not 1 <= mod <= 2**64:
        raise InvalidInput(f"mod must be from 1 to 2**64, not {show(mod)}")
    return mod & 0xffffffffffffffff


cdef object count_blank(int blocks, int slack, Arithmetic arithmetic):
    if arithmetic != SCALED and blocks <= SMALL_BINOMIAL:
        return math.comb(blocks + slack, blocks)
    from fastnono._counting.binomials import binomial, log_binomial
    return (log_binomial if arithmetic == SCALED else binomial)(blocks + slack, blocks)


cdef object count_in_limbs(const Line* line):
    cdef Job job
    cdef Status status
    cdef uint64_t* total
    begin(&job)
    try:
        with nogil:
            status = count_from_both_ends(&job, line, &total)
        if status == IMPOSSIBLE:
            return 0
        raise_for(&job, status, "use mod= or log_count, or ")
        return spell_mask(total + 1, total[0])
    finally:
        release(&job)


cdef object count_densely(const Line* line, Arithmetic arithmetic, uint64_t modulus):
    cdef Job job
    cdef Tally tally
    cdef Status status
    cdef const uint64_t* total
    begin(&job)
    try:
        if <size_t>line.blocks * line.length < QUICK_STEPS:
            status = count_placements(&job, &tally, line, arithmetic, modulus)
        else:
            with nogil:
                status = count_placements(&job, &tally, line, arithmetic, modulus)
        if status == IMPOSSIBLE:
            return -math.inf if arithmetic == SCALED else 0
        raise_for(&job, status)
        total = entry_of(&tally, slack_of(line))
        if not tally.overflowed:
            return log_of((<const Scaled*>total)[0]) if arithmetic == SCALED else <object>total[0]
    finally:
        release(&job)
    return count_in_limbs(line)


cdef object count_by(const Line* line, Arithmetic arithmetic, mod):
    """The count, or with SCALED its logarithm."""
    cdef uint64_t modulus = 0 if mod is None else read_modulus(mod)
    if slack_of(line) >= 0 and is_blank(line):
        total = count_blank(line.blocks, slack_of(line), arithmetic)
        return total if mod is None else total % int(mod)
    return count_densely(line, arithmetic, modulus)


cdef object count_line(const Line* line, mod):
    return count_by(line, WORDS if mod is None else MODULAR, mod)


cdef bint suits_binomials(const Line* line, bint exact) except -1:
    cdef int w, known = line.length, filled = line.length
    if <long long>line.blocks * slack_of(line) < SLOW_STEPS:
        return False
    for w in range(words_for(line.length)):
        known -= count_bits(unknown_cells(line, w))
        filled -= count_bits(mask_of(line, 0)[w])
    from fastnono._counting.sparse import is_cheaper_than_dense
    return known and is_cheaper_than_dense(
        line.blocks, line.length, slack_of(line), known, filled, exact
    )


cdef object count_any(clue, given, Arithmetic arithmetic, mod):
    cdef Job job
    cdef Line line
    cdef Cells cells
    if type(given) is not str and not is_sequence(given):
        if not PyIndex_Check(given) or read_integer(given, "a line's length") > MAX_LENGTH:
            return count_sparse(clue, given, arithmetic, mod)
    begin(&job)
    try:
        read_line(&job, &line, &cells, clue, given)
        if not suits_binomials(&line, arithmetic == WORDS):
            return count_by(&line, arithmetic, mod)
        known = {i: cells.value[i] for i in range(cells.length) if cells.value[i] != UNKNOWN}
    finally:
        release(&job)
    from fastnono._counting.sparse import SparseLine
    return count_sparse(clue, SparseLine(cells.length, known), arithmetic, mod)


cdef object count_sparse(clue, given, Arithmetic arithmetic, mod):
    from fastnono._counting.sparse import SparseLine, Stretches
    if mod is not None:
        read_modulus(mod)
    if PyIndex_Check(given):
        given = SparseLine(given, {})
    if not isinstance(given, SparseLine):
        raise TypeError(
            f"a line is a length, a string, a sequence of cells or a SparseLine, not {show(given)}"
        )
    stretches = Stretches(clue, given)
    if given.length <= MAX_LENGTH and not stretches.are_cheaper(arithmetic == WORDS):
        return count_spelled_out(clue, given, arithmetic, mod)
    return stretches.log_count() if arithmetic == SCALED else stretches.count(mod)


cdef object count_spelled_out(clue, sparse, Arithmetic arithmetic, mod):
    cdef Job job
    cdef Line line
    cdef Cells cells
    import numpy
    array = numpy.full(sparse.length, UNKNOWN, "int8")
    array[list(sparse.known)] = list(sparse.known.values())
    begin(&job)
    try:
        read_line(&job, &line, &cells, clue, array)
        return count_by(&line, arithmetic, mod)
    finally:
        release(&job)


def count(clue, line, *, mod=None):
    """The exact number of placements, or its remainder modulo `mod`, from 1 to 2**64.

    >>> count([3, 2, 1], "?###????????")
    10
    >>> count([1] * 25, 100, mod=1000)
    328
    """
    return count_any(clue, line, WORDS if mod is None else MODULAR, mod)


def log_count(clue, line):
    """The natural logarithm of the number of placements; -inf when nothing fits.

    >>> round(log_count([1] * 1000, 4000), 3)
    1905.778
    """
    return count_any(clue, line, SCALED, None)


def probabilities(clue, line):
    """Each cell's share of the placements that fill it, as a float64 array.

    >>> probabilities([2], 5).tolist()
    [0.25, 0.5, 0.5, 0.5, 0.25]
    """
    cdef Job job
    cdef Line read
    cdef Cells cells
    cdef Status status
    cdef double* first
    import numpy
    begin(&job)
    try:
        read_line(&job, &read, &cells, clue, line)
        shares = numpy.zeros(read.length + 1)
        first = <double*>data_of(shares)
        with nogil:
            status = fill_shares(&job, &read, first)
        raise_for(&job, status)
        return shares[:-1]
    finally:
        release(&job)
