"""Clues typed one a line, with whatever size, labels, dividers, brackets and padding.

It forms the readings that use every line, and keeps those in which each clue fits and the totals
agree. Of those, the one that needs the fewest allowances is the puzzle.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from fastnono._base.errors import FormatError
from fastnono._formats.clue_text import unpadded
from fastnono._formats.plain_lines import Numbers, Sheet, sheets_in
from fastnono._formats.source import Source
from fastnono._model.flaws import flaw_in
from fastnono._model.puzzle import Puzzle

Run = Sequence[Numbers]
MOST_SPLITS = 8  # that are tried in a file with no size; two sound ones are already ambiguous
NO_READING = (
    "the layout is not known: the lines match no size at the top, and blank lines among them may "
    "or may not be empty clues; give the size, and write 0 for an empty clue"
)


class Reading(NamedTuple):
    allowances: tuple[int, ...]  # the least is the best
    rows: Run
    columns: Run
    layout: str  # empty where the file itself tells rows from columns


def read(source: Source) -> Iterator[Puzzle]:
    for sheet in sheets_in(source.lines):
        readings = _labelled(sheet) if len(sheet.runs) > 1 else _unlabelled(sheet)
        rows, columns, layout = _choose(sorted(readings, key=lambda one: one.allowances))
        if layout:
            source.assume(layout)
        yield Puzzle(
            rows=rows, columns=columns, metadata={"title": sheet.title} if sheet.title else {}
        )


def _choose(readings: list[Reading]) -> tuple[list[tuple[int, ...]], list[tuple[int, ...]], str]:
    best, doubts = None, []
    for reading in readings:
        if best and reading.allowances > best[0].allowances:
            break
        for skipped in _prefixes(reading):
            try:
                rows, columns = _clues(reading.rows, skipped), _clues(reading.columns, skipped)
            except FormatError as error:
                doubts.append(error)
                continue
            if flaw := flaw_in(rows, columns):
                shape = f"{len(rows)} rows and {len(columns)} columns"
                doubts.append(FormatError(f"the layout is not known: read as {shape}, {flaw}"))
            elif best and (rows, columns) != best[1:]:
                raise FormatError(
                    "ambiguous: the clues can be divided into rows and columns in several ways; "
                    "give the size, and write 0 for an empty clue"
                )
            else:
                best = reading, rows, columns
                break
    if not best:
        raise next(iter(doubts), FormatError(NO_READING))
    return best[1], best[2], best[0].layout


def _prefixes(reading: Reading) -> list[int]:
    """How many numbers may come before each clue: its number of blocks, or none."""
    lines = (line.values for run in (reading.rows, reading.columns) for line in run)
    return [0, 1] if all(not values or values[0] == len(values) - 1 for values in lines) else [0]


def _clues(run: Run, skipped: int) -> list[tuple[int, ...]]:
    return [unpadded((line.values or ())[skipped:], line.line) for line in run]


def _filled(run: Run) -> list[Numbers]:
    return [line for line in run if line.values is not None]


def _with_blanks(run: Run, count: int) -> Iterator[tuple[int, Run]]:
    """The ways to find so many clues in a run, each with its allowance."""
    if len(filled := _filled(run)) == count:
        yield 0, filled
        return
    for spacers in (0, 1):
        own, rest = run[spacers : spacers + count], [*run[:spacers], *run[spacers + count :]]
        if len(own) == count and not _filled(rest):
            yield 1 + spacers, own


def _labelled(sheet: Sheet) -> Iterator[Reading]:
    if missing := {"rows", "columns"} - set(sheet.runs):
        raise FormatError(f"expected a label for the {missing.pop()} too")
    runs = [sheet.runs[name] for name in ("rows", "columns")]
    size = sheet.size or [n for line in _filled(sheet.runs[""]) for n in line.values or ()]
    if len(size) > 2:
        raise FormatError("the layout is not known: there are clues before the first label")
    found = [len(_filled(run)) for run in runs]
    said = [sheet.counts.get(name, n) for name, n in zip(("rows", "columns"), found, strict=True)]
    counts = {(size[0], size[-1]), (size[-1], size[0])} if size else {tuple(said)}
    readings = [
        Reading((a + b,), rows, columns, "")
        for height, width in sorted(counts)
        for (a, rows), (b, columns) in product(*map(_with_blanks, runs, (height, width)))
        if rows and columns
    ]
    if not readings:
        raise FormatError(f"the size does not match the {found[0]} rows and {found[1]} columns")
    if not size and len(sheet.counts) < 2 and any(map(_has_lone_blank, runs)):
        raise FormatError(
            "ambiguous: with no size given, a blank line among the clues may be an empty clue or "
            "nothing; give the size, or write 0"
        )
    yield from readings


def _has_lone_blank(run: Run) -> bool:
    """Unlike blank lines after every clue, or after every fifth."""
    filled = [i for i, line in enumerate(run) if line.values is not None]
    gaps = [n for n in range(1, len(filled)) if filled[n] > filled[n - 1] + 1]
    return bool(gaps) and gaps not in [list(range(n, len(filled), n)) for n in (1, 5)]


def _unlabelled(sheet: Sheet) -> Iterator[Reading]:
    run = sheet.runs[""]
    if len(sheet.counts) == 2:
        height, width = sheet.counts["rows"], sheet.counts["columns"]
        yield from _sized(run, (0, 0), (height, width), "the rows, then the columns")
        for reading in _sized(run, (0, 1), (width, height), ""):
            yield reading._replace(rows=reading.columns, columns=reading.rows)
        return
    for used, size in [(0, sheet.size)] if sheet.size else _headers(run):
        orders = [("the width and the height", size[::-1]), ("the height and the width", size)]
        is_cwd = used and len(run[used - 1].values or ()) == 1
        for rank, (order, counts) in enumerate(orders[::-1] if is_cwd else orders):
            words = "the size" if size[0] == size[-1] else order
            yield from _sized(run[used:], (0, rank), counts, f"{words}, the rows, then the columns")
    if not sheet.size:
        yield from _unsized(run)


def _headers(run: Run) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The lines that a size may take up, and the size. A 1 before it counts the puzzles."""
    numbers: tuple[int, ...] = ()
    for used, line in enumerate(run, 1):
        if line.values is None:
            continue
        numbers += line.values
        if len(numbers) > 3 or 0 in numbers or not numbers:
            return
        if len(numbers) < 3 or (numbers[0] == 1 and len(line.values) == 2):
            yield used, numbers[-2:]


def _sized(
    run: Run, allowances: tuple[int, int], counts: Sequence[int], layout: str
) -> Iterator[Reading]:
    first, total = counts[0], counts[0] + counts[-1]
    divided = [*run[:first], *run[first + 1 :]] if run[first:] and run[first].values is None else ()
    for spent, lines in [*_with_blanks(run, total), *_with_blanks(divided, total)]:
        if any(line.divider == "&" for i, line in enumerate(lines) if i != first):
            continue
        is_marked = lines[first].divider or lines[first].line > lines[first - 1].line + 1
        rank = (allowances[0], spent, not is_marked, allowances[1])
        yield Reading(rank, lines[:first], lines[first:], layout)


def _unsized(run: Run) -> Iterator[Reading]:
    """The rows end where half of all the cells are used up, at a divider if there is any."""
    lines = _filled(run)
    blanks = {line.line for line in run if line.values is None}
    marked = [i for i, line in enumerate(lines) if i and (line.divider or line.line - 1 in blanks)]
    strong = [i for i in marked if lines[i].divider == "&"]
    sums = [[0, *accumulate(sum((line.values or ())[n:]) for line in lines)] for n in (0, 1)]
    splits = strong or marked or range(1, len(lines))
    even = [i for i in splits if any(2 * own[i] == own[-1] for own in sums)]
    nearest = sorted(splits, key=lambda i: abs(2 * sums[0][i] - sums[0][-1]))[:1]
    for i in even[:MOST_SPLITS] or nearest:
        parts = [
            [line for line in run if (line.line < lines[i].line) == own] for own in (True, False)
        ]
        if not any(map(_has_lone_blank, parts)):
            yield Reading((1,), lines[:i], lines[i:], "the rows, then the columns")
