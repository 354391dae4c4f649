"""Answers in one form, whichever solver gave them, so that they can be compared."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from fastnono import UNKNOWN, Grid, Puzzle
from fastnono._bench.tasks import MODULUS, WANTED, GaveUp

Picture = tuple[tuple[int, ...], ...]


class Claim(NamedTuple):
    """How many solutions a solver says there are, up to the number wanted, and those it shows."""

    solutions: int
    pictures: tuple[Picture, ...] = ()


def answer_of(task: str, returned: Any) -> Any:
    """Converts what a solver's function returned for one item."""
    if task == "solve":
        return claim_of([] if returned is None else [returned], WANTED[task])
    if task == "check":
        return claim_of(returned, WANTED[task])
    if task == "line":
        return _as_text(returned)
    if task == "count":
        return int(returned)
    if task == "remainder":
        return int(returned) % MODULUS
    return returned


def claim_of(found: Iterable[Any], wanted: int) -> Claim:
    """Returns the claim that there are just as many solutions as were found."""
    pictures = tuple(map(as_picture, found))
    if any(UNKNOWN in row for picture in pictures for row in picture):
        raise GaveUp("it left cells unknown")
    return Claim(min(len(pictures), wanted), pictures)


def as_picture(rows: Any) -> Picture:
    return tuple(map(tuple, Grid(rows)))


def _as_text(line: Any) -> str:
    if isinstance(line, str):
        return line
    return "".join("?" if cell is None else ".#?"[int(cell)] for cell in line)


def pairs(clue: Sequence[Any]) -> list[tuple[int, int]]:
    """Returns a clue's blocks, each as its length and its colour."""
    return [(block, 1) if isinstance(block, int) else block for block in clue]


def solves(puzzle: Puzzle, picture: Picture) -> bool:
    """Tells whether a picture fits the clues and the givens, by the rules alone."""
    if list(map(len, picture)) != [puzzle.width] * puzzle.height:
        return False
    lines = [*picture, *zip(*picture, strict=True)]
    runs = [[(len(list(run)), color) for color, run in groupby(line) if color] for line in lines]
    keeps_givens = all(
        given in (UNKNOWN, cell)
        for givens, row in zip(puzzle.givens or (), picture, strict=False)
        for given, cell in zip(givens, row, strict=True)
    )
    return keeps_givens and runs == list(map(pairs, puzzle.rows + puzzle.columns))
