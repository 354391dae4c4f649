"""Tournament questions: "$N", the column clues and the row clues of each square puzzle."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from fastnono._base.errors import FormatError
from fastnono._formats.clue_text import format_clues, read_clue, total
from fastnono._formats.counted import is_numbers
from fastnono._formats.source import (
    Line,
    Source,
    WrongSyntax,
    at_line,
    without_comments,
)
from fastnono._formats.titles import split_title
from fastnono._model.flaws import flaw_in
from fastnono._model.grid import Grid
from fastnono._model.puzzle import Puzzle


def read(source: Source) -> Iterator[Puzzle]:
    lines = without_comments(source.lines)
    starts = [i for i, (_, text) in enumerate(lines) if text[:1] == "$"]
    if not starts:
        _, body = split_title(lines, lambda text: not text or is_numbers(text))
        yield _guessed(source, body) if source.is_guessed else _puzzle(body, {})
    elif stray := [number for number, text in lines[: starts[0]] if is_numbers(text)]:
        raise FormatError("expected '$' and a number before the clues", line=stray[0])
    else:
        split_title(lines, lambda text: text.startswith("$"))  # which checks what is above
    for start, stop in pairwise([*starts, len(lines)]):
        number, text = lines[start]
        with at_line(number):
            puzzle = _puzzle(lines[start + 1 : stop], {"number": text[1:].strip()})
        yield puzzle


def _guessed(source: Source, lines: Sequence[Line]) -> Puzzle:
    """Reads a question with no heading, which has no size, nor a blank line between its halves."""
    try:
        puzzle = _puzzle(lines, {})
    except FormatError as error:
        raise WrongSyntax(error.reason, line=error.line) from None
    clues: Any = puzzle.columns + puzzle.rows
    filled = [i for i, clue in enumerate(clues) if clue] or [0]
    gaps = [i for i in range(filled[0], filled[-1]) if not lines[i][1]]
    is_parted = len(gaps) == 1 and total(clues[: gaps[0]]) == total(clues[gaps[0] :])
    if is_parted or flaw_in(puzzle.rows, puzzle.columns):
        raise WrongSyntax("expected '$' and a number before the clues")
    source.assume_layout("a tournament question: the columns, then the rows")
    return puzzle


def _puzzle(lines: Sequence[Line], metadata: dict[str, str]) -> Puzzle:
    clues = list(map(read_clue, lines))
    side = _side_of(clues)
    return Puzzle(rows=clues[side : 2 * side], columns=clues[:side], metadata=metadata)


def _side_of(clues: Sequence[Any]) -> int:
    """Finds the side at which the columns fill as many cells as the rows."""
    totals = [0, *accumulate(map(sum, clues))]
    half, odd = divmod(len(clues), 2)
    if not odd and 2 * totals[half] == totals[-1]:
        return half
    balanced = [count for count, cells in enumerate(totals) if 2 * cells == totals[-1]]
    # Blank lines at the end may be stray, rather than empty clues.
    sides = [side for side in balanced if side <= half and totals[2 * side] == totals[-1]]
    if len(sides) > 1:
        raise FormatError("ambiguous: the blank lines at the end may or may not be empty clues")
    if not sides and (odd or balanced):
        raise FormatError(
            f"a tournament puzzle must be square, but these {len(clues)} clues do not make as "
            "many columns as rows; note that a blank line is an empty clue"
        )
    return sides[0] if sides else half


def write(puzzles: Sequence[Puzzle]) -> str:
    parts = []
    for number, puzzle in enumerate(puzzles, 1):
        clues = puzzle.columns + puzzle.rows
        if puzzle.width != puzzle.height:
            raise FormatError(
                f"a tournament puzzle must be square, not {puzzle.width}x{puzzle.height}"
            )
        if _side_of(clues) != puzzle.width:
            raise FormatError("with totals that differ, these clues would read as another size")
        parts += [f"${number}\n", format_clues(clues, "\t", empty="")]
    return "".join(parts)


def format_answer(number: object, solution: Grid | None) -> str:
    """Writes one puzzle's part of an answer file, which without a solution is its heading."""
    return f"${number}\n" + format_clues(solution or (), "\t")
