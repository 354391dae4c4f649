# The clues of a whole puzzle: checking them, and holding a picture against them.
#
# Uses values/jobs.pxi, values/clues.pxi.

from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport int8_t

from fastnono._base.errors import InvalidInput

from fastnono._kernel.grid.verify cimport is_solution
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.line cimport Block, Line


cdef inline bint is_tuple_of_ints(clue) except -1:
    if type(clue) is not tuple:
        return False
    for size in <tuple>clue:
        if type(size) is not int:
            return False
    return True


def tidy_clues(clues, str side):
    """Returns a puzzle's rows or columns as tuples, and whether any of them has colour.

    A clue with colour becomes pairs, and any other plain lengths.
    """
    cdef Job job
    cdef Line line
    cdef list tidy = []
    cdef bint colored = False
    begin(&job)
    try:
        for clue in clues:
            read_clue(&job, &line, clue)
            colored |= line.values > 2
            if not (is_tuple_of_ints(clue) and line.blocks == len(<tuple>clue)):
                clue = clue_as_tuple(&line, clue, line.values > 2)
            tidy.append(clue)
            release(&job)
    except (InvalidInput, TypeError) as error:
        error.args = (f"{side} {len(tidy)}: {error}",)
        raise
    finally:
        release(&job)
    return tuple(tidy), colored


def fits_clues(bytes packed not None, int width, bytes givens, bytes cells not None, deadline):
    """Whether a picture solves a puzzle of its size, whose clues come from `pack_clues`."""
    cdef Job job
    begin_until(&job, deadline)
    cdef bint solves = is_solution(
        &job, <const Block*>PyBytes_AS_STRING(packed), width, len(cells) // width,
        NULL if givens is None else <int8_t*>PyBytes_AS_STRING(givens),
        <const int8_t*>PyBytes_AS_STRING(cells),
    )
    raise_for(&job, job.stopped)
    return solves
