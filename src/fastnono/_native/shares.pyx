"""Each cell's share of the placements."""

from fastnono._kernel.job cimport Job, Status, release
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.shares cimport fill_shares
from fastnono._native.cells cimport Cells, data_of, read_line
from fastnono._native.jobs cimport begin_until, raise_for
from fastnono._native.levels cimport lanes


def probabilities(clue, line, *, timeout=None):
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
    deadline = None
    if timeout is not None:
        from fastnono._base.control import Deadline
        deadline = Deadline(timeout)
    begin_until(&job, deadline)
    try:
        read_line(&job, &read, &cells, clue, line)
        shares = numpy.zeros(read.length)
        first = <double*>data_of(shares)
        with nogil:
            status = fill_shares(&job, &read, lanes, first)
        raise_for(&job, status)
        return shares
    finally:
        release(&job)
