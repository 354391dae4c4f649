"""A slow, obvious oracle that shares no code with fastnono.

A clue is a list of (length, color) pairs, a line a tuple of cells, and a grid a tuple of lines.
"""

from functools import cache
from itertools import groupby, product
from operator import contains

UNKNOWN = -1


def clue_of(line):
    return [(len(list(run)), color) for color, run in groupby(line) if color > 0]


def clues_of(grid):
    return [clue_of(row) for row in grid], [clue_of(column) for column in zip(*grid, strict=True)]


def agrees(known, cells):
    return all(want in (UNKNOWN, cell) for want, cell in zip(known, cells, strict=True))


def all_starts(clue, line):
    """The starts of every placement, leftmost first."""

    @cache
    def rest(j, first):
        if j == len(clue):
            return [()] if all(cell <= 0 for cell in line[first:]) else []
        size, color = clue[j]
        wanted = [color] * size + [0] * (j + 1 < len(clue) and clue[j + 1][1] == color)
        return [start for start in starts(first, wanted) if rest(j + 1, start + len(wanted))]

    def starts(first, wanted):
        for start in range(first, len(line) - len(wanted) + 1):
            if agrees(line[start : start + len(wanted)], wanted):
                yield start
            if line[start] > 0:
                return

    def follow(j, first):
        if j == len(clue):
            return rest(j, first)
        stride = clue[j][0] + (j + 1 < len(clue) and clue[j + 1][1] == clue[j][1])
        return [(s, *others) for s in rest(j, first) for others in follow(j + 1, s + stride)]

    return follow(0, 0)


def draw(clue, starts, length):
    cells = [0] * length
    for (size, color), start in zip(clue, starts, strict=True):
        cells[start : start + size] = [color] * size
    return tuple(cells)


def placements(clue, line):
    return [draw(clue, starts, len(line)) for starts in all_starts(clue, line)]


def count(clue, line):
    """By the textbook table, for lines with too many placements to list."""
    ways = [1]
    for cell in line:
        ways.append(ways[-1] * (cell <= 0))
    for j, (size, color) in enumerate(clue):
        wanted = [0] * (j > 0 and clue[j - 1][1] == color) + [color] * size
        before, ways = ways, [0]
        for stop in range(1, len(line) + 1):
            start = stop - len(wanted)
            ending = start >= 0 and agrees(line[start:stop], wanted)
            ways.append(ways[-1] * (line[stop - 1] <= 0) + (before[start] if ending else 0))
    return ways[-1]


def mask_of(cells):
    return sum(1 << i for i, cell in enumerate(cells) if cell > 0)


def common(lines):
    return tuple(
        cells[0] if len(set(cells)) == 1 else UNKNOWN for cells in zip(*lines, strict=True)
    )


def solve_line(clue, line):
    found = placements(clue, line)
    return common(found) if found else None


def overlap(clue, line):
    found = list(all_starts(clue, line))
    if not found:
        return None
    cells = [0 if cell == UNKNOWN else cell for cell in line]
    extremes = list(zip(clue, found[0], found[-1], strict=True))
    for (size, _), left, right in extremes:
        cells[left : right + size] = line[left : right + size]
    for (size, color), left, right in extremes:
        for i in range(right, left + size):
            cells[i] = color
    return tuple(cells)


def blank(rows, columns):
    return ((UNKNOWN,) * len(columns),) * len(rows)


def solutions(rows, columns, givens=None):
    """Adds a row at a time, as long as each column is still the top of one of its placements."""
    givens = givens or blank(rows, columns)
    wholes = [placements(clue, (UNKNOWN,) * len(rows)) for clue in columns]
    grids = [()]
    for height, (clue, line) in enumerate(zip(rows, givens, strict=True), 1):
        tops = [{cells[:height] for cells in column} for column in wholes]
        taller = [(*grid, row) for grid, row in product(grids, placements(clue, line))]
        grids = [grid for grid in taller if all(map(contains, tops, zip(*grid, strict=True)))]
    return grids


def settle(rows, columns, values):
    """Line logic on a dict of each position's set of values; None on a contradiction."""
    lines = [(clue, [(r, c) for c in range(len(columns))]) for r, clue in enumerate(rows)]
    lines += [(clue, [(r, c) for r in range(len(rows))]) for c, clue in enumerate(columns)]
    values, before = dict(values), None
    while values != before:
        before = dict(values)
        for clue, at in lines:
            found = [
                cells
                for cells in placements(clue, (UNKNOWN,) * len(at))
                if all(cell in values[where] for where, cell in zip(at, cells, strict=True))
            ]
            if not found:
                return None
            values.update(zip(at, map(set, zip(*found, strict=True)), strict=True))
    return values


def probe(rows, columns, values):
    values, before = settle(rows, columns, values), None
    while values is not None and values != before:
        before = values
        for position in before:
            tries = [settle(rows, columns, {**values, position: {v}}) for v in values[position]]
            tries = [found for found in tries if found]
            if not tries:
                return None
            values = {at: set().union(*(found[at] for found in tries)) for at in values}
    return values


def propagate(rows, columns, givens=None, method=settle):
    givens = givens or blank(rows, columns)
    every = {0, *(color for clue in rows + columns for _, color in clue)}
    start = {
        (r, c): every if cell == UNKNOWN else {cell}
        for r, line in enumerate(givens)
        for c, cell in enumerate(line)
    }
    values = method(rows, columns, start)
    return values and tuple(
        tuple(min(values[r, c]) if len(values[r, c]) == 1 else UNKNOWN for c in range(len(columns)))
        for r in range(len(rows))
    )
