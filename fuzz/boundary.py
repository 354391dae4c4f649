"""Fuzzes the way from Python into the kernels: python fuzz/boundary.py -max_total_time=60

Any value gives an answer or one of the documented errors, and the answers agree with each other.
It finds most on a build with the sanitizers.
"""

import sys
from contextlib import suppress
from itertools import islice
from typing import Any

import atheris
import numpy

with atheris.instrument_imports(include=["fastnono"]):
    import fastnono
    from fastnono import NonogramError, Puzzle

    for name in fastnono.__all__:
        getattr(fastnono, name)

ODD = [
    None,
    True,
    1.5,
    "1",
    b"",
    (),
    [[]],
    -1,
    2**31,
    2**32 + 1,
    2**63,
    2**64,
    -(2**70),
    numpy.array(1),
]
DTYPES = ["i1", "u1", ">i2", "i8", "u8", "f4", "?", "O"]


class Values:
    def __init__(self, data: bytes) -> None:
        self.source = atheris.FuzzedDataProvider(data)

    def below(self, stop: int) -> int:
        return int(self.source.ConsumeIntInRange(0, stop - 1))

    def number(self, start: int, stop: int) -> Any:
        return (
            ODD[self.below(len(ODD))]
            if self.below(250) == 249
            else start + self.below(stop - start)
        )

    def clue(self, longest: int, colors: int) -> list[Any]:
        sizes = [self.number(1, longest + 1) for _ in range(self.below(6))]
        return [(size, self.number(1, colors + 1)) for size in sizes] if colors > 1 else sizes

    def line(self, length: int, colors: int) -> Any:
        cells = [-1] * length
        for _ in range(self.below(8) if length else 0):
            cells[self.below(length)] = self.number(0, colors + 1)
        with suppress(ValueError, TypeError, OverflowError):
            return numpy.array(cells, DTYPES[self.below(len(DTYPES))]) if self.below(2) else cells
        return cells


def try_line(values: Values) -> None:
    length, colors = values.below(260), 1 + values.below(3)
    clue, line = values.clue(1 + values.below(90), colors), values.line(length, colors)
    total, found = fastnono.count(clue, line), fastnono.placements(clue, line)
    assert fastnono.count_many([clue], [line], dtype=object)[0] == found.size == total
    assert fastnono.solve_lines([clue], [line])[1][0] == bool(found) == (total > 0)
    for i, mask in enumerate(islice(found, 3)):
        assert (found[i], found.index(mask)) == (mask, i)
    found.to_array(values.below(9), values.below(99))
    fastnono.crossed_off(clue, line)
    for function in (fastnono.overlap, fastnono.probabilities, fastnono.block_ranges):
        function(clue, line)
    fastnono.solve_masks(clue, values.number(0, 200), values.number(0, 9), values.number(0, 9))


def try_puzzle(values: Values) -> None:
    width, height, colors = 1 + values.below(140), 1 + values.below(6), 1 + values.below(3)
    picture = numpy.array([values.below(colors + 1) for _ in range(width * height)])
    clues = Puzzle.from_grid(picture.reshape(height, width))
    rows = [values.clue(9, colors) if values.below(20) == 19 else clue for clue in clues.rows]
    marks = [values.line(width, colors) for _ in range(height)]
    puzzle = Puzzle(
        rows=rows, columns=clues.columns, givens=marks if values.below(4) == 3 else None
    )
    report = fastnono.check(puzzle, timeout=0.2)
    assert all(fastnono.is_solved(puzzle, grid) for grid in report.solutions)
    assert report.verdict != "impossible" or puzzle != clues
    for function in (fastnono.mistakes, fastnono.hint):
        function(puzzle, marks, timeout=0.2)
    assert (
        bool(fastnono.ambiguous_cells(puzzle, timeout=0.2)) == (report.verdict == "multiple")
        or report.verdict == "timeout"
    )


def try_values(data: bytes) -> None:
    values = Values(data)
    with suppress(NonogramError, TypeError):
        (try_line if values.below(2) else try_puzzle)(values)


atheris.Setup(sys.argv, try_values)
atheris.Fuzz()
