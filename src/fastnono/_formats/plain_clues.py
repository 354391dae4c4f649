"""Clues typed one a line, with whatever size, labels, dividers, brackets and padding.

plain_lines.py sorts the lines, and divisions.py and cases.py find the ways to divide them into rows
and columns. This makes readings of those, and readings.py chooses among them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from fastnono._base.errors import FormatError, show
from fastnono._formats import cases, divisions
from fastnono._formats.answers import split_answer
from fastnono._formats.clue_text import total, unpadded
from fastnono._formats.divisions import Division
from fastnono._formats.plain_lines import BOARD, Run, Sheet, filled, marks, sheets_in
from fastnono._formats.readings import UNKNOWN_LAYOUT, Offer, Reading, choose
from fastnono._formats.source import Line, Source, WrongSyntax
from fastnono._formats.stacked import ragged_stacks, stacked_readings
from fastnono._model.puzzle import Puzzle, replaced

CLUES_OR_CELLS = "ambiguous: these may be clues (--from plain) or cells (--from picture)"
CELLS_NOT_CLUES = "these are the cells of a picture, not clues"
NO_READING = (
    "the layout is not known: the lines match no size at the top, and blank lines among them may "
    "or may not be empty clues; give the size, and write 0 for an empty clue"
)
LAST_NUMBERS = re.compile(
    r"""(?x) (?<![\d/.-]) (?<!\d:)                  # not within a date or a time
    \d{1,3}+ (?: (?: \s/\s | [\s,;|]++ ) \d{1,3}+ )++ \W*+ $     # two or more that end a line
    """
)


def read(source: Source) -> Iterator[Puzzle]:
    reading = choose(offers(source))
    if reading.layout:
        source.assume_layout(reading.layout)
    yield from reading.puzzles


def offers(source: Source) -> list[Offer]:
    """Lists the ways to read a file, and what is wrong with the others, the nearest first."""
    if answered := _with_answer(source.lines):
        return [answered]
    sheets = list(sheets_in(source.lines))
    if len(sheets) > 1:
        return _of_all(sheets)
    [sheet] = sheets
    if source.is_guessed and sheet.picture_width() == 1 and not marks(sheet.runs[""]):
        raise FormatError(CLUES_OR_CELLS)
    found = _of_one(sheet) or [FormatError(NO_READING)]
    is_contested = bool(_sound(found))
    return [*ragged_stacks(sheet), *found, *stacked_readings(sheet, is_contested=is_contested)]


def _with_answer(lines: Sequence[Line]) -> Reading | None:
    """Reads a file that ends in a picture which solves it, and so tells rows from columns."""
    split = split_answer(lines)
    if not split:
        return None
    above, answer = split
    try:
        sheet, *others = sheets_in(above)
        if others or BOARD.fullmatch(sheet.heading):
            return None
        readings = [offer for offer in _of_one(sheet) if isinstance(offer, Reading)]
    except FormatError:
        return None
    for reading in readings:
        is_turned = bool(reading.layout) and reading.puzzles == [answer.transposed()]
        if reading.puzzles == [answer] or is_turned:
            puzzle = replaced(answer, metadata=reading.puzzles[0].metadata)
            return Reading([puzzle], "plain", option="plain")
    return None


def _of_all(sheets: Sequence[Sheet]) -> list[Offer]:
    """Reads several labelled puzzles. Any that can be read in two ways gives a second reading."""
    firsts: list[Puzzle] = []
    lasts: list[Puzzle] = []
    for sheet in sheets:
        found = _of_one(sheet)
        sound = _sound(found)
        if not sound:
            return found or [FormatError(NO_READING)]
        firsts += sound[0].puzzles
        lasts += sound[-1].puzzles
    return [Reading(firsts, "plain"), Reading(lasts, "plain")]


def _of_one(sheet: Sheet) -> list[Offer]:
    run = sheet.runs[""]
    if sheet.has_labels():
        return _readings(sheet, divisions.by_labels(sheet))
    if len(sheet.counts) == 2:
        height, width = sheet.counts["rows"], sheet.counts["columns"]
        found = _readings(sheet, divisions.by_counts(run, height, width))
        return found or _miscounts(run, (width, height))
    if sheet.size:
        return _readings(sheet, divisions.by_size(run, sheet.size)) or _miscounts(run, sheet.size)
    return _of_bare_numbers(sheet)


def _of_bare_numbers(sheet: Sheet) -> list[Offer]:
    """Reads a sheet in which only their places can tell sizes from clues."""
    run = sheet.runs[""]
    sized = _readings(sheet, divisions.by_size(run, ()))
    if sheet.picture_width() > 1 and any("0" in line.text for line in run):
        return [*sized, WrongSyntax(CELLS_NOT_CLUES)]
    if _is_spoilt_picture(run):
        return [WrongSyntax(CELLS_NOT_CLUES)]
    counted = [*_readings(sheet, cases.by_counts_within(run)), *cases.broken_cases(run)]
    if _is_undivided(run) and _sound(sized):
        return [*sized, *counted]  # numbers that soundly count the lines below are no clues
    if any(len(reading.puzzles) > 2 for reading in _sound(counted)):
        return [*sized, *counted]  # so many sound cases are no chance, but equal totals may be
    unsized = _readings(sheet, divisions.by_totals(sheet))
    if doubt := _doubt_about_title(sheet, unsized):
        unsized = [doubt]
    return [*sized, *counted, *_miscounts_below_first_line(run), *unsized]


def _sound(found: Iterable[Offer]) -> list[Reading]:
    return [offer for offer in found if isinstance(offer, Reading) and not offer.flaw]


def _is_spoilt_picture(run: Run) -> bool:
    """Tells whether the lines have only 0 and 1, and somewhere a 0 that cannot be padding."""
    lines = [line.values or () for line in run]
    if any(max(values, default=0) > 1 for values in lines):
        return False
    return any("0" in "".join(map(str, values)).strip("0") for values in lines)


def _is_undivided(run: Run) -> bool:
    """Tells whether nothing parts the lines, or else a blank line follows every one."""
    gaps, lines = len(marks(run)), len(filled(run))
    is_double_spaced = gaps == lines - 1 and gaps >= 4
    return gaps == 0 or is_double_spaced


def _doubt_about_title(sheet: Sheet, unsized: Sequence[Offer]) -> FormatError | None:
    """Refuses a title with a list of numbers, unless the file shows that no clue is missing."""
    sound = _sound(unsized)
    if sound and marks(sheet.runs[""]) and not any(one.divider == "|" for one in sheet.runs[""]):
        return None  # the totals agree just where the sides are parted
    sizes = [{one.puzzles[0].width, one.puzzles[0].height} for one in sound]
    for number, text in sheet.above:
        for numbers in LAST_NUMBERS.findall(text[-1000:]):
            if set(map(int, re.findall(r"\d++", numbers))) not in sizes:
                return FormatError(
                    f"{show(text)} may be a title, or hold clues; write each clue on its own line",
                    line=number,
                )
    return None


def _miscounts_below_first_line(run: Run) -> list[Offer]:
    """Names a line or two that are lost or extra, below two numbers that are surely a size."""
    lines = filled(run)
    size, rest = lines[0].values if lines else None, lines[1:]
    if size and len(size) == 2 and all(size) and abs(sum(size) - len(rest)) in (1, 2):
        return _miscounts(rest, size)
    return []


def _miscounts(run: Run, size: Sequence[int]) -> list[Offer]:
    needed, found = size[0] + size[-1], len(filled(run))
    if needed == found:
        return []
    sides = f"{size[0]} by {size[-1]}"
    return [FormatError(f"{UNKNOWN_LAYOUT}: a size of {sides} needs {needed} clues, not {found}")]


def _readings(sheet: Sheet, ways: Iterable[Division]) -> list[Offer]:
    found: list[Offer] = []
    for way in ways:
        for has_counts in (False, True) if _may_have_counts(way) else (False,):
            try:
                found.append(_reading(sheet, way, has_counts))
            except FormatError as error:
                found.append(error)
    return sorted(found, key=_misfit) if len(found) > 1 else found


def _reading(sheet: Sheet, way: Division, has_counts: bool) -> Reading:
    puzzles: list[Puzzle] = []
    for rows, columns in way.sides:
        title = "" if puzzles else sheet.title
        puzzles.append(
            Puzzle(
                rows=_clues(rows, has_counts),
                columns=_clues(columns, has_counts),
                metadata={"title": title} if title else None,
            )
        )
    manner = f"{way.manner} with each clue after its number of blocks" if has_counts else way.manner
    return Reading(
        puzzles,
        "plain",
        way.layout,
        option=way.option,
        manner=manner.strip(),
        is_rival=way.is_rival,
        gives_way_to=way.gives_way_to,
    )


def _may_have_counts(way: Division) -> bool:
    """Tells whether every line starts with the number of the numbers after it."""
    lines = (line.values for sides in way.sides for run in sides for line in run)
    return all(not values or values[0] == len(values) - 1 for values in lines)


def _clues(run: Run, has_counts: bool) -> list[tuple[int, ...]]:
    start = 1 if has_counts else 0
    return [unpadded((line.values or ())[start:], line.line) for line in run]


def _misfit(offer: Offer) -> int:
    """Measures how far a reading is from sound, in cells. A fault in a line comes before all."""
    if isinstance(offer, FormatError):
        return -1
    cells = 0
    for puzzle in offer.puzzles:
        cells += abs(total(puzzle.rows) - total(puzzle.columns))
        for clues, length in ((puzzle.rows, puzzle.width), (puzzle.columns, puzzle.height)):
            cells += sum(max(0, total([clue]) + len(clue) - 1 - length) for clue in clues)
    return cells
