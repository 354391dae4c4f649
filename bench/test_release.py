import numpy
import pytest

from bench.conftest import note_ratio
from bench.release import RELEASE, Runner, all_cases, has_release, release_python
from bench.workloads import SURVEY
from fastnono._native.core import LEVEL

CASES = all_cases()


@pytest.fixture(scope="module")
def runners():
    if not has_release():
        pytest.skip(f"git does not have the release, {RELEASE}")
    both = Runner(), Runner(release_python())
    yield both
    for runner in both:
        runner.close()


@pytest.mark.parametrize("name", CASES)
def test_beside_the_release(runners, name):
    if name.startswith("shared") and not SURVEY.is_dir():
        pytest.skip("../shared/puzzles is absent")
    case = CASES[name]
    rounds = [[runner.run(name) for runner in runners] for _ in range(case.rounds)]
    ours, theirs = (min(seconds for seconds, _ in runs) for runs in zip(*rounds, strict=True))
    target = case.target
    (_, result), (_, released) = rounds[0]
    label = f"{name}; timeouts {result}:{released}" if name.startswith("family") else name
    note_ratio(f"release: {label}", ours, theirs, None if LEVEL == "portable" else target)
    if name.startswith("family"):
        return
    if name.startswith(("log_count", "probabilities")):
        numpy.testing.assert_allclose(result, released, rtol=1e-11, atol=1e-13)
    else:
        numpy.testing.assert_equal(result, released)
