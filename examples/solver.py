"""A small solver in plain Python, to enter in a comparison or to start your own from.

    fastnono bench --workload unique --task check --python mine=examples/solver.py:check

It solves one line at a time, and guesses a cell when that is stuck. It takes no colours.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

Clues = Sequence[Sequence[int]]
Picture = list[list[int]]
Line = tuple[int, int]  # masks of the cells that may be filled, and of those that may be empty


def solve(rows: Clues, columns: Clues) -> Picture | None:
    """Returns a solution, or None if there is none."""
    return next(solutions(rows, columns), None)


def check(rows: Clues, columns: Clues) -> list[Picture]:
    """Returns up to two solutions."""
    return list(islice(solutions(rows, columns), 2))


def solutions(rows: Clues, columns: Clues) -> Iterator[Picture]:
    if not all(isinstance(block, int) for clue in rows for block in clue):
        raise NotImplementedError("it takes no colours")
    height, width = len(rows), len(columns)
    lines = [(2**width - 1,) * 2] * height + [(2**height - 1,) * 2] * width  # rows, then columns
    clues, stack = [*rows, *columns], [(lines, set(range(height + width)))]
    while stack:
        lines, changed = stack.pop()
        if not propagate(clues, lines, changed, height):
            continue
        unknown = [filled & empty for filled, empty in lines[:height]]
        if not any(unknown):
            yield [[filled >> x & 1 for x in range(width)] for filled, _ in lines[:height]]
            continue
        _, y = min((mask.bit_count(), y) for y, mask in enumerate(unknown) if mask)
        x = unknown[y].bit_length() - 1
        for is_filled in (False, True):
            guess = list(lines)
            guess[y] = with_cell(guess[y], x, is_filled)
            guess[height + x] = with_cell(guess[height + x], y, is_filled)
            stack.append((guess, {y, height + x}))


def with_cell(line: Line, cell: int, is_filled: bool) -> Line:
    filled, empty = line
    return (filled, empty & ~(1 << cell)) if is_filled else (filled & ~(1 << cell), empty)


def propagate(clues: Clues, lines: list[Line], changed: set[int], height: int) -> bool:
    """Solves the changed lines, and those that they change. It returns False on a contradiction."""
    while changed:
        number = changed.pop()
        before, after = lines[number], solve_line(clues[number], lines[number])
        if after is None:
            return False
        lines[number] = after
        first_crossing, place = (height, number) if number < height else (0, number - height)
        settled = (before[0] ^ after[0]) | (before[1] ^ after[1])
        while settled:
            cell = settled.bit_length() - 1
            settled ^= 1 << cell
            crossing = first_crossing + cell
            lines[crossing] = with_cell(lines[crossing], place, bool(after[0] >> cell & 1))
            changed.add(crossing)
    return True


def solve_line(clue: Sequence[int], line: Line) -> Line | None:
    """Keeps the values that some placement gives each cell, or returns None if there is none."""
    filled, empty = line
    length = (filled | empty).bit_length()
    empty |= 1 << length  # one more cell, so that every block has an empty one after it

    # Forwards: `reach` has the places at which the next block could start, given those before it.
    reach, starts_of = spread_right(1, empty), []
    for size in clue:
        starts = reach & (empty >> size)
        for cell in range(size):
            starts &= filled >> cell
        starts_of.append(starts)
        reach = spread_right(starts << (size + 1), empty)
    if not reach >> (length + 1):
        return None

    # Backwards: keep the starts from which the later blocks fit too.
    may_fill, may_empty, goals = 0, 0, 1 << (length + 1)
    for size, starts in zip(reversed(clue), reversed(starts_of), strict=True):
        back = spread_left(goals, empty)
        goals = starts & (back >> (size + 1))
        for cell in range(size):
            may_fill |= goals << cell
        may_empty |= (goals << size) | (
            spread_right(goals << (size + 1), empty) & empty & back >> 1
        )
    may_empty |= spread_right(1, empty) & empty & spread_left(goals, empty) >> 1
    return may_fill, may_empty & (2**length - 1)


def spread_right(places: int, empty: int) -> int:
    """Adds the places that lie further on, across cells that may be empty."""
    while (wider := places | (places & empty) << 1) != places:
        places = wider
    return places


def spread_left(places: int, empty: int) -> int:
    """Adds the places that lie further back, across cells that may be empty."""
    while (wider := places | (places >> 1) & empty) != places:
        places = wider
    return places
