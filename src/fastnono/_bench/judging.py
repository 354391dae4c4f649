"""Whether an answer is right. It uses none of fastnono's solvers, so that it favours nobody.

A picture is checked against the clues. Any other claim needs a majority of at least two solvers,
unless a plain method of the judge's own can settle it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import comb
from typing import Any, NamedTuple

from fastnono import UNKNOWN, Puzzle
from fastnono._bench.answers import Claim, as_picture, pairs, solves
from fastnono._bench.tasks import ARRAYS, INTEGERS, VERDICTS, WANTED, Case
from fastnono._model.flaws import flaw_in

OWN, OWN_PROGRAM = "fastnono", "fastnono (program)"
LARGEST_REFEREED = 400  # cells
ANY_VALUE, ONLY_EMPTY = -1, 1  # as sets of a cell's values, with bit v for the value v


class Judgement(NamedTuple):
    outcomes: dict[str, str]  # by solver
    verdict: str | None = None  # on a puzzle, as far as the answers tell


def judge(case: Case, answers: Mapping[str, Sequence[Any]]) -> Judgement:
    """Judges each solver's answers to the items of a case."""
    if case.task in WANTED:
        return _judge_puzzle(case, {name: own[0] for name, own in answers.items()})
    if case.task in (INTEGERS, ARRAYS):
        right = tuple(_count_and_sum_of_masks(*item) for item in case.items)
    else:
        right = _majority(answers)
    if right is None:
        outcome = "disputed" if len(set(answers.values())) > 1 else "unchecked"
        return Judgement(dict.fromkeys(answers, outcome))
    return Judgement({name: "right" if own == right else "wrong" for name, own in answers.items()})


def is_sound(puzzle: Puzzle, claim: Claim) -> bool:
    """Tells whether a claim's pictures are solutions, and differ from each other."""
    differ = len(set(claim.pictures)) == len(claim.pictures)
    return differ and all(solves(puzzle, picture) for picture in claim.pictures)


def _judge_puzzle(case: Case, claims: Mapping[str, Claim]) -> Judgement:
    [puzzle], wanted = case.items, WANTED[case.task]
    sound = {name: claim for name, claim in claims.items() if is_sound(puzzle, claim)}
    pictures = {picture for claim in sound.values() for picture in claim.pictures}
    if puzzle.goal is not None and solves(puzzle, as_picture(puzzle.goal)):
        pictures.add(as_picture(puzzle.goal))
    shown = min(len(pictures), wanted)
    standing = {name: claim.solutions for name, claim in sound.items() if claim.solutions >= shown}

    # Votes can confirm that there are no further solutions, but never that there are more.
    if shown == wanted or case.is_unique or _majority(standing) == shown:
        right: int | None = shown
    else:
        right = _solutions_by_line_logic(puzzle)

    outcomes = dict.fromkeys(claims, "wrong")
    if right is not None:
        outcomes |= {name: "right" for name, claimed in standing.items() if claimed == right}
        return Judgement(outcomes, VERDICTS[case.task][right])
    has_witness = any(len(sound[name].pictures) == standing[name] == shown for name in standing)
    for name, claimed in standing.items():
        outcomes[name] = "unchecked" if claimed == shown and has_witness else "unproven"
    return Judgement(outcomes, VERDICTS[case.task][shown] if has_witness else None)


def _majority(answers: Mapping[str, Any]) -> Any:
    """Returns the answer that at least two solvers give, and more than give any other, or None.

    fastnono has one vote, in however many forms it takes part.
    """
    voters = {(OWN if name == OWN_PROGRAM else name, own) for name, own in answers.items()}
    ranked = Counter(own for _, own in voters).most_common(2)
    if not ranked:
        return None
    leader, votes = ranked[0]
    votes_to_beat = ranked[1][1] if len(ranked) > 1 else 1
    return leader if votes > votes_to_beat else None


def _count_and_sum_of_masks(clue: Sequence[int], length: int) -> tuple[int, int]:
    """Returns the number of placements in an unknown line, and their masks' sum modulo 2^64."""
    slack, offset, total = length - sum(clue) - len(clue) + 1, 0, 0
    for before, size in enumerate(clue):
        after = len(clue) - 1 - before
        for shift in range(slack + 1):
            ways = comb(shift + before, before) * comb(slack - shift + after, after)
            total += ways * ((2**size - 1) << (offset + shift))
        offset += size + 1
    return comb(slack + len(clue), len(clue)), total % 2**64


def _solutions_by_line_logic(puzzle: Puzzle) -> int | None:
    """Returns the number of solutions, 0 or 1, where plain line logic settles a small puzzle."""
    if flaw_in(puzzle.rows, puzzle.columns):
        return 0
    if puzzle.width * puzzle.height > LARGEST_REFEREED:
        return None
    rows = puzzle.givens or [[UNKNOWN] * puzzle.width] * puzzle.height
    grid = [tuple(ANY_VALUE if cell == UNKNOWN else 1 << cell for cell in row) for row in rows]
    before = None
    while grid != before:
        before = grid
        for clues in (puzzle.rows, puzzle.columns):  # each pass leaves the grid transposed
            lines = [_values(tuple(pairs(c)), line) for c, line in zip(clues, grid, strict=True)]
            if None in lines:
                return 0
            grid = list(zip(*filter(None, lines), strict=True))
    return 1 if all(cell.bit_count() == 1 for row in grid for cell in row) else None


@cache
def _values(clue: tuple[tuple[int, int], ...], cells: tuple[int, ...]) -> tuple[int, ...] | None:
    """Returns each cell's set of values over all the placements, or None if there are none."""
    if not cells:
        return None if clue else ()
    # A placement begins with an empty cell or with the first block. Each has the blocks left.
    beginnings: list[tuple[tuple[int, ...], Any]] = [((ONLY_EMPTY,), clue)]
    if clue:
        (size, color), rest = clue[0], clue[1:]
        block = (1 << color,) * size
        needs_gap = bool(rest) and rest[0][1] == color
        beginnings.append(((*block, ONLY_EMPTY) if needs_gap else block, rest))
    ways = [
        head + tail
        for head, rest in beginnings
        if len(head) <= len(cells) and all(map(int.__and__, head, cells))
        if (tail := _values(rest, cells[len(head) :])) is not None
    ]
    return tuple(map(int.__or__, ways[0], ways[-1])) if ways else None
