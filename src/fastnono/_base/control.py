"""Stopping work that is under way: by a deadline, or from another thread."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from time import perf_counter
from typing import Any, TypeVar

from fastnono._base.context import CANCELLED
from fastnono._base.errors import InvalidInput, SolveTimeout, show

Item = TypeVar("Item")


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
        self._end = perf_counter() + float(min(timeout, 1e18))

    def seconds_left(self) -> float:
        return self._end - perf_counter()

    def timeout(self) -> float:
        """Returns what is left, as the `timeout` of a further call."""
        return max(0, self.seconds_left())

    def enforce(self) -> None:
        if self.seconds_left() < 0:
            raise SolveTimeout("the time ran out before there was an answer")
        if self.cancelled and self.cancelled[0]:
            raise InterruptedError("the work was cancelled")

    def each(self, items: Iterable[Item], between: int = 4096) -> Iterator[Item]:
        """Yields the items, with a look at the clock between every so many."""
        rest = iter(items)
        while some := list(islice(rest, between)):
            yield from some
            if len(some) == between:
                self.enforce()
