"""Sizes that stand among the clues: a count before each side, or several cases as in a contest."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from fastnono._base.errors import FormatError
from fastnono._formats.divisions import ROWS_FIRST, Division
from fastnono._formats.plain_lines import Run, filled, marks
from fastnono._model.flaws import flaw_in

SIDES_ONLY = ("&", "#")  # dividers that never stand between two cases


class Case(NamedTuple):
    rows: Run
    columns: Run
    end: int  # the place of the line after it


ReadCase = Callable[[Run, int], Case | None]


def by_counts_within(run: Run) -> Iterator[Division]:
    """Yields the ways in which sizes that stand within the run account for all of its lines."""
    lines = filled(run)
    seen = []  # square cases come out the same whichever side is named first
    for words, read_case in HEADINGS.items():
        for found, rest in _series(lines, read_case):
            if found in seen:
                continue
            seen.append(found)
            is_closed = len(rest) == 1 and not any(rest[0].values or ())  # by a size of 0
            if (not rest or is_closed) and _is_plausible(found, read_case, run):
                sides = [(case.rows, case.columns) for case in found]
                way = Division(sides, f"{words}, {ROWS_FIRST}", is_rival=True)
                if read_case is _count_before_each:
                    # Any .cwd whose last row is full reads like this too, but has no gap there.
                    usual = "cwd" if len(found) == 1 and not marks(run) else ""
                    way = way._replace(manner=f"with {words}", gives_way_to=usual)
                yield way
    yield from _pairs_of_blocks(run)


def broken_cases(run: Run) -> Iterator[FormatError]:
    """Names the place where a file that starts with a sound case stops making sense."""
    for read_case in HEADINGS.values():
        for found, rest in _series(filled(run), read_case):
            if len(rest) < 3:
                continue
            rows, columns = ([_blocks(line.values) for line in side] for side in found[0][:2])
            if min(len(rows), len(columns)) > 1 and not flaw_in(rows, columns):
                yield FormatError(
                    "there seem to be several cases, but the size and the clues of case "
                    f"{len(found) + 1} do not match",
                    line=rest[0].line,
                )


def _blocks(values: tuple[int, ...] | None) -> list[int]:
    return [size for size in values or () if size]


def _series(lines: Run, read_case: ReadCase) -> Iterator[tuple[list[Case], Run]]:
    """Yields the cases from the top, and the lines left over. The first line may count them."""
    for start in (0, 1):
        found: list[Case] = []
        while case := read_case(lines, found[-1].end if found else start):
            found.append(case)
        count = max(_numbers(lines, 0, 1) or [0])
        rest = lines[found[-1].end :] if found else []
        is_cut_short = count > len(found) and len(rest) > 1
        if found and (start == 0 or count == len(found) > 1 or is_cut_short):
            yield found, rest


def _is_plausible(found: list[Case], read_case: ReadCase, run: Run) -> bool:
    lines = filled(run)
    if all(len(case.rows) == len(case.columns) == 1 for case in found):
        return False  # these are clues of 1, not sizes
    if any(lines[case.end].divider in SIDES_ONLY for case in found[:-1]):
        return False
    if len(found) > 1:
        return True
    if read_case is not _count_before_each:
        return False  # one case below its size is an ordinary file
    second_count = found[0].end - len(found[0].columns) - 1
    gaps = [place for place in marks(run) if place > 1]
    return not gaps or second_count in gaps


def _numbers(lines: Run, place: int, count: int) -> tuple[int, ...] | None:
    """Returns the line at this place if it is so many bare numbers, none of them 0."""
    if place >= len(lines) or not lines[place].text[:1].isdecimal():
        return None
    values = lines[place].values or ()
    return values if len(values) == count and all(values) else None


def _case(lines: Run, start: int, height: int, width: int) -> Case | None:
    middle, end = start + height, start + height + width
    return Case(lines[start:middle], lines[middle:end], end) if end <= len(lines) else None


def _square(lines: Run, place: int) -> Case | None:
    size = _numbers(lines, place, 1)
    return _case(lines, place + 1, size[0], size[0]) if size else None


def _width_first(lines: Run, place: int) -> Case | None:
    size = _numbers(lines, place, 2)
    return _case(lines, place + 1, size[1], size[0]) if size else None


def _height_first(lines: Run, place: int) -> Case | None:
    size = _numbers(lines, place, 2)
    return _case(lines, place + 1, size[0], size[1]) if size else None


def _on_a_line_each(lines: Run, place: int) -> Case | None:
    height, width = _numbers(lines, place, 1), _numbers(lines, place + 1, 1)
    return _case(lines, place + 2, height[0], width[0]) if height and width else None


def _count_before_each(lines: Run, place: int) -> Case | None:
    height = _numbers(lines, place, 1)
    if not height:
        return None
    middle = place + 1 + height[0]
    width = _numbers(lines, middle, 1)
    if not width or middle + width[0] >= len(lines):
        return None
    end = middle + 1 + width[0]
    return Case(lines[place + 1 : middle], lines[middle + 1 : end], end)


HEADINGS: dict[str, ReadCase] = {
    "the size": _square,
    "the width and the height": _width_first,
    "the height and the width": _height_first,
    "the height and then the width": _on_a_line_each,
    "a count before each side": _count_before_each,
}


def _pairs_of_blocks(run: Run) -> Iterator[Division]:
    """Yields the cases of a file with no sizes, in which a gap follows each side of each case."""
    lines = filled(run)
    blocks = [lines[start:end] for start, end in pairwise([0, *marks(run), len(lines)])]
    if len(blocks) < 4 or len(blocks) % 2 or min(map(len, blocks)) < 2:
        return
    totals = [sum(sum(line.values or ()) for line in block) for block in blocks]
    if totals[::2] == totals[1::2]:
        yield Division(list(zip(blocks[::2], blocks[1::2], strict=True)), ROWS_FIRST, is_rival=True)
