# The kernel answers most counts. It leaves a heavy exact one to _counting/.

from cpython.contextvars cimport get_value

from fastnono._base.context import CANCELLED, PROGRESS
from fastnono._native.core import LOGARITHM

from fastnono._native.core cimport count_or_defer


cdef inline object effort_for(workers, timeout):
    """None where nothing is asked, and nobody watches or may cancel the work."""
    if type(workers) is int and workers == 1 and timeout is None:
        if get_value(PROGRESS) is None and get_value(CANCELLED) is None:
            return None
    from fastnono._base.effort import Effort
    return Effort.of(workers, timeout)


def count(clue, line, *, mod=None, workers=1, timeout=None, executor=None):
    """The exact number of placements, or its remainder modulo `mod`, from 1 to 2**64.

    >>> count([3, 2, 1], "?###????????")
    10
    >>> count([1] * 25, 100, mod=1000)
    328
    """
    if executor is not None:
        from fastnono._base.workers import check_executor
        check_executor(executor)
    effort = effort_for(workers, timeout)
    total = count_or_defer(clue, line, mod, effort)
    if type(total) is int:
        return total
    from fastnono._counting.exact import count_exactly
    return count_exactly(total, effort, executor)


def log_count(clue, line, *, workers=1, timeout=None):
    """The natural logarithm of the number of placements; -inf when nothing fits.

    >>> round(log_count([1] * 1000, 4000), 3)
    1905.778
    """
    return count_or_defer(clue, line, LOGARITHM, effort_for(workers, timeout))
