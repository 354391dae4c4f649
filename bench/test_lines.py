import random
import subprocess
import sys
from collections import deque
from itertools import islice
from pathlib import Path

import pytest

from bench.conftest import seconds_of
from bench.workloads import MANY_PLACEMENTS, as_arrays, mask_of
from fastnono import placements, solve_line, solve_lines, solve_masks
from fastnono._native.levels import LEVEL

PASSES = 20  # over the lines, as the yardstick makes


@pytest.fixture(scope="module")
def lines(yardstick):
    rng = random.Random(1)
    return [yardstick.random_line(rng, 25, 0.25) for _ in range(100_000)]


def test_chunks(race, yardstick):
    p = placements(*MANY_PLACEMENTS)
    total = race(
        lambda: sum(map(len, p.chunks())),
        lambda: yardstick.enumerate_masks(*MANY_PLACEMENTS)[0],
        0.5,
    )
    checksum = sum(int(chunk.sum()) for chunk in p.chunks()) % 2**64
    assert (total, checksum) == yardstick.enumerate_masks(*MANY_PLACEMENTS)[1:]


def test_iterating_masks_beside_a_range(race):
    def last_of(numbers):
        return deque(islice(numbers, 4_000_000), 1)[0]

    p = placements(*MANY_PLACEMENTS)
    last = race(lambda: last_of(p), lambda: seconds_of(lambda: last_of(range(2**55, 2**56))), 2)
    assert last == p[3_999_999]


def test_solve_masks(race, yardstick, lines):
    some = lines[:5000]
    work = [(clue, mask_of(line, "#"), mask_of(line, ".")) for clue, line in some]

    def solve_all():
        for _ in range(PASSES):
            for clue, filled, empty in work:
                solve_masks(clue, 25, filled, empty)

    race(solve_all, lambda: yardstick.solve_lines(some)[0], 3, calls=PASSES)
    known = sum(sum(solve_masks(clue, 25, *masks)).bit_count() for clue, *masks in work)
    assert known == yardstick.solve_lines(some)[1]


def test_solve_line(race, yardstick, lines):
    some = lines[:5000]

    def solve_all():
        for _ in range(PASSES):
            for clue, line in some:
                solve_line(clue, line)

    race(solve_all, lambda: yardstick.solve_lines(some)[0], 5, calls=PASSES)
    assert sum(25 - solve_line(*line).count("?") for line in some) == yardstick.solve_lines(some)[1]


def test_solve_lines_from_arrays(race, yardstick, lines):
    clues, cells = as_arrays(lines)
    target = {"avx512": 0.4, "avx2": 0.6}.get(LEVEL)

    def solve_all():
        for _ in range(PASSES):
            solved, _ = solve_lines(clues, cells)
        return solved

    solved = race(solve_all, lambda: yardstick.solve_lines(lines)[0], target, 5, PASSES)
    assert (solved >= 0).sum() == yardstick.solve_lines(lines)[1]


def test_start_up_beside_bare_python(race):
    script = Path(sys.executable).with_name("fastnono")
    program = [script] if script.exists() else [sys.executable, "-m", "fastnono"]
    printed = race(
        lambda: subprocess.check_output([*program, "count", "2,1", "5"]),
        lambda: seconds_of(lambda: subprocess.check_output([sys.executable, "-c", "pass"])),
        4,
        rounds=20,
    )
    assert printed == b"3\n"
