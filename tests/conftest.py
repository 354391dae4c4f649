import random
from importlib import import_module

import pytest
from hypothesis import settings

import fastnono
from fastnono import _batches, _engine, _solvers
from fastnono._native.cpu import supported_levels

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=300
)
settings.load_profile("seeded")


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)


@pytest.fixture(params=supported_levels())
def level(request, monkeypatch):
    """Runs a test on every build of the engine that the processor supports."""
    engine = import_module(f"fastnono._native.engine_{request.param}")
    for module in (_engine, _batches, _solvers):
        monkeypatch.setattr(module, "engine", engine)
    return request.param


@pytest.fixture
def memory_limit():
    """Gives `set_memory_limit`, and undoes it."""
    before = fastnono.get_memory_limit()
    yield fastnono.set_memory_limit
    fastnono.set_memory_limit(before)
