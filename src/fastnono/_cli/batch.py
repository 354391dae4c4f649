"""What solve, check and grade share: many puzzles, on threads, under a progress bar."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from time import perf_counter
from typing import Any, TextIO, TypeVar

from fastnono import NonogramError
from fastnono._base.checks import check_workers
from fastnono._base.markup import for_terminal
from fastnono._cli.arguments import positive
from fastnono._cli.console import expanded
from fastnono._cli.inputs import Entry, Failure, add_reading, arriving_entries, entries, is_folder
from fastnono._cli.output import Exit, as_json, complain, describe, say, status_for
from fastnono._cli.progress import cleared, ticking_bar

Result = TypeVar("Result")
Attempt = tuple[Entry, Any] | Failure  # a puzzle and the result of the work on it, or an error

STATUS = {
    "solved": Exit.DONE,
    "unique": Exit.DONE,
    "impossible": Exit.IMPOSSIBLE,
    "multiple": Exit.UNDETERMINED,
    "stuck": Exit.UNDETERMINED,
    "timeout": Exit.OUT_OF_TIME,
}


def add_files(parser: argparse.ArgumentParser, nargs: str = "+") -> None:
    parser.add_argument(
        "files", nargs=nargs, metavar="FILE", help="a puzzle file, a folder of them, or -"
    )
    add_reading(parser)
    parser.add_argument(
        "--jobs",
        type=positive,
        default=1,
        metavar="N",
        help="share out the puzzles among N threads; solve and check put them all on a lone one",
    )


class Batch:
    def __init__(self, arguments: argparse.Namespace, stream: TextIO) -> None:
        self.arguments, self.stream = arguments, stream
        self.jobs = check_workers(arguments.jobs)
        self.bar: Any = None
        self.total = 0
        # A process answers each puzzle before it reads the next, since its caller may be waiting.
        self.is_process = arguments.files == ["-"] and arguments.source_format == "jsonl"

    def run(
        self, work: Callable[[Entry], Result], show: Callable[[Entry, Result], int]
    ) -> set[int]:
        """Works on the threads, shows the results in order, and returns their statuses."""

        def attempt(item: Entry | Failure) -> Attempt:
            if isinstance(item, Failure):
                return item
            began = perf_counter()
            try:
                result = work(item)
            except (NonogramError, MemoryError) as error:
                return item.failure(error)
            return item._replace(seconds=perf_counter() - began), result

        statuses = {Exit.DONE}
        with self._progress(), closing(self._each(attempt)) as attempts:
            for done in attempts:
                with self._printing():
                    statuses.add(self.fail(done) if isinstance(done, Failure) else show(*done))
        return statuses

    def fail(self, failure: Failure) -> int:
        """Reports a failure, and returns the status for it."""
        file, error, about, line = failure
        if self.arguments.json and self.is_process:
            self.print(as_json(line=line, error=describe(error)))
            return status_for(error)
        if self.arguments.json:
            self.print(as_json(file=file, error=describe(error)))
        return complain(error, about)

    def say(self, entry: Entry, message: str) -> None:
        """Comments on a result. A process does not, since a pipe that nobody reads fills up."""
        if not (self.arguments.json and self.is_process):
            say(f"{entry.name}: {message}")

    def print(self, text: str, end: str = "\n") -> None:
        print(text, end=end, file=self.stream, flush=self.is_process)

    def print_json(self, entry: Entry, **fields: object) -> None:
        place = {"file": entry.file, "number": entry.number}
        if entry.line is not None:
            place["line"] = entry.line
        self.print(as_json(**place, **fields, seconds=entry.seconds))

    def is_alone(self, entry: Entry) -> bool:
        """Tells whether this is the only puzzle that the command was given."""
        if entry.total != 1:
            return False
        names = [file for name in self.arguments.files[:2] for file in expanded(name)]
        return len(names) <= 1 and not any(map(is_folder, names))

    def workers_for(self, entry: Entry) -> int:
        """Returns how many threads search one puzzle: all of them, unless they share out many."""
        if self.jobs > 1 and (self.is_process or self.is_alone(entry)):
            return self.jobs
        return 1

    def heading(self, entry: Entry) -> str:
        return for_terminal(entry.name)

    def entries(self) -> Iterator[Entry | Failure]:
        if self.is_process:
            return arriving_entries(self.arguments)
        return entries(self.arguments.files, self.arguments)

    def _each(
        self, attempt: Callable[[Entry | Failure], Attempt]
    ) -> Generator[Attempt, None, None]:
        if self.jobs == 1 or self.is_process:
            yield from map(attempt, self._counted())
            return
        from fastnono._base.workers import in_order

        yield from in_order(attempt, self._counted(), self.jobs)

    def _counted(self) -> Iterator[Entry | Failure]:
        for item in self.entries():
            if isinstance(item, Entry) and item.number == 1:
                self.total += item.total
            yield item

    @contextmanager
    def _printing(self) -> Iterator[None]:
        """Keeps the bar out of the way of one result, and counts it."""
        if self.bar is None:
            yield
            return
        with cleared(self.bar):
            yield
            self.stream.flush()
        self.bar.total = max(self.total, self.bar.n + 1)
        self.bar.update()

    @contextmanager
    def _progress(self) -> Iterator[None]:
        if self.is_process or not sys.stderr.isatty():
            yield
            return
        with ticking_bar(lambda bar: setattr(bar, "total", self.total), unit="puzzle") as self.bar:
            yield
