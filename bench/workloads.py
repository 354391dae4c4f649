"""Seeded workloads."""

import random
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace
from typing import Any

import numpy

from fastnono import Puzzle, SparseLine

ROOT = Path(__file__).parents[1]
SURVEY = ROOT.parent / "shared/puzzles/survey"  # Jan Wolter's, which may not be passed on
TOURNAMENTS = SURVEY.with_name("tournament")  # the questions of TAAI 2011 and 2019
MANY_PLACEMENTS = ([2, 3, 2, 3, 1, 2, 1], 56)  # 32 million

Line = tuple[list[int], str]

# Read by their path, since the release that they also run on does not have them.
generators = SimpleNamespace(**run_path(str(ROOT / "src/fastnono/_bench/generators.py")))
random_lines, spring_rows = generators.random_lines, generators.spring_rows
random_puzzle, random_puzzles = generators.random_puzzle, generators.random_puzzles
tournament_set = generators.tournament_set


def mask_of(line: str, symbol: str) -> int:
    return sum(1 << i for i, cell in enumerate(line) if cell == symbol)


def cells_of(line: str) -> list[int]:
    return ["?.#".index(cell) - 1 for cell in line]


def as_arrays(lines: list[Line]) -> tuple[Any, Any]:
    """The clues, padded to as many blocks as a line can hold, and the cells."""
    most = (len(lines[0][1]) + 1) // 2
    clues = numpy.array([clue + [0] * (most - len(clue)) for clue, _ in lines])
    return clues, numpy.array([cells_of(line) for _, line in lines], numpy.int8)


def sparse_line(length: int, known: int = 200) -> tuple[list[int], SparseLine]:
    """50 blocks of up to 20, and known cells of which a twentieth are filled."""
    rng = random.Random(1)
    clue = [rng.randint(1, 20) for _ in range(50)]
    positions = rng.sample(range(length), known)
    return clue, SparseLine(length, {at: int(i < known // 20) for i, at in enumerate(positions)})


def disc(side: int, colors: int = 1) -> Puzzle:
    y, x = numpy.ogrid[:side, :side]
    inside = (x - side // 2) ** 2 + (y - side // 2) ** 2 < (0.55 * side) ** 2
    return Puzzle.from_grid(inside * (1 + x * colors // side))


def forced_line(length: int) -> tuple[list[int], str]:
    """Wide bands, but no block is longer than 2, so every known pair forces its neighbours."""
    rng = random.Random(1)
    clue, cells = [], []
    while len(cells) < length:
        clue.append(rng.randint(1, 2))
        cells += "#" * clue[-1] + "." * rng.randint(1, 4)
    return clue, "".join(cell if rng.random() < 0.1 else "?" for cell in cells)
