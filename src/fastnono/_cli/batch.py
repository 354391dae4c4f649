"""What solve and check share: many puzzles, on threads, under a progress bar."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any, TextIO, TypeVar

from fastnono import NonogramError
from fastnono._base.checks import check_workers
from fastnono._base.markup import for_terminal
from fastnono._base.workers import in_order
from fastnono._cli.arguments import positive
from fastnono._cli.console import expanded
from fastnono._cli.inputs import Entry, Failure, add_reading, entries
from fastnono._cli.output import Exit, as_json, complain, describe

Result = TypeVar("Result")

STATUS = {
    "solved": Exit.DONE,
    "unique": Exit.DONE,
    "impossible": Exit.IMPOSSIBLE,
    "multiple": Exit.UNDETERMINED,
    "stuck": Exit.UNDETERMINED,
    "timeout": Exit.OUT_OF_TIME,
}


def add_files(parser: argparse.ArgumentParser, nargs: str = "+") -> None:
    parser.add_argument("files", nargs=nargs, metavar="FILE", help="a file, a folder, or -")
    parser.add_argument("--jobs", type=positive, default=1, metavar="N", help="threads to use")
    add_reading(parser)


class Batch:
    def __init__(self, arguments: argparse.Namespace, stream: TextIO) -> None:
        self.arguments, self.stream = arguments, stream
        self.bar: Any = None
        self.total = 0

    def run(self, work: Callable[[Entry], Result], show: Callable[[Entry, Result], int]) -> int:
        """Works on the threads and shows in order. Returns the highest status."""

        def attempt(item: Entry | Failure) -> tuple[Entry | Failure, Any]:
            if isinstance(item, Failure):
                return item, item.error
            began = perf_counter()
            try:
                result = work(item)
                return item._replace(seconds=perf_counter() - began), result
            except (NonogramError, MemoryError) as error:
                return item, error

        status = Exit.DONE
        results = in_order(attempt, self._counted(), check_workers(self.arguments.jobs))
        with self._progress(), closing(results):
            for item, result in results:
                with self._pause():
                    if isinstance(item, Entry) and not isinstance(result, BaseException):
                        status = max(status, show(item, result))
                    else:
                        status = max(status, self.fail(item, result))
        return status

    def fail(self, item: Entry | Failure, error: BaseException) -> int:
        if self.arguments.json:
            self.print(as_json(file=item.file, error=describe(error)))
        return complain(error, item.name if isinstance(item, Entry) else "")

    def print(self, text: str, end: str = "\n") -> None:
        print(text, end=end, file=self.stream)

    def print_json(self, entry: Entry, **fields: object) -> None:
        self.print(as_json(file=entry.file, number=entry.number, **fields, seconds=entry.seconds))

    def is_alone(self, entry: Entry) -> bool:
        names = [file for name in self.arguments.files[:2] for file in expanded(name)]
        return len(names) <= entry.total == 1 and not any(Path(name).is_dir() for name in names)

    def workers_for(self, entry: Entry) -> int:
        """The threads of --jobs share out the puzzles, or else all search the only one."""
        jobs: int = self.arguments.jobs
        return jobs if jobs > 1 and self.is_alone(entry) else 1

    def heading(self, entry: Entry) -> str:
        return for_terminal(entry.name)

    def entries(self) -> Iterator[Entry | Failure]:
        return entries(self.arguments.files, self.arguments)

    def _counted(self) -> Iterator[Entry | Failure]:
        for item in self.entries():
            if isinstance(item, Entry) and item.number == 1:
                self.total += item.total
            yield item

    @contextmanager
    def _pause(self) -> Iterator[None]:
        """Keeps the bar out of the way of one result, and counts it."""
        if self.bar is None:
            yield
            return
        with self.bar.get_lock():
            if self.bar.format_dict["elapsed"] >= self.bar.delay:
                self.bar.clear(nolock=True)
            yield
            self.stream.flush()
        self.bar.total = max(self.total, self.bar.n + 1)
        self.bar.update()

    @contextmanager
    def _progress(self) -> Iterator[None]:
        if not sys.stderr.isatty():
            yield
            return
        from fastnono._cli.progress import ticking_bar

        with ticking_bar(lambda bar: setattr(bar, "total", self.total), unit="puzzle") as self.bar:
            yield
