"""The workloads, and how an answer to each is judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import fastnono
from bench import workloads
from fastnono import Puzzle

Picture = list[list[int]]


@dataclass(frozen=True)
class Job:
    name: str
    kind: (
        str  # the method of a peer that does it: enumerate, count, line, propagate, solve or check
    )
    items: Sequence[Any]


def standard_jobs(*, quick: bool) -> list[Job]:
    many = 1 if quick else 20
    dense = workloads.random_puzzles(2 * many, 45, 0.7)
    return [
        Job("enumeration", "enumerate", [(workloads.MANY_PLACEMENTS[0], 30 if quick else 44)]),
        Job("short counts", "count", workloads.random_lines(100 * many, 100, 0.1)),
        Job("long counts", "count", workloads.random_lines(2, 1000 if quick else 10_000, 0.1)),
        Job("line solving", "line", workloads.random_lines(500 * many, 25, 0.25)),
        Job("propagation", "propagate", [p for p in dense if fastnono.propagate(p).is_complete]),
        Job(
            "30x30 uniqueness",
            "check",
            workloads.random_puzzles(2 * many, 12 if quick else 30, 0.5),
        ),
        Job("tournament", "solve", workloads.tournament_set(2 * many, 1)[: 1 if quick else None]),
        Job("three colours", "check", workloads.random_puzzles(many, 12 if quick else 30, 0.5, 3)),
    ]


def folder_job(folder: Path) -> Job:
    puzzles: list[Puzzle] = []
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        try:
            puzzles += fastnono.load_all(path)
        except fastnono.FormatError as error:
            print(f"skipping {error}")
    return Job(folder.name, "check", puzzles)


def pairs(clue: Sequence[Any]) -> list[tuple[int, int]]:
    return [(block, 1) if isinstance(block, int) else block for block in clue]


def solves(puzzle: Puzzle, picture: Picture) -> bool:
    """By the rules alone, so that fastnono does not judge itself."""
    lines = [*picture, *zip(*picture, strict=True)]
    runs = [[(len(list(run)), color) for color, run in groupby(line) if color] for line in lines]
    givens = zip(puzzle.givens or (), picture, strict=False)
    kept = all(given in (-1, cell) for rows in givens for given, cell in zip(*rows, strict=True))
    return kept and runs == list(map(pairs, puzzle.rows + puzzle.columns))


def essence(kind: str, item: Any, answer: Any) -> Any:
    """What all right answers share. For puzzles that is how many solutions, each one checked."""
    if kind not in ("propagate", "solve", "check"):
        return answer
    pictures = [[list(map(int, row)) for row in picture] for picture in answer]
    valid = all(solves(item, picture) for picture in pictures)
    return len(pictures) if valid and len(set(map(str, pictures))) == len(pictures) else None
