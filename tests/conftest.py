import math
import random
import signal
from itertools import groupby

import pytest
from hypothesis import settings

import fastnono
from fastnono._native.core import LEVEL, supported_levels, use_level

# A shell's background job ignores Ctrl-C, and so would each process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    explanation = "run one in N of each test function's cases, and at least one; quick ones first"
    parser.addoption("--sample", type=int, default=1, metavar="N", help=explanation)


def pytest_configure(config):
    examples = math.ceil(300 / config.getoption("sample"))
    settings.register_profile(
        "seeded", derandomize=True, deadline=None, database=None, max_examples=examples
    )
    settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Cases are drawn by lot, since a stride could fall in step with the CPU levels."""
    chosen = set()
    for function, group in groupby(items, lambda item: item.nodeid.partition("[")[0]):
        cases = list(group)
        if config.getoption("sample") > 1:
            cases = [case for case in cases if not case.get_closest_marker("slow")] or cases
        wanted = math.ceil(len(cases) / config.getoption("sample"))
        chosen.update(random.Random(function).sample(cases, wanted))
    items[:] = [item for item in items if item in chosen]


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)


@pytest.fixture(params=supported_levels())
def level(request):
    """Runs a test on every build of the vector code that the processor supports."""
    use_level(request.param)
    yield request.param
    use_level(LEVEL)


@pytest.fixture
def memory_limit():
    """Gives `set_memory_limit`, and undoes it."""
    before = fastnono.get_memory_limit()
    yield fastnono.set_memory_limit
    fastnono.set_memory_limit(before)
