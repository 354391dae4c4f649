# The kernel answers most counts. It leaves a heavy exact one to _lines/.

from cpython.contextvars cimport get_value

from fastnono._base.context import CANCELLED, PROGRESS
from fastnono._native.core import LOGARITHM

from fastnono._native.core cimport count_or_defer


cdef inline object effort_for(workers, timeout):
    """Returns None where nothing is asked, and nobody watches or may cancel the work."""
    if type(workers) is int and workers == 1 and timeout is None:
        if get_value(PROGRESS) is None and get_value(CANCELLED) is None:
            return None
    from fastnono._base.effort import Effort
    return Effort.of(workers, timeout)


cdef inline object count_wholly(clue, line, mod, effort, executor, executor_cores):
    """Goes down to the kernel once, and then carries out the plans that it has handed back."""
    cdef list deferred = []
    total = count_or_defer(clue, line, mod, effort, deferred)
    if not deferred:
        return total
    from fastnono._lines.exact import count_planned  # which would slow every first count
    return total * count_planned(deferred, effort, executor, executor_cores)


cdef object exact_count_of(owned_line):
    """Counts the placements of an `OwnedLine` exactly, on this thread and with no timeout."""
    return count_wholly(None, owned_line, None, None, None, 0)


def count(clue, line, *, mod=None, workers=1, timeout=None, executor=None):
    """The exact number of ways to place a clue in a line.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    line : int, str, sequence, array or SparseLine
        The cells, such as `"?#."`, or a length for a line that is all unknown.
    mod : int, optional
        From 1 to 2**64. Gives the remainder of the count, which is far quicker on a long line.
    workers : int
        The most threads to use. The answer does not depend on it.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.
    executor : concurrent.futures.Executor, optional
        Other processes or machines to do the work. `workers` then says how many cores they have.

    Returns
    -------
    int
        0 if the clue does not fit.

    Raises
    ------
    LimitExceeded
        If an exact count would pass the limit on work, which `executor` lifts, or if the answer
        itself would pass the memory limit. Neither holds for `mod`.

    Notes
    -----
    A blank line takes one binomial. With scattered known cells, a remainder takes time in
    proportion to blocks times spare cells, and an exact count that times its digits.

    Examples
    --------
    >>> count([3, 2, 1], "?###????????")
    10
    >>> count([1] * 25, 100, mod=1000)
    328
    """
    if executor is not None:
        from fastnono._base.workers import check_executor
        check_executor(executor)
    return count_wholly(clue, line, mod, effort_for(workers, timeout), executor, workers)


def log_count(clue, line, *, workers=1, timeout=None):
    """The natural logarithm of the number of placements.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    line : int, str, sequence, array or SparseLine
        The cells, such as `"?#."`, or a length for a line that is all unknown.
    workers : int
        The most threads to use. The answer does not depend on it.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    float
        Within a relative 1e-9; minus infinity if the clue does not fit.

    Notes
    -----
    It costs about as much as `count` with `mod`.

    Examples
    --------
    >>> round(log_count([1] * 1000, 4000), 3)
    1905.778
    """
    return count_or_defer(clue, line, LOGARITHM, effort_for(workers, timeout), None)
