"""Seeded workloads, and the way to the yardstick and its puzzles where they are at hand."""

import random
import sys
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy

from fastnono import Puzzle, SparseLine

SHARED = Path(__file__).parents[2] / "shared"
MANY_PLACEMENTS = ([2, 3, 2, 3, 1, 2, 1], 56)  # 32 million

Line = tuple[list[int], str]


def find_yardstick() -> Any:
    """The C++ baseline's module, or None."""
    if not (SHARED / "yardstick").is_dir():
        return None
    sys.dont_write_bytecode = True
    sys.path.append(str(SHARED / "yardstick"))
    return import_module("yardstick")


def random_lines(count: int, length: int, known: float, seed: int = 1) -> list[Line]:
    """Half-filled lines, each cell shown with probability `known`."""
    rng, lines = random.Random(seed), []
    for _ in range(count):
        cells = rng.choices("#.", k=length)
        clue = [len(list(run)) for cell, run in groupby(cells) if cell == "#"]
        lines.append((clue, "".join(cell if rng.random() < known else "?" for cell in cells)))
    return lines


def spring_rows(count: int, seed: int = 1) -> list[Line]:
    """Rows like those of Advent of Code 2023, day 12, unfolded five times: 30 to 100 cells."""
    rng, rows = random.Random(seed), []
    while len(rows) < count:
        cells = rng.choices("#.", k=rng.randint(6, 19))
        if clue := [len(list(run)) for cell, run in groupby(cells) if cell == "#"]:
            shown = "".join(cell if rng.random() < 0.35 else "?" for cell in cells)
            rows.append((clue * 5, "?".join([shown] * 5)))
    return rows


def mask_of(line: str, symbol: str) -> int:
    return sum(1 << i for i, cell in enumerate(line) if cell == symbol)


def cells_of(line: str) -> list[int]:
    return ["?.#".index(cell) - 1 for cell in line]


def as_arrays(lines: list[Line]) -> tuple[Any, Any]:
    """The clues, padded to as many blocks as a line can hold, and the cells."""
    most = (len(lines[0][1]) + 1) // 2
    clues = numpy.array([clue + [0] * (most - len(clue)) for clue, _ in lines])
    return clues, numpy.array([cells_of(line) for _, line in lines], numpy.int8)


def random_puzzle(rng: random.Random, side: int, fill: float, colors: int = 1) -> Puzzle:
    filled = int(fill * side * side)
    cells = [1 + i % colors for i in range(filled)] + [0] * (side * side - filled)
    rng.shuffle(cells)
    return Puzzle.from_grid([cells[i : i + side] for i in range(0, len(cells), side)])


def random_puzzles(
    count: int, side: int, fill: float, colors: int = 1, seed: int = 1
) -> list[Puzzle]:
    rng = random.Random(seed)
    return [random_puzzle(rng, side, fill, colors) for _ in range(count)]


def tournament_set(count: int, seed: int) -> list[Puzzle]:
    """25x25, with a fill that falls from 50% to 35%, as in the computer tournaments."""
    rng = random.Random(seed)
    return [random_puzzle(rng, 25, 0.5 - 0.15 * i / (count - 1)) for i in range(count)]


def sparse_line(length: int, known: int = 200) -> tuple[list[int], SparseLine]:
    """50 blocks of up to 20, and known cells of which a twentieth are filled."""
    rng = random.Random(1)
    clue = [rng.randint(1, 20) for _ in range(50)]
    positions = rng.sample(range(length), known)
    return clue, SparseLine(length, {at: int(i < known // 20) for i, at in enumerate(positions)})
