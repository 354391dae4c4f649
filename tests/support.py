"""Seeded inputs, and other helpers that several test files share."""

import ctypes
import os
import random
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy
import pytest
from hypothesis import strategies

from fastnono import Puzzle
from fastnono._native.core import LEVEL, supported_levels, use_level
from tests import reference

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "puzzles"
WORD_EDGES = [0, 1, 29, 30, 31, 32, *range(61, 67), *range(125, 131), 191, 192, 193]

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared/puzzles is absent")
needs_the_source = pytest.mark.skipif(
    not (ROOT / "src").is_dir(), reason="only the tests were copied here, to try a wheel"
)
needs_compiler = pytest.mark.skipif(
    sys.platform == "win32" and not shutil.which("cl"), reason="there is no C compiler"
)
IS_SANITIZED = "asan" in os.environ.get("LD_PRELOAD", "")
unsanitized = pytest.mark.skipif(IS_SANITIZED, reason="the sanitizer has its own allocator")


def shared_files(pattern):
    """For `parametrize`: the matching files, or one skipped case."""
    paths = sorted(SHARED.glob(pattern))
    return [pytest.param(path, id=path.name) for path in paths] or [
        pytest.param(None, marks=needs_shared)
    ]


def expected_verdicts():
    table = SHARED / "expected.tsv"
    rows = (
        [line.split("\t") for line in table.read_text().splitlines()[1:]] if table.exists() else []
    )
    return [pytest.param(*row, id=row[0]) for row in rows] or [
        pytest.param(None, None, None, None, marks=needs_shared)
    ]


def random_cells(rng, length, colors=1, fill=0.5):
    return tuple(rng.randint(1, colors) if rng.random() < fill else 0 for _ in range(length))


def hide(rng, cells, known):
    return tuple(cell if rng.random() < known else -1 for cell in cells)


def random_line(rng, length, colors=1, known=0.25, faults=0):
    """A clue and a line that has a placement, unless `faults` cells are then set at random."""
    cells = random_cells(rng, length, colors)
    line = list(hide(rng, cells, known))
    for _ in range(faults if length else 0):
        line[rng.randrange(length)] = rng.randint(0, colors)
    return reference.clue_of(cells), tuple(line)


@cache
def random_text(seed, length, known):
    """Like `random_line` in one colour, but quick enough for a million cells."""
    generator = numpy.random.default_rng(seed)
    cells = generator.choice(numpy.frombuffer(b".#", "u1"), length)
    clue = list(map(len, cells.tobytes().replace(b".", b" ").split()))
    cells[generator.random(length) >= known] = ord("?")
    return clue, cells.tobytes().decode()


def blocky_line(rng, length, colors=1, known=0.02, blocks=None, longest=None):
    """A clue of blocks of very different sizes, and a line that has a placement."""
    blocks = blocks or max(1, length // 40)
    cells = [0] * length
    for _ in range(blocks):
        size = rng.randint(1, rng.choice([3, longest or max(1, length // blocks)]))
        start = rng.randint(0, length - size)
        cells[start : start + size] = [rng.randint(1, colors)] * size
    return reference.clue_of(cells), hide(rng, cells, known)


def listable_line(rng, length, colors=1):
    """A line of any length with few enough placements for the oracle, or with none."""
    while True:
        cells = []
        longest = rng.choice([2, 5, max(1, length // 2), max(1, length)])
        while len(cells) < length:
            cells += [rng.choice([0, rng.randint(1, colors)])] * rng.randint(1, longest)
        clue = reference.clue_of(cells[:length])
        line = list(hide(rng, cells[:length], rng.choice([0, 0.03, 0.2, 0.5, 0.8])))
        if length and rng.random() < 0.2:
            line[rng.randrange(length)] = rng.randint(0, colors)
        if reference.count(clue, line) <= 400 and (len(clue) < 12 or line.count(-1) < length * 0.6):
            return clue, tuple(line)


@strategies.composite
def small_lines(draw):
    colors = draw(strategies.sampled_from([1, 1, 2, 3]))
    block = strategies.tuples(strategies.integers(1, 4), strategies.integers(1, colors))
    cell = strategies.sampled_from([-1] * 8 + list(range(colors + 1)))
    line = draw(strategies.lists(cell, max_size=14))
    return draw(strategies.lists(block, max_size=4)), tuple(line)


def random_picture(rng, width, height, colors=1, fill=0.5):
    return tuple(random_cells(rng, width, colors, fill) for _ in range(height))


def random_puzzle(seed, side, colors=1, fill=0.5):
    return Puzzle.from_grid(random_picture(random.Random(seed), side, side, colors, fill))


def small_puzzle(rng):
    """Rows, columns and givens of a puzzle that brute force can solve; many are impossible."""
    colors = rng.choice([1, 1, 2, 3])
    width, height = rng.randint(1, 6), rng.randint(1, 5)
    picture = random_picture(rng, width, height, colors, rng.choice([0.25, 0.4, 0.6]))
    rows, columns = reference.clues_of(picture)
    if rng.random() < 0.25:  # the totals still agree
        rng.shuffle(columns)
    givens = tuple(hide(rng, row, 0.1) for row in picture) if rng.random() < 0.3 else None
    return rows, columns, givens


def on_every_level(work):
    """The set of its results."""
    try:
        return {use_level(level) or work() for level in supported_levels()}
    finally:
        use_level(LEVEL)


def affordable(size):
    """The size of a slow test's work: a tenth under the sanitizers, which are far slower."""
    return size // 10 if IS_SANITIZED else size


def hard_puzzle():
    """One that no search settles while a test waits."""
    return random_puzzle(1, 100, fill=0.45)


def run_python(*arguments, **options):
    """Runs a fresh interpreter; `env` adds to the environment."""
    options["env"] = {**os.environ, **options.get("env", {})}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **{"cwd": ROOT, **options})


def interrupt_in(seconds):
    """Ctrl-C as the system delivers it, without need of the GIL."""
    if sys.platform == "win32":
        send, timer = ctypes.cdll.ucrtbase["raise"], ctypes.byref(ctypes.c_void_p())
        number, delay = ctypes.c_void_p(signal.SIGINT), int(1000 * seconds)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        assert ctypes.windll.kernel32.CreateTimerQueueTimer(timer, None, send, number, delay, 0, 0)
    else:
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, seconds)
