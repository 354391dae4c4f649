"""Steers and watches the shrunk build, through the variables of _kernel/probes.h."""

import ctypes
from collections import Counter
from contextlib import contextmanager
from importlib import import_module

import pytest

from fastnono import count
from fastnono._base import thresholds
from fastnono._native import core

LEVELS = core.supported_levels()


def library_of(module):
    return ctypes.CDLL(module.__file__)


CORE = library_of(core)
LEVEL_LIBRARIES = {name: library_of(import_module(f"fastnono._native.{name}")) for name in LEVELS}
LIBRARIES = [
    CORE,
    library_of(import_module(count.__globals__["__name__"])),
    *LEVEL_LIBRARIES.values(),
]

IS_SHRUNK = hasattr(CORE, "fn_fault")
needs_shrunk_build = pytest.mark.skipif(not IS_SHRUNK, reason="it needs FASTNONO_SHRINK=1")


def set_threshold(name, value):
    is_float = isinstance(getattr(thresholds, name), float)
    setattr(thresholds, name, float(value) if is_float else value)
    for library in LIBRARIES:
        if hasattr(library, f"fn_{name}"):
            (ctypes.c_double if is_float else ctypes.c_int).in_dll(
                library, f"fn_{name}"
            ).value = value


@contextmanager
def shrunk(settings):
    """Gives some thresholds other values, in Python and in each compiled module."""
    before = {name: getattr(thresholds, name) for name in settings}
    assert not any(isinstance(value, thresholds.Shape) for value in before.values())
    try:
        for name, value in settings.items():
            set_threshold(name, value)
        yield
    finally:
        for name, value in before.items():
            set_threshold(name, value)


@contextmanager
def shrunk_on(level, profile):
    """`shrunk` on a CPU level. A setting may be a dict, with a value for each level."""
    settings = {
        name: value[level] if isinstance(value, dict) else value for name, value in profile.items()
    }
    core.use_level(level)
    try:
        with shrunk(settings):
            yield
    finally:
        core.use_level(core.LEVEL)


class Path(ctypes.Structure):
    _fields_ = (("name", ctypes.c_char_p), ("times", ctypes.c_int64))


def times_taken(libraries):
    """For each path that these modules mark with `took`, how often it has run."""
    times = Counter()
    for library in libraries:
        first, past = (
            ctypes.c_void_p.in_dll(library, name).value or 0
            for name in ("fn_first_path", "fn_past_paths")
        )
        for address in range(first, past, ctypes.sizeof(Path)):
            path = Path.from_address(address)
            times[path.name.decode()] += path.times
    return times


class Injector:
    """Makes one allocation or poll of one compiled module fail."""

    def __init__(self, library):
        self.status, self.at, self.chances = (
            ctypes.c_int.in_dll(library, name)
            for name in ("fn_fault", "fn_fault_at", "fn_fault_chances")
        )

    def arm(self, status, at):
        self.status.value, self.at.value, self.chances.value = status, at, 0

    def disarm(self):
        """Returns whether the fault happened."""
        self.status.value = 0
        return self.chances.value >= self.at.value
