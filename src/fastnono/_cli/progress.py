"""Progress bars, for a terminal on standard error."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fastnono._base.context import PROGRESS

TYPE_CHECKING = False  # importing typing would slow the start
if TYPE_CHECKING:
    from typing import Any

QUIET_SECONDS = 1  # a shorter run shows no bar


@contextmanager
def ticking_bar(tick: Callable[[Any], object], **style: Any) -> Iterator[Any]:
    """Shows a bar whose clock runs while the work holds the main thread.

    `tick` brings the bar up to date.
    """
    from threading import Event, Thread

    from tqdm import tqdm

    def keep_time() -> None:
        while not finished.wait(0.25):
            tick(bar)
            bar.update(0)

    finished = Event()
    with tqdm(delay=QUIET_SECONDS, leave=False, miniters=0, **style) as bar:
        ticker = Thread(target=keep_time, daemon=True)
        ticker.start()
        try:
            yield bar
        finally:
            finished.set()
            ticker.join()


@contextmanager
def cleared(bar: Any) -> Iterator[None]:
    """Keeps the bar, if there is one, off the screen while something else is printed."""
    if bar is None:
        yield
        return
    with bar.get_lock():
        if bar.format_dict["elapsed"] >= bar.delay:
            bar.clear(nolock=True)
        yield


class CountingProgress:
    """The share that is done of a series of counts. Each has a weight, for the time it takes."""

    LAYOUT = "counting {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"

    def __init__(self) -> None:
        self.bar: Any = None
        # The weight of the finished counts, that of the one under way, and its counters. They
        # change together, since the bar's thread reads them.
        self.state: tuple[float, float, list[Any]] = (0, 0, [])

    @contextmanager
    def shown(self, total_weight: float) -> Iterator[None]:
        """Shows a bar with the time left."""
        from fastnono._base.effort import progress_of

        def tick(bar: Any) -> None:
            finished, weight, counters = self.state
            bar.n = min(1, (finished + weight * progress_of(counters)) / total_weight)

        with ticking_bar(tick, total=1, bar_format=self.LAYOUT, smoothing=0) as self.bar:
            yield

    @contextmanager
    def following(self, weight: float) -> Iterator[None]:
        """Follows the count that is made in the block, if there is a bar to show it."""
        if self.bar is None:  # a count that nobody watches takes a quicker way
            yield
            return
        finished, last_weight, _ = self.state
        counters: list[Any] = []
        self.state = finished + last_weight, weight, counters
        token = PROGRESS.set(counters)
        try:
            yield
        finally:
            PROGRESS.reset(token)
