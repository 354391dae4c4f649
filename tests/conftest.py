import random

import pytest
from hypothesis import settings

import fastnono
from fastnono._native.core import LEVEL, supported_levels, use_level

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=300
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--sample", type=int, default=1, metavar="N", help="run every Nth test")


def pytest_collection_modifyitems(config, items):
    items[:] = items[:: config.getoption("sample")]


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
