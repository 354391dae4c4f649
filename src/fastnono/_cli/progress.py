"""Progress bars, for a terminal on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

from tqdm import tqdm

from fastnono._base.context import PROGRESS
from fastnono._base.effort import progress_of

QUIET_SECONDS = 1  # a shorter run shows no bar


@contextmanager
def ticking_bar(tick: Callable[[Any], object], **style: Any) -> Iterator[Any]:
    """A bar whose clock runs while the work holds the main thread. `tick` brings it up to date."""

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
def counting_bar() -> Iterator[None]:
    def tick(bar: Any) -> None:
        bar.n = min(1, progress_of(counters))

    counters: list[Any] = []
    token = PROGRESS.set(counters)
    layout = "counting {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    try:
        with ticking_bar(tick, total=1, bar_format=layout, smoothing=0):
            yield
    finally:
        PROGRESS.reset(token)
