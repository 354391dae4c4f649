"""Whether an answer is right, by the rules alone, so that fastnono does not judge itself."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from fastnono import Puzzle

Picture = list[list[int]]
SEARCHES = ("solve", "check")
INVALID = "invalid"


class Unfinished(Exception):
    """A solver gave up, or left cells unknown. That is no wrong answer."""


def pairs(clue: Sequence[Any]) -> list[tuple[int, int]]:
    return [(block, 1) if isinstance(block, int) else block for block in clue]


def solves(puzzle: Puzzle, picture: Picture) -> bool:
    if list(map(len, picture)) != [puzzle.width] * puzzle.height:
        return False
    lines = [*picture, *zip(*picture, strict=True)]
    runs = [[(len(list(run)), color) for color, run in groupby(line) if color] for line in lines]
    givens = zip(puzzle.givens or (), picture, strict=False)
    kept = all(given in (-1, cell) for rows in givens for given, cell in zip(*rows, strict=True))
    return kept and runs == list(map(pairs, puzzle.rows + puzzle.columns))


def essence(kind: str, items: list[Any], answers: list[Any]) -> Any:
    """What all right answers share. For a puzzle that is how many solutions, each one checked."""
    if kind not in SEARCHES:
        return tuple(answer if kind == "line" else int(answer) for answer in answers)
    pictures = [[list(map(int, row)) for row in picture] for picture in answers[0]]
    if any(cell < 0 for picture in pictures for row in picture for cell in row):
        raise Unfinished("it left cells unknown")
    valid = all(solves(items[0], picture) for picture in pictures)
    return len(pictures) if valid and len(set(map(str, pictures))) == len(pictures) else INVALID


def right_answer(kind: str, items: list[Any], essences: list[Any]) -> Any:
    """Of a puzzle, the most solutions that anyone has shown. Otherwise that of most solvers."""
    if kind not in SEARCHES:
        return next(iter(Counter(essences).most_common(1)), [None])[0]
    goal = items[0].goal
    shown = int(goal is not None and solves(items[0], list(map(list, goal))))
    return max([shown, *(found for found in essences if found != INVALID)])
