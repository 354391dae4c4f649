"""Whether an answer is right. It uses none of fastnono's solvers, so that it favours nobody.

A picture is checked against the clues. Any other claim needs a majority of at least two solvers.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from fastnono import Puzzle
from fastnono._model.flaws import flaw_in

Picture = list[list[int]]
WANTED = {"solve": 1, "check": 2}  # solutions, in each task on a puzzle
INVALID = "invalid"
LARGEST_REFEREED = 400  # cells


class Finding(NamedTuple):
    """A number of solutions, up to the number wanted."""

    claimed: int
    shown: int = 0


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
    """What all right answers share. A puzzle's answer is its pictures, or a bare `Finding`."""
    if kind == "line":
        return tuple(map(_as_text, answers))
    if kind not in WANTED:
        return tuple(map(int, answers))
    if isinstance(answers[0], Finding):
        return answers[0]
    pictures = [[list(map(int, row)) for row in picture] for picture in answers[0]]
    if any(cell < 0 for picture in pictures for row in picture for cell in row):
        raise NotImplementedError("it left cells unknown")
    is_valid = all(solves(items[0], picture) for picture in pictures)
    if not is_valid or len(set(map(str, pictures))) < len(pictures):
        return INVALID
    return Finding(*[min(len(pictures), WANTED[kind])] * 2)


def _as_text(line: Any) -> str:
    if isinstance(line, str):
        return line
    return "".join("?" if cell is None else ".#?"[int(cell)] for cell in line)


def judge(kind: str, items: list[Any], answers: Mapping[str, Any]) -> dict[str, str]:
    """ "right", "wrong" or "unchecked" for each solver's essence."""
    if kind not in WANTED:
        return _outcomes(answers, _majority(answers))
    puzzle, goal = items[0], items[0].goal
    findings = {name: own for name, own in answers.items() if own != INVALID}
    shown = int(goal is not None and solves(puzzle, list(map(list, goal))))
    shown = max([shown, *(own.shown for own in findings.values())])
    claims = {name: own.claimed for name, own in findings.items() if own.claimed >= shown}
    right = shown if shown == WANTED[kind] else _majority(claims)
    if right is None and claims:
        right = _solutions_by_line_logic(puzzle)
    return dict.fromkeys(answers, "wrong") | _outcomes(claims, right)


def _outcomes(answers: Mapping[str, Any], right: Any) -> dict[str, str]:
    if right is None:
        return dict.fromkeys(answers, "unchecked")
    return {name: "right" if own == right else "wrong" for name, own in answers.items()}


def _majority(answers: Mapping[str, Any]) -> Any:
    """fastnono has one vote, in however many forms it takes part."""
    voters = {(name.removesuffix(" (program)"), own) for name, own in answers.items()}
    ranked = [*Counter(own for _, own in voters).most_common(2), (None, 1), (None, 1)]
    return ranked[0][0] if ranked[0][1] > ranked[1][1] else None


def _solutions_by_line_logic(puzzle: Puzzle) -> int | None:
    """0 or 1 where plain line logic settles a small puzzle."""
    if flaw_in(puzzle.rows, puzzle.columns):
        return 0
    if puzzle.width * puzzle.height > LARGEST_REFEREED:
        return None
    rows = puzzle.givens or [[-1] * puzzle.width] * puzzle.height
    grid, before = [tuple(-1 if cell < 0 else 1 << cell for cell in row) for row in rows], None
    while grid != before:
        before = grid
        for clues in (puzzle.rows, puzzle.columns):
            lines = [_values(tuple(pairs(c)), line) for c, line in zip(clues, grid, strict=True)]
            if None in lines:
                return 0
            grid = list(zip(*filter(None, lines), strict=True))
    return 1 if all(cell.bit_count() == 1 for row in grid for cell in row) else None


@cache
def _values(clue: tuple[tuple[int, int], ...], cells: tuple[int, ...]) -> tuple[int, ...] | None:
    """Each cell's set of values, as a bit mask, over all placements."""
    if not cells:
        return None if clue else ()
    starts: list[tuple[tuple[int, ...], Any]] = [((1,), clue)]
    if clue:
        (size, color), rest = clue[0], clue[1:]
        starts.append(((1 << color,) * size + (1,) * (bool(rest) and rest[0][1] == color), rest))
    ways = [
        head + tail
        for head, rest in starts
        if len(head) <= len(cells) and all(map(int.__and__, head, cells))
        if (tail := _values(rest, cells[len(head) :])) is not None
    ]
    return tuple(map(int.__or__, ways[0], ways[-1])) if ways else None
