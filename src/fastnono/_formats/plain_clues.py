"""Clues typed one a line, with whatever size, labels, dividers, brackets and padding.

plain_lines.py sorts the lines. This finds the ways to divide them into rows and columns, and
readings.py chooses among those.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from fastnono._base.errors import Contradiction, FormatError
from fastnono._formats.clue_text import unpadded
from fastnono._formats.plain_lines import Numbers, Sheet, sheets_in
from fastnono._formats.readings import Reading, choose
from fastnono._formats.source import Source, WrongSyntax
from fastnono._model.puzzle import Puzzle
from fastnono._solving.single import propagate

Run = Sequence[Numbers]
MOST_SPLITS = 8  # that are tried in a file with no size; two sound ones are already ambiguous
LARGEST_TRIED = 10_000  # cells of a puzzle that is tried upside down
ROWS_FIRST = "the rows, then the columns"
CLUES_OR_CELLS = "ambiguous: these may be clues (--from plain) or cells (--from picture)"
NO_READING = (
    "the layout is not known: the lines match no size at the top, and blank lines among them may "
    "or may not be empty clues; give the size, and write 0 for an empty clue"
)


class Division(NamedTuple):
    rows: Run
    columns: Run
    layout: str = ""  # as in a Reading
    format: str = ""


def read(source: Source) -> Iterator[Puzzle]:
    for sheet in sheets_in(source.lines):
        if source.is_guessed and sheet.picture_width() == 1 and not _marks(sheet.runs[""]):
            raise FormatError(CLUES_OR_CELLS)
        reading = choose(_offers(sheet))
        if reading.layout:
            _check_way_up(reading.puzzles[0])
            source.assume_layout(reading.layout)
        yield from reading.puzzles


def _offers(sheet: Sheet) -> list[Reading | FormatError]:
    run = sheet.runs[""]
    if len(sheet.runs) > 1:
        return _readings(sheet, _labelled(sheet))
    if len(sheet.counts) == 2:
        return _readings(sheet, _by_counts(run, sheet.counts["rows"], sheet.counts["columns"]))
    if sheet.size:
        return _readings(sheet, _by_size(run, sheet.size))
    sized = _readings(sheet, _by_size(run, ()))
    if sheet.picture_width() > 1 and any("0" in line.text for line in run):
        return [*sized[:-1], WrongSyntax("these are the cells of a picture, not clues")]
    # Without a divider, numbers at the top that soundly count the lines below are a size.
    is_undivided = len(_marks(run)) in (0, max(4, len(_filled(run)) - 1))  # or double-spaced
    if is_undivided and any(isinstance(one, Reading) and not one.flaw() for one in sized):
        return sized
    return [*sized[:-1], *_readings(sheet, _unsized(sheet))]


def _readings(sheet: Sheet, divisions: Iterator[Division]) -> list[Reading | FormatError]:
    offers: list[Reading | FormatError] = []
    metadata = {"title": sheet.title} if sheet.title else {}
    for division in divisions:
        for skipped in _prefixes(division):
            try:
                rows, columns = _clues(division.rows, skipped), _clues(division.columns, skipped)
            except FormatError as error:
                offers.append(error)
                continue
            puzzle = Puzzle(rows=rows, columns=columns, metadata=metadata)
            offers.append(Reading([puzzle], division.format, division.layout))
    return [*offers, FormatError(NO_READING)]


def _prefixes(division: Division) -> list[int]:
    """How many numbers may come before each clue: none, or its number of blocks."""
    lines = [line.values for run in (division.rows, division.columns) for line in run]
    is_counted = all(not values or values[0] == len(values) - 1 for values in lines)
    return [0, 1] if is_counted else [0]


def _clues(run: Run, skipped: int) -> list[tuple[int, ...]]:
    return [unpadded((line.values or ())[skipped:], line.line) for line in run]


def _check_way_up(puzzle: Puzzle) -> None:
    """Some files count their rows from the bottom, which the totals cannot show."""
    if puzzle.width * puzzle.height > LARGEST_TRIED or _line_logic(puzzle) != "impossible":
        return
    if _line_logic(Puzzle(rows=puzzle.rows[::-1], columns=puzzle.columns)) == "solved":
        raise FormatError(
            "the layout is not known: it has no solution as it stands, but solves with its rows "
            "reversed; list them from the top"
        )


def _line_logic(puzzle: Puzzle) -> str:
    try:
        return "solved" if propagate(puzzle).is_complete else "open"
    except Contradiction:
        return "impossible"


def _filled(run: Run) -> list[Numbers]:
    return [line for line in run if line.values is not None]


def _exactly(run: Run, count: int) -> Iterator[Run]:
    """The ways to find so many clues in a run. Blank lines count only if there are too few."""
    if len(filled := _filled(run)) == count:
        yield filled
        return
    for start in (0, 1):  # the first blank line may be a spacer
        clues, rest = run[start : start + count], [*run[:start], *run[start + count :]]
        if len(clues) == count and not _filled(rest):
            yield clues
            return


def _has_lone_blank(run: Run) -> bool:
    """Unlike blank lines after every clue, or after every fifth."""
    filled = [i for i, line in enumerate(run) if line.values is not None]
    gaps = [n for n in range(1, len(filled)) if filled[n] > filled[n - 1] + 1]
    return bool(gaps) and gaps not in [list(range(n, len(filled), n)) for n in (1, 5)]


def _labelled(sheet: Sheet) -> Iterator[Division]:
    if missing := {"rows", "columns"} - set(sheet.runs):
        raise FormatError(f"expected a label for the {missing.pop()} too")
    rows, columns = sheet.runs["rows"], sheet.runs["columns"]
    size = sheet.size or [n for line in _filled(sheet.runs[""]) for n in line.values or ()]
    if len(size) > 2:
        raise FormatError("the layout is not known: there are clues before the first label")
    height, width = len(_filled(rows)), len(_filled(columns))
    stated = sheet.counts.get("rows", height), sheet.counts.get("columns", width)
    shapes = sorted({(size[0], size[-1]), (size[-1], size[0])}) if size else [stated]
    divisions = [
        Division(*sides)
        for down, across in shapes
        for sides in product(_exactly(rows, down), _exactly(columns, across))
        if down and across
    ]
    if not divisions:
        raise FormatError(f"the size does not match the {height} rows and {width} columns")
    if not size and len(sheet.counts) < 2 and (_has_lone_blank(rows) or _has_lone_blank(columns)):
        raise FormatError(
            "ambiguous: with no size given, a blank line among the clues may be an empty clue or "
            "nothing; give the size, or write 0"
        )
    return iter(divisions)


def _by_counts(run: Run, height: int, width: int) -> Iterator[Division]:
    """The file says which side is which, but not whether the rows come first."""
    ways = [Division(*parts, ROWS_FIRST) for parts in _parts(run, height, width)]
    ways += [Division(*parts[::-1]) for parts in _parts(run, width, height)]
    return _at_a_divider(ways)


def _by_size(run: Run, stated: tuple[int, ...]) -> Iterator[Division]:
    """The file gives two numbers, or one for both, but not which is the width."""
    ways = []
    for used, size in [(0, stated)] if stated else _headers(run):
        a, b = size[0], size[-1]
        orders = [
            ("the width and the height", "nin", b, a),
            ("the height and the width", "cwd", a, b),
        ]
        if used and len(run[used - 1].values or ()) == 1:  # on a line each, as in .cwd
            orders.reverse()
        for words, format, height, width in orders[:1] if a == b else orders:
            layout = f"{'the size' if a == b else words}, {ROWS_FIRST}"
            ways += [
                Division(*parts, layout, format) for parts in _parts(run[used:], height, width)
            ]
    return _at_a_divider(ways)


def _headers(run: Run) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The lines that a size may take up, and the size. A 1 before it counts the puzzles."""
    numbers: tuple[int, ...] = ()
    for used, line in enumerate(run, 1):
        if line.values is None:
            continue
        numbers += line.values
        if len(numbers) > 3 or 0 in numbers or not line.text[:1].isdecimal():
            return
        if len(numbers) < 3 or (numbers[0] == 1 and len(line.values) == 2):
            yield used, numbers[-2:]


def _parts(run: Run, first: int, second: int) -> Iterator[tuple[Run, Run]]:
    """The run as so many clues and then so many, with or without a blank line between them."""
    runs = [run]
    if run[first:] and run[first].values is None:
        runs.insert(0, [*run[:first], *run[first + 1 :]])
    for lines in (lines for own in runs for lines in _exactly(own, first + second)):
        if all(line.divider != "&" for i, line in enumerate(lines) if i != first):
            yield lines[:first], lines[first:]


def _at_a_divider(ways: list[Division]) -> Iterator[Division]:
    """Those that account for a divider or a gap by parting there, if any does."""

    def is_marked(way: Division) -> bool:
        before, after = sorted((way.rows, way.columns), key=lambda run: run[0].line)
        return bool(after[0].divider) or after[0].line > before[-1].line + 1

    return iter(list(filter(is_marked, ways)) or ways)


def _marks(run: Run) -> list[int]:
    """Which of the clues come after a divider or a blank line."""
    blanks = {line.line for line in run if line.values is None}
    lines = enumerate(_filled(run))
    return [i for i, line in lines if i and (line.divider or line.line - 1 in blanks)]


def _unsized(sheet: Sheet) -> Iterator[Division]:
    """The rows end where half of all the cells are used up, at a divider if there is any."""
    run = sheet.runs[""]
    lines = _filled(run)
    if not any(any(line.values or ()) for line in lines):
        return
    if sheet.blanks_may_be_clues():
        yield from _around_hash(sheet)
        return
    marked = _marks(run)
    splits = [i for i in marked if lines[i].divider == "&"] or marked or range(1, len(lines))
    sums = [[0, *accumulate(sum((line.values or ())[n:]) for line in lines)] for n in (0, 1)]
    even = [i for i in splits if any(2 * own[i] == own[-1] for own in sums)]
    nearest = sorted(splits, key=lambda i: abs(2 * sums[0][i] - sums[0][-1]))[:1]
    for i in even[:MOST_SPLITS] or nearest:
        if not any(map(_has_lone_blank, _cut(run, lines[i].line))):
            yield Division(lines[:i], lines[i:], ROWS_FIRST)


def _around_hash(sheet: Sheet) -> Iterator[Division]:
    """As in .mk files, a blank line is an empty clue, unless all of them may be mere spacing."""
    rows, columns = _cut([*sheet.leading, *sheet.runs[""]], sheet.hashes[0])
    if rows and columns:
        yield Division(rows, columns, ROWS_FIRST)
    is_even = rows and columns and (rows[-1].values is None) == (columns[0].values is None)
    if is_even and not (_has_lone_blank(rows) or _has_lone_blank(columns)):
        yield Division(_filled(rows), _filled(columns), ROWS_FIRST)


def _cut(run: Run, number: int) -> tuple[Run, Run]:
    return [line for line in run if line.line < number], [one for one in run if one.line >= number]
