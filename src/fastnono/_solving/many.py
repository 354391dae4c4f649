"""Solving and checking a stream of puzzles."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from time import perf_counter
from typing import NamedTuple

from fastnono._base.checks import check_workers
from fastnono._base.control import Deadline
from fastnono._base.workers import check_executor, in_order
from fastnono._model.puzzle import Puzzle, as_puzzle
from fastnono._solving.single import Report, report_on

# A chunk should take long enough to hide the cost of sending it.
THREAD_SECONDS, EXECUTOR_SECONDS = 0.01, 0.1
FIRST_EXECUTOR_CHUNK, LARGEST_CHUNK = 4, 64  # puzzles


def solve_many(
    puzzles: Iterable[Puzzle],
    *,
    timeout: float | None = None,
    workers: int = 1,
    executor: Executor | None = None,
) -> Iterator[Report]:
    """Like `check_many`, but stops at one solution, with the verdict `"solved"`.

    Parameters
    ----------
    puzzles : iterable of Puzzle
        They are read as they are needed.
    timeout : float, optional
        Seconds for each puzzle, after which its verdict is `"timeout"`.
    workers : int
        The most threads to use. The answer does not depend on it.
    executor : concurrent.futures.Executor, optional
        Other processes or machines to do the work. `workers` then says how many cores they have.

    Returns
    -------
    iterator of Report
        In order, as they come.

    Examples
    --------
    >>> [report.verdict for report in solve_many([Puzzle.from_grid(["#.", ".#"])])]
    ['solved']
    """
    return _Run(puzzles, 1, timeout, workers, executor).reports()


def check_many(
    puzzles: Iterable[Puzzle],
    *,
    timeout: float | None = None,
    workers: int = 1,
    executor: Executor | None = None,
) -> Iterator[Report]:
    """`check` for each of many puzzles.

    Parameters
    ----------
    puzzles : iterable of Puzzle
        They are read as they are needed.
    timeout : float, optional
        Seconds for each puzzle, after which its verdict is `"timeout"`.
    workers : int
        The most threads to use. The answer does not depend on it.
    executor : concurrent.futures.Executor, optional
        Other processes or machines to do the work. `workers` then says how many cores they have.

    Returns
    -------
    iterator of Report
        In order, as they come.

    Examples
    --------
    >>> puzzles = [Puzzle.from_grid(["#.", ".#"]), Puzzle.from_grid(["##", ".#"])]
    >>> [report.verdict for report in check_many(puzzles, workers=2)]
    ['multiple', 'unique']
    """
    return _Run(puzzles, 2, timeout, workers, executor).reports()


class _Outcome(NamedTuple):
    reports: list[Report]
    error: Exception | None  # from the puzzle after those
    seconds: float


def _report_on_chunk(wanted: int, timeout: float | None, chunk: list[Puzzle]) -> _Outcome:
    reports, began = [], perf_counter()
    try:
        for puzzle in chunk:
            reports.append(report_on(puzzle, wanted, Deadline(timeout)))
    except Exception as error:
        return _Outcome(reports, error, 0)
    return _Outcome(reports, None, perf_counter() - began)


class _Run:
    """An error, whether of a puzzle or of the stream, is raised after all the reports before it."""

    def __init__(
        self,
        puzzles: Iterable[Puzzle],
        wanted: int,
        timeout: float | None,
        workers: int,
        executor: Executor | None,
    ) -> None:
        Deadline(timeout)
        check_executor(executor)
        self.puzzles, self.workers, self.executor = iter(puzzles), check_workers(workers), executor
        self.work = partial(_report_on_chunk, wanted, timeout)
        if executor:
            self.chunk_seconds, self.chunk_size = EXECUTOR_SECONDS, FIRST_EXECUTOR_CHUNK
        elif workers > 1:
            self.chunk_seconds, self.chunk_size = THREAD_SECONDS, 1
        else:  # nothing is sent, so each report can come as soon as it is made
            self.chunk_seconds, self.chunk_size = 0, 1
        self.stream_error: Exception | None = None

    def chunks(self) -> Iterator[list[Puzzle]]:
        chunk = []
        try:
            for puzzle in self.puzzles:
                chunk.append(as_puzzle(puzzle))
                if len(chunk) >= self.chunk_size:
                    yield chunk
                    chunk = []
        except Exception as error:
            self.stream_error = error
        if chunk:
            yield chunk

    def reports(self) -> Iterator[Report]:
        with closing(in_order(self.work, self.chunks(), self.workers, self.executor)) as outcomes:
            for reports, error, seconds in outcomes:
                yield from reports
                if error:
                    raise error
                fitting = int(self.chunk_seconds * len(reports) / (seconds + 1e-9))
                self.chunk_size = max(1, min(fitting, 2 * self.chunk_size, LARGEST_CHUNK))
        if self.stream_error:
            raise self.stream_error
