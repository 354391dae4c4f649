"""Reading files, timed beside the release. It uses only what both offer."""

import random
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import fastnono
from bench.cases import Case, Work
from bench.workloads import ROOT

# Sides of the sizes that people make by hand, the common ones more often.
SIDES = (10, 15, 15, 20, 20, 20, 25, 25, 30, 30, 35, 40, 45, 50, 75)
CREDITS = {"author": "A. N. Other", "copyright": "\u00a9 2026 A. N. Other", "catalogue": "no. 1"}


def drawn_puzzle(rng: random.Random, width: int, height: int) -> fastnono.Puzzle:
    """Makes a puzzle with credits and a goal, whose blocks are about as long as a drawing's."""
    rows = [[0] * width]
    for _ in range(height):
        row = list(rows[-1])
        for _ in range(1 + width // 10):
            start, size = rng.randrange(width), rng.randint(1, 5)
            row[start : start + size] = [rng.randrange(2)] * len(row[start : start + size])
        rows.append(row)
    return fastnono.Puzzle.from_grid(rows[1:], metadata={"title": "A drawing", **CREDITS})


def load_files(suffix: str, count: int) -> Work:
    rng, folder = random.Random(0), TemporaryDirectory()
    names = [f"{number}{suffix}" for number in range(count)]
    for name in names:
        puzzle = drawn_puzzle(rng, rng.choice(SIDES), rng.choice(SIDES))
        fastnono.save(puzzle, Path(folder.name, name))
    # The folder lasts for as long as this function, which names it.
    return lambda: [hash(fastnono.load(Path(folder.name, name)).rows) for name in names]


def load_large_json() -> Work:
    rng = random.Random(0)
    picture = [[rng.randrange(2) for _ in range(600)] for _ in range(600)]
    text = fastnono.dumps(fastnono.Puzzle.from_grid(picture), "json")
    return lambda: hash(fastnono.loads(text).rows)


def solve_command() -> Work:
    command = [sys.executable, "-m", "fastnono", "solve", "examples/lighthouse.non"]
    return partial(subprocess.check_output, command, cwd=ROOT)


CASES = {
    "load of .non files": Case(partial(load_files, ".non", 300), 0.5),
    "load of webpbn XML": Case(partial(load_files, ".xml", 60), 0.75),
    "loads of JSON for 600x600, with no format": Case(load_large_json, 0.1, rounds=2),
    "the command solve examples/lighthouse.non": Case(solve_command, 0.9, rounds=25),
}
