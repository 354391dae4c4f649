"""Interrupts, threads and memory."""

import math
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from fastnono import Puzzle, check, count, placements, solutions
from fastnono._base import limits, thresholds
from fastnono._lines import integers
from tests.support import ROOT, needs_the_source, random_puzzle, run_python, unsanitized

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's memory figures")

PRELUDE = """
import numpy
from fastnono import *
from tests.support import hard_puzzle, interrupt_in, random_puzzle, random_text
def peak_megabytes():
    status = open("/proc/self/status").read()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
"""
# Each would run for minutes, or for ever.
ENDLESS = [
    "count(*wide)",
    "count(*wide, workers=2)",
    "count(*vast, mod=7)",
    "log_count(*vast)",
    "count([1] * 2000, SparseLine(10**18, dict.fromkeys(range(9, 10**18, 10**15), 0)))",
    "count([1] * 10**6, SparseLine(10**18, {10**17: 0}))",
    "solve_line(*forced)",
    "probabilities(*vast)",
    "placements(*vast).sample(1)",
    "placements([1] * 10**6, 10**7)[1 << 3_000_000]",
    "sum(placements([1] * 16, 64))",
    "sum(placements([1] * 50, 200))",
    "max(placements([1] * 50, 200).starts())",
    "sum(map(len, placements([1] * 16, 64).chunks()))",
    "count_many([vast[0]] * 4, [vast[1]] * 4, mod=7, workers=2)",
    "count_many([wide[0]] * 4, [wide[1]] * 4, dtype=object, workers=2)",
    "solve_lines([forced[0]] * 2, [forced[1]] * 2, workers=2)",
    "propagate(big, method='probe')",
    "solve(hard)",
    "list(solutions(hard))",
    "list(check_many([hard] * 4, workers=2))",
    "ambiguous_cells(hard)",
]


@pytest.mark.slow
def test_ctrl_c_stops_every_kernel():
    """A kernel that ignored it would not end in the time that all of them have together."""
    script = f"""{PRELUDE}
hard, big = hard_puzzle(), random_puzzle(1, 1500)
wide, vast = random_text(1, 240_000, 0.1), random_text(1, 6 * 10**6, 0.02)
forced = [1, 2] * 10**6, "?????????##?????????" * 800_000
set_memory_limit(2**36)
for call in {ENDLESS}:
    try:
        interrupt_in(0.7)
        eval(call)
    except KeyboardInterrupt:
        print(call, flush=True)
"""
    assert run_python("-c", script, timeout=120).stdout.splitlines() == ENDLESS


@on_linux
@unsanitized
@pytest.mark.slow
def test_gmp_is_not_called_without_the_memory_for_it():
    script = f"""{PRELUDE}
import gmpy2, resource
clue = [1] * 3 * 10**6
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 10**8, size + 10**8))
try:
    count(clue, 10**18)
except MemoryError:
    print("refused")
"""
    assert run_python("-c", script).stdout == "refused\n"


def test_long_products_let_go_of_the_gil(monkeypatch):
    import gmpy2

    seen = []
    monkeypatch.setattr(
        integers, "mul", lambda a, b: seen.append((a, gmpy2.get_context())) or a * b
    )
    count([1] * 10**5, 10**18)
    long = [context for factor, context in seen if factor.bit_length() > thresholds.QUICK_BITS]
    assert long
    assert all(context.allow_release_gil for context in long)


@needs_the_source
def test_the_kernels_have_the_stated_limits():
    text = (ROOT / "src/fastnono/_kernel/limits.pxd").read_text()
    found = re.findall(r"(MAX_\w+)(?: =|) \"?(\d+)", text)
    assert len(found) == 4
    assert all(getattr(limits, name) == int(value) for name, value in found)


@on_linux
@unsanitized
@pytest.mark.slow
def test_a_failed_allocation_raises_memory_error():
    script = f"""{PRELUDE}
import resource
set_memory_limit(2**40)
puzzle = Puzzle(rows=[[1]] * 4000, columns=[[1]] * 4000)
wide = random_text(1, 300_000, 0.1)
solve(random_puzzle(1, 9)), count(*random_text(1, 9000, 0.1))
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 2**28, size + 2**28))
for call in (lambda: solve(puzzle), lambda: count(*wide)):
    try:
        call()
    except MemoryError:
        print("refused")
"""
    assert run_python("-c", script).stdout.split() == ["refused"] * 2


@on_linux
@unsanitized
@pytest.mark.slow
def test_memory_is_flat_over_a_million_calls():
    script = f"""{PRELUDE}
long, puzzle = "?" * 3000 + "#", random_puzzle(3, 8, fill=0.3)
calls = [
    lambda: solve_line([2, 1], long), lambda: solve_line([2, 1], long + "x"),
    lambda: solve_line([4000], long), lambda: solve_masks([2], 99, 2**70, 0),
    lambda: count([2, 1], long), lambda: count([1] * 500 + [0], 9),
    lambda: next(iter(placements([2, 1], 9))), lambda: next(placements([2, 1], long).starts()),
    lambda: next(placements([2, 1], 9).chunks(2)), lambda: placements([2, 1], 99)[10**9],
    lambda: probabilities([2, 1], 9), lambda: placements([2, 1], 10**18),
    lambda: next(solutions(puzzle)), lambda: solve(puzzle, timeout=0),
]
for rounds in (5000, 85_000):
    for call in calls * rounds:
        try:
            call()
        except (NonogramError, IndexError):
            pass
    print(peak_megabytes() - 8 * len(calls) * rounds / 2**20)
"""
    before, after = map(float, run_python("-c", script).stdout.split())
    assert after < before + 1  # a leak of 16 bytes in any one of the calls would add 1.3


@on_linux
@unsanitized
@pytest.mark.slow
def test_all_solutions_of_the_10x10_ones_in_flat_memory():
    script = f"""{PRELUDE}
for number, _ in enumerate(solutions(Puzzle(rows=[[1]] * 10, columns=[[1]] * 10)), 1):
    if number == 10_000:
        print(peak_megabytes())
print(peak_megabytes(), number)
"""
    before, after, total = map(float, run_python("-c", script).stdout.split())
    assert total == math.factorial(10)
    assert after < before + 1


@on_linux
@unsanitized
@pytest.mark.slow
def test_a_million_cells_with_250_000_blocks():
    script = f"""{PRELUDE}
line = solve_line([3] * 250_000, "#" + "?" * 1_004_000)
print(line[:6], peak_megabytes())
"""
    start, megabytes = run_python("-c", script).stdout.split()
    assert (start, float(megabytes) < 500) == ("###.??", True)


def test_threads_share_puzzles():
    puzzles = [random_puzzle(seed, 20, fill=0.4) for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(check, puzzles * 8)) == list(map(check, puzzles)) * 8


@pytest.mark.parametrize(
    "make",
    [
        lambda: iter(placements([1, 2, 1, 1], 45)),
        lambda: iter(placements([1, 2, 1], 70)),
        lambda: placements([1, 2, 1], 70).starts(),
        lambda: placements([1, 2, 1], 70).strings(),
        lambda: map(bytes, placements([1, 2, 1, 1], 45).chunks(50)),
        lambda: solutions(Puzzle(rows=[[1]] * 7, columns=[[1]] * 7)),
    ],
)
def test_threads_share_an_iterator(make):
    expected = list(make())
    with ThreadPoolExecutor(4) as pool:
        seen = [item for part in pool.map(list, [make()] * 4) for item in part]
    assert len(seen) == len(expected)
    assert set(seen) == set(expected)


def test_threads_share_placements():
    p = placements([1, 2, 1], "?" * 70 + "#???")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(p.__getitem__, range(1000))) == list(p)[:1000]


@pytest.mark.skipif(getattr(sys, "_is_gil_enabled", lambda: True)(), reason="this Python has a GIL")
def test_importing_leaves_the_gil_off():
    script = "import sys, fastnono.capi; from fastnono import *; print(sys._is_gil_enabled())"
    assert run_python("-c", script).stdout == "False\n"
