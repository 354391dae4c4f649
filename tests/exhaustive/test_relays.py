"""Relays of threads on lines with many groups of blocks, which the tiny lines lack.

Stages are short in this build, so the runners keep running into each other.
"""

import pytest

from fastnono import count
from tests.counting.forcing import count_by, largest_plan
from tests.exhaustive.probes import LEVELS, needs_shrunk_build, shrunk_on
from tests.exhaustive.profiles import PROFILES
from tests.heap import leaks, needs_heap_count
from tests.support import random_text

pytestmark = needs_shrunk_build

P = 2**61 - 1


@pytest.mark.parametrize("workers", [3, 6])
@pytest.mark.parametrize("reach", [0, 48])
def test_hops(reach, workers):
    clue, line = random_text(reach, 1500, 0.1)
    remainder = count(clue, line, mod=P)
    with shrunk_on(LEVELS[-1], PROFILES["dense"] | {"HOP_REACH": reach, "STEPS_PER_POLL": 10**4}):
        plan = largest_plan(clue, line)
        total = count_by(plan, "carry-save")
        assert plan.piece.count(P, None) == total % P
        for _ in range(5):
            assert count_by(plan, "hops", workers) == total
        assert count(clue, line, mod=P, workers=workers) == remainder


@needs_heap_count
def test_a_relay_frees_its_locks():
    with shrunk_on(LEVELS[-1], PROFILES["dense"]):
        plan = largest_plan([1] * 30, "????." * 20)
        assert not leaks(lambda: count_by(plan, "hops", 6), 30)
