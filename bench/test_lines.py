import subprocess
import sys
from collections import deque
from itertools import islice
from pathlib import Path

from bench.conftest import seconds_of
from bench.workloads import MANY_PLACEMENTS
from fastnono import placements


def test_iterating_masks_beside_a_range(race):
    def last_of(numbers):
        return deque(islice(numbers, 4_000_000), 1)[0]

    p = placements(*MANY_PLACEMENTS)
    last = race(lambda: last_of(p), lambda: seconds_of(lambda: last_of(range(2**55, 2**56))), 2)
    assert last == p[3_999_999]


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
