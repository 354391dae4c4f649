"""The ways to divide the lines of one typed puzzle into its rows and its columns."""

from collections.abc import Iterator
from itertools import accumulate, product
from typing import NamedTuple

from fastnono._base.errors import FormatError
from fastnono._formats.plain_lines import Run, Sheet, filled, marks

MOST_SPLITS = 8  # that are tried in a file with no size; two sound ones are already ambiguous
ROWS_FIRST = "the rows, then the columns"


class Division(NamedTuple):
    sides: list[tuple[Run, Run]]  # the rows and the columns of each puzzle
    # The rest are as in a Reading.
    layout: str = ""
    option: str = ""
    manner: str = ""
    is_rival: bool = False
    gives_way_to: str = ""


def by_labels(sheet: Sheet) -> list[Division]:
    """Divides a sheet whose rows and columns are labelled. Only its blank lines are in doubt."""
    if missing := {"rows", "columns"} - set(sheet.runs):
        raise FormatError(f"expected a label for the {missing.pop()} too")
    rows, columns = sheet.runs["rows"], sheet.runs["columns"]
    size = sheet.size or [n for line in filled(sheet.runs[""]) for n in line.values or ()]
    if len(size) > 2:
        raise FormatError("the layout is not known: there are clues before the first label")
    height, width = len(filled(rows)), len(filled(columns))
    stated = sheet.counts.get("rows", height), sheet.counts.get("columns", width)
    shapes = sorted({(size[0], size[-1]), (size[-1], size[0])}) if size else [stated]
    ways = [
        Division([sides])
        for down, across in shapes
        for sides in product(_exactly(rows, down), _exactly(columns, across))
        if down and across
    ]
    if not ways:
        raise FormatError(f"the size does not match the {height} rows and {width} columns")
    if not size and len(sheet.counts) < 2 and (_has_lone_blank(rows) or _has_lone_blank(columns)):
        raise FormatError(
            "ambiguous: with no size given, a blank line among the clues may be an empty clue or "
            "nothing; give the size, or write 0"
        )
    return ways


def by_counts(run: Run, height: int, width: int) -> list[Division]:
    """Divides a file that names its width and height, but not whether the rows come first."""
    ways = [Division([parts], ROWS_FIRST) for parts in _parts(run, height, width)]
    ways += [Division([(rows, columns)]) for columns, rows in _parts(run, width, height)]
    return _at_a_divider(ways)


def by_size(run: Run, stated: tuple[int, ...]) -> list[Division]:
    """Divides a file that gives two numbers, or one for both, but not which is the width.

    Where the size is not stated in words, it is looked for in the first lines of the run.
    """
    ways = []
    for used, size in [(0, stated)] if stated else _headers(run):
        a, b = size[0], size[-1]
        if used and a == b == 1 and _has_divider(run):
            continue  # these are clues of 1, which a divider parts from the others
        orders = [
            ("the width and the height", "nin", b, a),
            ("the height and the width", "cwd", a, b),
        ]
        if used and len(run[used - 1].values or ()) == 1:  # on a line each, as in .cwd
            orders.reverse()
        for words, option, height, width in orders[:1] if a == b else orders:
            layout = f"{'the size' if a == b else words}, {ROWS_FIRST}"
            ways += [Division([two], layout, option) for two in _parts(run[used:], height, width)]
    return _at_a_divider(ways)


def by_totals(sheet: Sheet) -> Iterator[Division]:
    """Ends the rows where half of all the cells are used up, at a divider if there is any."""
    run = sheet.runs[""]
    lines = filled(run)
    if not any(any(line.values or ()) for line in lines):
        return
    if sheet.blanks_may_be_clues():
        yield from _around_hash(sheet)
        return
    marked = marks(run)
    splits = [i for i in marked if lines[i].divider == "&"] or marked or range(1, len(lines))
    # The second sums leave out each line's first number, which may count its blocks.
    sums = [[0, *accumulate(sum((line.values or ())[n:]) for line in lines)] for n in (0, 1)]
    even = [i for i in splits if any(2 * own[i] == own[-1] for own in sums)]
    nearest = sorted(splits, key=lambda i: abs(2 * sums[0][i] - sums[0][-1]))[:1]
    for i in even[:MOST_SPLITS] or nearest:
        if not any(map(_has_lone_blank, _cut(run, lines[i].line))):
            yield Division([(lines[:i], lines[i:])], ROWS_FIRST)


def _has_divider(run: Run) -> bool:
    """Tells whether a divider parts a run of four lines into halves."""
    return len(filled(run)) == 4 and marks(run) == [2]


def _exactly(run: Run, count: int) -> Iterator[Run]:
    """Yields the way to find so many clues in a run. Blank lines count only if it has too few."""
    if len(lines := filled(run)) == count:
        yield lines
        return
    for start in (0, 1):  # the first blank line may be a spacer
        clues, rest = run[start : start + count], [*run[:start], *run[start + count :]]
        if len(clues) == count and not filled(rest):
            yield clues
            return


def _has_lone_blank(run: Run) -> bool:
    """Tells whether blank lines stand anywhere but after every clue, or after every fifth."""
    places = [i for i, line in enumerate(run) if line.values is not None]
    gaps = [n for n in range(1, len(places)) if places[n] > places[n - 1] + 1]
    return bool(gaps) and gaps not in [list(range(n, len(places), n)) for n in (1, 5)]


def _headers(run: Run) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Yields each size that the first lines may be, after the number of lines that it takes up.

    A 1 before it counts the puzzles.
    """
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
    """Yields the run as so many clues and then so many, with or without a blank line between."""
    runs = [run]
    if run[first:] and run[first].values is None:
        runs.insert(0, [*run[:first], *run[first + 1 :]])
    for lines in (lines for own in runs for lines in _exactly(own, first + second)):
        if all(line.divider != "&" for i, line in enumerate(lines) if i != first):
            yield lines[:first], lines[first:]


def _at_a_divider(ways: list[Division]) -> list[Division]:
    """Keeps the ways that account for a divider or a gap by parting there, if any does."""

    def is_marked(way: Division) -> bool:
        before, after = sorted(way.sides[0], key=lambda run: run[0].line)
        return bool(after[0].divider) or after[0].line > before[-1].line + 1

    return list(filter(is_marked, ways)) or ways


def _around_hash(sheet: Sheet) -> Iterator[Division]:
    """Takes a blank line as an empty clue, as .mk does, unless all of them may be mere spacing."""
    rows, columns = _cut([*sheet.leading, *sheet.runs[""]], sheet.hashes[0])
    if rows and columns:
        yield Division([(rows, columns)], ROWS_FIRST)
    is_even = rows and columns and (rows[-1].values is None) == (columns[0].values is None)
    if is_even and not (_has_lone_blank(rows) or _has_lone_blank(columns)):
        yield Division([(filled(rows), filled(columns))], ROWS_FIRST)


def _cut(run: Run, number: int) -> tuple[Run, Run]:
    return [line for line in run if line.line < number], [one for one in run if one.line >= number]
