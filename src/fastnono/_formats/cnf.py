"""DIMACS CNF: a puzzle as clauses, by an order encoding of the blocks' starts.

Each cell has a variable for each colour, and each block one for "starts at p or later". Channelling
runs both ways, so unit propagation moves starts from cells as well as cells from starts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, count, pairwise

from fastnono._base.errors import FormatError
from fastnono._base.limits import MAX_FILE_BYTES
from fastnono._formats.source import Source, too_large
from fastnono._model.puzzle import Puzzle
from fastnono._native.core import pairs_of

TRUE = 1
BYTES_PER_START = 60  # at least, in the clauses for one start of one block


def read(source: Source) -> Iterator[Puzzle]:
    raise FormatError("the cnf format can be written but not read")


def write(puzzles: Sequence[Puzzle]) -> str:
    [puzzle] = puzzles
    starts = sum(
        len(clue) * max(0, length - sum(size + 1 for size, _ in pairs_of(clue))) + length
        for clues, length in ((puzzle.rows, puzzle.width), (puzzle.columns, puzzle.height))
        for clue in clues
    )
    if starts * BYTES_PER_START > MAX_FILE_BYTES:
        raise too_large("the file's size in bytes", MAX_FILE_BYTES)
    encoding = Encoding(puzzle)
    lines = [
        f"c A nonogram of {puzzle.height} rows and {puzzle.width} columns, counted from 0.",
        "c A cell has the colour whose variable is true, and is empty if none is.",
        *(
            f"c variable {variable} row {r} column {c} color {color}"
            for r, row in enumerate(encoding.cells)
            for c, cell in enumerate(row)
            for color, variable in cell.items()
        ),
        f"p cnf {encoding.variables} {len(encoding.clauses)}",
        *(" ".join(map(str, [*clause, 0])) for clause in encoding.clauses),
    ]
    return "\n".join(lines) + "\n"


class Encoding:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.numbers = puzzle, count(TRUE + 1)
        self.clauses = [[TRUE]]
        clues = list(map(pairs_of, puzzle.rows + puzzle.columns))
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

    def add_line(self, clue: Sequence[tuple[int, int]], line: list[dict[int, int]]) -> None:
        gaps = [1 if one[1] == after[1] else 0 for one, after in pairwise([*clue, (0, 0)])]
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

    def picture(self, is_true: Callable[[int], bool]) -> list[list[int]]:
        return [
            [next((color for color, v in cell.items() if is_true(v)), 0) for cell in row]
            for row in self.cells
        ]

    def excluding(self, is_true: Callable[[int], bool]) -> list[int]:
        """Returns the clause that rules out one solution."""
        filled = [-v for row in self.cells for cell in row for v in cell.values() if is_true(v)]
        return filled or [-TRUE]
