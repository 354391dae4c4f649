"""A puzzle as clauses, by an order encoding of the blocks' starts.

Each cell has a variable for each colour, and each block one for "starts at p or later". Channelling
runs both ways, so unit propagation moves starts from cells as well as cells from starts.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import combinations, count

from fastnono import Puzzle
from fastnono._bench.judging import Picture, pairs

TRUE = 1


class Encoding:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.numbers = puzzle, count(TRUE + 1)
        self.clauses = [[TRUE]]
        clues = list(map(pairs, puzzle.rows + puzzle.columns))
        colors = sorted({color for clue in clues for _, color in clue})
        self.cells = [
            [{color: next(self.numbers) for color in colors} for _ in puzzle.columns]
            for _ in puzzle.rows
        ]
        for cell in (cell for row in self.cells for cell in row):
            self.clauses += [[-a, -b] for a, b in combinations(cell.values(), 2)]
        for row, givens in zip(self.cells, puzzle.givens or (), strict=False):
            for cell, given in zip(row, givens, strict=True):
                if given >= 0:
                    self.add(cell.get(given, -TRUE) if given else TRUE)
                    self.clauses += [[-v] for color, v in cell.items() if color != given]
        lines = [*self.cells, *map(list, zip(*self.cells, strict=True))]
        for clue, line in zip(clues, lines, strict=True):
            self.add_line(clue, line)
        self.variables = next(self.numbers) - 1

    def add(self, *literals: int) -> None:
        if TRUE not in literals:
            self.clauses.append([literal for literal in literals if literal != -TRUE] or [-TRUE])

    def add_line(self, clue: list[tuple[int, int]], line: list[dict[int, int]]) -> None:
        gaps = [j + 1 < len(clue) and clue[j + 1][1] == color for j, (_, color) in enumerate(clue)]
        slack = len(line) - sum(size for size, _ in clue) - sum(gaps)
        if slack < 0:
            return self.add()
        covers: dict[tuple[int, int], list[int]] = defaultdict(list)
        offset, before = 0, [-TRUE] * slack
        for (size, color), gap in zip(clue, gaps, strict=True):
            own = [next(self.numbers) for _ in range(slack)]
            later = [TRUE, *own, -TRUE]  # later[s]: it starts at offset + s or later
            for s in range(slack):
                self.add(-later[s + 1], later[s])
                self.add(-before[s], own[s])
            for s in range(slack + size):
                reaches, passes = later[max(0, s - size + 1)], later[min(s + 1, slack + 1)]
                cover = next(self.numbers)
                covers[offset + s, color].append(cover)
                self.add(-cover, reaches)
                self.add(-cover, -passes)
                self.add(cover, -reaches, passes)
                self.add(-cover, line[offset + s][color])
            offset, before = offset + size + gap, own
        for i, cell in enumerate(line):
            for color, variable in cell.items():
                self.add(-variable, *covers[i, color])
        return None

    def picture(self, is_true: Callable[[int], bool]) -> Picture:
        return [
            [next((color for color, v in cell.items() if is_true(v)), 0) for cell in row]
            for row in self.cells
        ]

    def excluding(self, is_true: Callable[[int], bool]) -> list[int]:
        """The clause that rules out one solution."""
        filled = [-v for row in self.cells for cell in row for v in cell.values() if is_true(v)]
        return filled or [-TRUE]
