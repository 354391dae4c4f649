"""Column clues that are stacked as on paper, and so read downward. They are named, but not read."""

from collections.abc import Iterator
from itertools import accumulate

from fastnono._base.errors import FormatError
from fastnono._base.limits import MAX_SIDE
from fastnono._formats.clue_text import unpadded
from fastnono._formats.plain_lines import Run, Sheet, filled
from fastnono._formats.readings import Reading
from fastnono._model.puzzle import Puzzle

MANNER = "with the column clues stacked as on paper"
REFUSAL = (
    "the layout is not known: the column clues seem to be stacked as on paper; "
    "write each on a line of its own"
)


def stacked_readings(sheet: Sheet, *, is_contested: bool) -> Iterator[Reading]:
    """Yields the sound readings in which one block of lines is such a stack.

    If the file also reads in an ordinary way, only a stack that is padded with 0 counts.
    """
    if sheet.picture_width():
        return
    for rows, stack, size in _candidates(sheet):
        table = [line.values or () for line in stack]
        width = len(table[0]) if table else 0
        if not (1 < width <= MAX_SIDE and 1 < len(rows) <= MAX_SIDE):
            continue
        if any(len(numbers) != width for numbers in table):
            continue
        if size and not {width, len(rows)} <= set(size):
            continue
        is_padded = len(table) > 1 and not all(map(all, table))
        is_ended_by_zero = not any(numbers[-1] for numbers in table)
        if is_contested and (is_ended_by_zero or not is_padded):
            continue
        try:
            puzzle = Puzzle(
                rows=[unpadded(line.values or (), None) for line in rows],
                columns=[unpadded(column, None) for column in zip(*table, strict=True)],
            )
        except FormatError:
            continue
        reading = Reading([puzzle], "plain", manner=MANNER, is_rival=True, refusal=REFUSAL)
        if not reading.flaw:
            yield reading


def ragged_stacks(sheet: Sheet) -> Iterator[FormatError]:
    """Names a stack that is padded with spaces, whose lines grow longer down to the grid."""
    for rows, stack, size in _candidates(sheet):
        counts = [len(line.values or ()) for line in stack]
        if len(counts) < 2 or counts != sorted(counts) or counts[0] == counts[-1]:
            continue
        needs = [sum(line.values or ()) + len(line.values or ()) - 1 for line in (stack[-1], *rows)]
        is_no_clue = needs[0] > len(rows)
        fits = len(rows) > 1 and max(needs[1:]) <= counts[-1]
        if is_no_clue and fits and (not size or {counts[-1], len(rows)} <= set(size)):
            yield FormatError(REFUSAL, line=stack[0].line)


def _candidates(sheet: Sheet) -> Iterator[tuple[Run, Run, tuple[int, ...]]]:
    """Yields the rows, the lines that may be a stack, and any size above them."""
    if sheet.has_labels():
        yield filled(sheet.runs.get("rows", ())), filled(sheet.runs.get("columns", ())), ()
        return
    lines = filled(sheet.runs[""])
    for used in range(3):  # so many lines may be the size
        size = sheet.size + tuple(n for line in lines[:used] for n in line.values or ())
        body = lines[used:]
        sums = [0, *accumulate(sum(line.values or ()) for line in body)]
        halves = [place for place, cells in enumerate(sums) if 2 * cells == sums[-1]]
        for place in sorted({*halves[:2], *halves[-2:]}):
            yield body[place:], body[:place], size
            yield body[:place], body[place:], size
