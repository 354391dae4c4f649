"""All that is true of one line, worked out plainly and with none of fastnono's code."""

from collections import Counter
from functools import cache, cached_property

from tests import reference


class Truth:
    """test_answers.py holds this against trying every value in every cell."""

    def __init__(self, clue, line):
        self.clue, self.line, self.length = clue, line, len(line)
        self.values = 1 + max([1, *line, *(color for _, color in clue)])
        self.moves, self.ways = cache(self._moves), cache(self._ways)
        self.size = self.ways(0, 0)

    def _moves(self, j, free):
        """The starts of block j among the cells from `free` on, and what each leaves free."""
        size, color = self.clue[j]
        wanted = [color] * size
        if j + 1 < len(self.clue) and self.clue[j + 1][1] == color:
            wanted.append(0)
        moves = []
        for start in range(free, self.length - len(wanted) + 1):
            if reference.agrees(self.line[start : start + len(wanted)], wanted):
                moves.append((start, start + len(wanted)))
            if self.line[start] > 0:
                break
        return moves

    def _ways(self, j, free):
        if j == len(self.clue):
            return int(all(cell <= 0 for cell in self.line[free:]))
        return sum(self.ways(j + 1, after) for _, after in self.moves(j, free))

    def starts(self, index):
        """Those of the placement with an index."""
        starts, free = [], 0
        for j in range(len(self.clue)):
            moves = iter(self.moves(j, free))
            start, free = next(moves)
            while index >= self.ways(j + 1, free):
                index -= self.ways(j + 1, free)
                start, free = next(moves)
            starts.append(start)
        return tuple(starts)

    def cells(self, starts):
        return list(reference.draw(self.clue, starts, self.length))

    def is_placement(self, cells):
        has_clue = tuple(reference.clue_of(cells)) == self.clue
        return has_clue and len(cells) == self.length and reference.agrees(self.line, cells)

    @cached_property
    def by_start(self):
        """For each block, how many placements give it each start."""
        blocks, reaching = [], Counter({0: 1})
        for j in range(len(self.clue)):
            before, reaching, placements = reaching, Counter(), Counter()
            for free, ways in before.items():
                for start, after in self.moves(j, free):
                    reaching[after] += ways
                    placements[start] += ways * self.ways(j + 1, after)
            blocks.append(+placements)
        return blocks

    @cached_property
    def under_block(self):
        """For each block and cell, in how many placements the one covers the other."""
        under = [[0] * self.length for _ in self.clue]
        for cells, (size, _), placements in zip(under, self.clue, self.by_start, strict=True):
            for start, ways in placements.items():
                for i in range(start, start + size):
                    cells[i] += ways
        return under

    @cached_property
    def with_value(self):
        """For each value and cell, in how many placements the cell has it."""
        ways = [[self.size] * self.length] + [[0] * self.length for _ in range(1, self.values)]
        for (_, color), under in zip(self.clue, self.under_block, strict=True):
            for i in range(self.length):
                ways[color][i] += under[i]
                ways[0][i] -= under[i]
        return ways

    @cached_property
    def sets(self):
        return [
            sum(1 << value for value in range(self.values) if self.with_value[value][i])
            for i in range(self.length)
        ]

    @cached_property
    def solved(self):
        return [values.bit_length() - 1 if values.bit_count() == 1 else -1 for values in self.sets]

    @cached_property
    def overlapped(self):
        cells = [max(cell, 0) for cell in self.line]
        spans = [(min(starts), max(starts)) for starts in self.by_start]
        for (size, _), (left, right) in zip(self.clue, spans, strict=True):
            cells[left : right + size] = self.line[left : right + size]
        for (size, color), (left, right) in zip(self.clue, spans, strict=True):
            for i in range(right, left + size):
                cells[i] = color
        return cells
