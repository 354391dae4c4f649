# Counting a line, as far as the kernel does it alone.

from cpython.number cimport PyIndex_Check
from libc.stdint cimport int64_t, uint64_t

from fastnono._base.thresholds cimport CELLS_PER_ITEM, LONG_BLANK, QUICK_STEPS
from fastnono._kernel.count.arithmetic cimport EXACT, MODULAR, SCALED, log_of
from fastnono._kernel.count.binomials cimport factor_binomial
from fastnono._kernel.count.limbs cimport multiply_by_word
from fastnono._kernel.count.plan cimport count_blank, count_line, count_pieces, is_light
from fastnono._kernel.count.product cimport Product, begin_product, times_word
from fastnono._kernel.job cimport Job, release, spend
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.line cimport Line, is_blank, slack_of


cdef enum:
    WORDS_PER_FACTOR = 32

LOGARITHM = object()  # in the place of a modulus


cdef uint64_t read_modulus(mod) except? 0:
    """2**64 comes back as 0."""
    mod = read_amount(mod, "mod")
    if not 1 <= mod <= 2**64:
        raise InvalidInput(f"mod must be from 1 to 2**64, not {show(mod)}")
    return mod & 0xffffffffffffffff


cdef inline int read_arithmetic(Product* product, mod) except -1:
    """Begins a product. `mod` is a modulus, None for an exact count, or LOGARITHM."""
    if mod is None:
        begin_product(product, EXACT, 0)
    elif type(mod) is object and mod is LOGARITHM:
        begin_product(product, SCALED, 0)
    else:
        begin_product(product, MODULAR, read_modulus(mod))
    return 0


cdef object value_of(Job* job, const Product* product):
    finish(job)
    if product.arithmetic == SCALED:
        return log_of(product.scaled)
    return int_of_words(product.limbs + 1, product.limbs[0]) if product.limbs else product.word


cdef object count_blank_line(Job* job, Product* product, int blocks, int64_t slack):
    if product.arithmetic == EXACT and slack >= 0:
        return blocks, slack
    with nogil:
        count_blank(job, product, blocks, slack)
    return value_of(job, product)


cdef object count_owned(Job* job, Product* product, OwnedLine owner):
    if not owner.has_placement:
        times_word(product, 0)
    elif owner.has_masks:
        total = count_masks(job, product, &owner.line)
        return owner if total is None else total
    elif product.arithmetic == EXACT:
        return owner
    else:
        with nogil:
            count_pieces(job, product, &owner.whole, &level.kernels)
    return value_of(job, product)


cdef object count_masks(Job* job, Product* product, const Line* line):
    """None for an exact count that is too heavy for the kernel."""
    if <size_t>line.blocks * line.length < QUICK_STEPS and is_light(job, line):
        count_line(job, product, line, &level.kernels)
    elif is_light(job, line) or product.arithmetic != EXACT:
        with nogil:
            count_line(job, product, line, &level.kernels)
    else:
        if not is_blank(line):
            return None
        return count_blank_line(job, product, line.blocks, slack_of(line))
    return value_of(job, product)


cdef bint suits_masks(clue, given, int64_t length) except -1:
    """Of a `SparseLine`."""
    items = len(as_list_or_tuple(clue)) + len(given.known) + 8
    return length <= min(MAX_LENGTH, CELLS_PER_ITEM * items)


cdef object count_or_defer(clue, given, mod, effort):
    """The answer. In place of an exact one that needs GMP, it gives the `OwnedLine`, or a blank
    line's blocks and slack. `given` may be an `OwnedLine` itself, and `effort` None."""
    cdef Job job
    cdef Line line
    cdef Cells cells
    cdef Product product
    cdef int64_t length = -1 if type(given) is str else listed_length(given)
    cdef bint as_sparse = length > LONG_BLANK
    read_arithmetic(&product, mod)
    begin_with(&job, effort)
    try:
        if type(given) is OwnedLine:
            return count_owned(&job, &product, given)
        if as_sparse and is_number(given):
            read_clue(&job, &line, clue)
            length -= true_offsets(&line, clue, NULL)
            return count_blank_line(&job, &product, line.blocks, length)
        as_sparse = as_sparse and not suits_masks(clue, given, length)
        if not as_sparse:
            read_line(&job, &line, &cells, clue, given)
            total = count_masks(&job, &product, &line)
            if total is not None:
                return total
            owner = adopt_line(&job, &line, &cells)
            return owner if owner.has_placement else 0
        return count_owned(&job, &product, OwnedLine(clue, given, effort and effort.deadline, True))
    finally:
        release(&job)


def binomial_factors(int blocks, int64_t slack, deadline):
    """Numbers of about 2,000 bits, whose product is the count of that blank line."""
    cdef Job job
    cdef uint64_t* words = NULL
    cdef uint64_t limbs[WORDS_PER_FACTOR + 3]
    cdef int64_t count, first, i
    cdef list factors = []
    begin_until(&job, deadline)
    try:
        with nogil:
            count = factor_binomial(&job, blocks, slack, &words)
        for first in range(0, count, 32):
            limbs[0] = limbs[1] = 1
            for i in range(first, min(first + WORDS_PER_FACTOR, count)):
                multiply_by_word(limbs, words[i])
            factors.append(int_of_words(limbs + 1, limbs[0]))
            raise_for(&job, spend(&job, 1000))
        raise_for(&job, job.stopped)
        return factors
    finally:
        release(&job)
