# Each cell's share of the placements.
#
# Uses values/containers.pxi, values/numbers.pxi, values/jobs.pxi, values/levels.pxi,
# lines/owned.pxi.

from fastnono._base.errors import InvalidInput, show

from fastnono._kernel.job cimport IMPOSSIBLE, Job, release
from fastnono._kernel.limits cimport MAX_COLOR
from fastnono._kernel.listing.flow cimport ANY_COLOR
from fastnono._kernel.listing.marginals cimport find_block_marginals, find_marginals


cdef int read_choice(value, str name, int stop) except -1:
    value = read_integer(value, name)
    if not 0 <= value < stop:
        if stop == 0:
            raise InvalidInput(f"{name} cannot be given for an empty clue, not {show(value)}")
        raise InvalidInput(f"{name} must be from 0 to {stop - 1}, not {show(value)}")
    return value


def probabilities(clue, line, *, color=None, block=None, timeout=None):
    """Each cell's share of the placements that fill it.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    line : int, str, sequence, array or SparseLine
        The cells, such as `"?#."`, or a length for a line that is all unknown.
    color : int, optional
        Gives the share in which the cell has this value instead; 0 is empty.
    block : int, optional
        Gives the share in which this block, from 0, covers the cell instead.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    ndarray of float64
        Each within a relative 1e-9, however small.

    Raises
    ------
    Contradiction
        If the clue does not fit the line.

    Notes
    -----
    With many known cells it costs a few times as much as `log_count`. With few or none, the time
    grows as the length to the power 1.5.

    Examples
    --------
    >>> probabilities([2], 5).tolist()
    [0.25, 0.5, 0.5, 0.5, 0.25]
    """
    import numpy
    cdef Job job
    deadline = None
    if timeout is not None:
        from fastnono._base.control import Deadline
        deadline = Deadline(timeout)
    if color is not None and block is not None:
        raise InvalidInput("give color or block, not both: a block has its own colour")
    cdef int value = ANY_COLOR if color is None else read_choice(color, "color", MAX_COLOR + 1)
    read_length(max(0, listed_length(line)))
    cdef OwnedLine owner = OwnedLine(clue, line, deadline)
    cdef int j = -1 if block is None else read_choice(block, "block", owner.blocks)
    begin_until(&job, deadline)
    if not owner.has_placement:
        raise_for(&job, IMPOSSIBLE)
    shares = numpy.zeros(owner.length)
    cdef double* first = <double*>data_of(shares)
    with nogil:
        if j < 0:
            find_marginals(
                &job, &owner.whole, value, &level.kernels, level.flow_across_clear, first
            )
        else:
            find_block_marginals(&job, &owner.whole, j, &level.kernels, first)
    try:
        raise_for(&job, job.stopped)
        return shares
    finally:
        release(&job)
