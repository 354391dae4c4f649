"""No path keeps any of the C heap."""

import pytest

from tests.exhaustive import cases
from tests.exhaustive.checks import Kept, checks_of, outcome_of
from tests.exhaustive.probes import LEVELS, needs_shrunk_build, shrunk_on
from tests.exhaustive.profiles import PROFILES
from tests.heap import leaks, needs_heap_count

pytestmark = [needs_shrunk_build, needs_heap_count]


@pytest.mark.parametrize("profile", PROFILES)
def test_every_call(profile):
    def call_all():
        for case, checks in checks_by_case.items():
            for check in checks:
                outcome_of(check, Kept(*case))

    lines = cases.random_lines(8, range(8, 30), (1, 2))
    checks_by_case = {case: list(checks_of(*case)) for case in lines}
    with shrunk_on(LEVELS[-1], PROFILES[profile]):
        assert not leaks(call_all, 2)
