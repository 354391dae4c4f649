# Counting a whole line, as far as the kernel does it alone.
#
# Uses values/numbers.pxi, values/jobs.pxi, values/levels.pxi, values/clues.pxi, values/cells.pxi,
# lines/owned.pxi, lines/counting.pxi, lines/pieces.pxi, lines/plans.pxi.

from libc.stdint cimport int64_t

from fastnono._base.thresholds cimport QUICK_STEPS
from fastnono._kernel.count.arithmetic cimport EXACT
from fastnono._kernel.count.plan cimport (
    count_blank, count_line, count_pieces, is_light, is_worth_masks, needs_exact_plan
)
from fastnono._kernel.count.product cimport Product, times_word
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.line cimport Line, is_blank, slack_of


cdef int count_blank_line(
    Job* job, Product* product, int blocks, int64_t slack, list deferred
) except -1:
    if product.arithmetic == EXACT and slack >= 0:
        deferred.append(plan_blank(blocks, slack))
        return 0
    with nogil:
        count_blank(job, product, blocks, slack)
    return 0


cdef int count_by_pieces(Job* job, Product* product, OwnedLine owner, list deferred) except -1:
    cdef OwnedPiece whole = whole_of(owner)
    if whole is None:
        times_word(product, 0)
    elif product.arithmetic == EXACT:
        deferred.extend(plans_of(whole))
    else:
        with nogil:
            count_pieces(job, product, &whole.piece, &level.kernels)
    return 0


cdef inline int count_with_masks(Job* job, Product* product, const Line* line) except -1:
    if <int64_t>line.blocks * line.length < QUICK_STEPS and is_light(job, line):
        count_line(job, product, line, &level.kernels)
        return 0
    with nogil:
        count_line(job, product, line, &level.kernels)
    return 0


cdef int count_owned(Job* job, Product* product, OwnedLine owner, list deferred) except -1:
    if owner.has_masks and not needs_exact_plan(job, &owner.line, product.arithmetic):
        return count_with_masks(job, product, &owner.line)
    return count_by_pieces(job, product, owner, deferred)


cdef inline int count_given(
    Job* job, Product* product, clue, given, effort, list deferred
) except -1:
    """Reads the line in the form that suits it, and counts it."""
    cdef Line line
    cdef Cells cells
    cdef int64_t length = -1 if type(given) is str else listed_length(given)
    if not is_worth_masks(length, 0):
        if is_number(given):
            read_clue(job, &line, clue)
            length -= true_offsets(&line, clue, NULL)
            return count_blank_line(job, product, line.blocks, length, deferred)
        if not is_worth_masks(length, len(as_list_or_tuple(clue)) + len(given.known)):
            deadline = None if effort is None else effort.deadline
            return count_by_pieces(job, product, OwnedLine(clue, given, deadline, True), deferred)
    read_line(job, &line, &cells, clue, given)
    if not needs_exact_plan(job, &line, product.arithmetic):
        return count_with_masks(job, product, &line)
    if is_blank(&line):
        return count_blank_line(job, product, line.blocks, slack_of(&line), deferred)
    return count_by_pieces(job, product, adopt_line(job, &line, &cells), deferred)


cdef object count_or_defer(clue, given, mod, effort, list deferred):
    """Returns the count, but for the factors whose `PiecePlan` it adds to `deferred`.

    Only an exact count defers any, and so needs a list. `given` may be an `OwnedLine`, and `effort`
    may be None.
    """
    cdef Job job
    cdef Product product
    read_arithmetic(&product, mod)
    begin_with(&job, effort)
    try:
        if type(given) is OwnedLine:
            count_owned(&job, &product, given, deferred)
        else:
            count_given(&job, &product, clue, given, effort, deferred)
        if deferred:
            job.share = 0  # all of the progress is theirs to report
        return value_of(&job, &product)
    finally:
        release(&job)
