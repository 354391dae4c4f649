"""Stopping work that is under way: by a deadline, or from another thread."""

import math
from contextvars import ContextVar
from time import monotonic
from typing import Any

from fastnono._base.errors import InvalidInput, SolveTimeout, show

# One byte, which kernels read without the GIL. `in_order` sets it to cancel its threads.
CANCELLED: ContextVar[bytearray | None] = ContextVar("cancelled", default=None)


class Deadline:
    """The end of a `timeout` that several steps share. Make it on the thread that does the work."""

    def __init__(self, timeout: Any) -> None:
        self.cancelled = CANCELLED.get()
        self._end = math.inf
        if timeout is None:
            return
        if isinstance(timeout, bool) or not hasattr(timeout, "__float__"):
            raise TypeError(f"timeout must be a number of seconds or None, not {show(timeout)}")
        if not timeout >= 0:
            raise InvalidInput(f"timeout must be 0 seconds or more, not {show(timeout)}")
        self._end = monotonic() + float(min(timeout, 1e18))

    def seconds_left(self) -> float:
        return self._end - monotonic()

    def timeout(self) -> float:
        """What is left, as the `timeout` of a further call."""
        return max(0, self.seconds_left())

    def enforce(self) -> None:
        if self.seconds_left() < 0:
            raise SolveTimeout("the time ran out before there was an answer")
        if self.cancelled and self.cancelled[0]:
            raise InterruptedError("the work was cancelled")
