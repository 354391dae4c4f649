"""The other tests here are worth only as much as the paths that their profiles reach."""

import ast
import re
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import fastnono
from fastnono._base import thresholds
from tests.exhaustive import cases
from tests.exhaustive.probes import (
    CORE,
    LEVEL_LIBRARIES,
    LEVELS,
    needs_shrunk_build,
    shrunk_on,
    times_taken,
)
from tests.exhaustive.profiles import GRID_PROFILES, PROFILES, SUBJECTS
from tests.exhaustive.test_answers import check_answers

pytestmark = needs_shrunk_build

PYTHON_ON_LINES = Path(fastnono.__file__).with_name("_lines")
WITHOUT_THRESHOLDS = {"diagrams.py", "pictures.py", "ranges.py"}
# These only read text, name a fault or make a pickle, whatever the size.
AT_ANY_SIZE = {"_check_line", "_clue_for_letters", "too_large", "__reduce__"}


def run_every_profile(level, missing):
    """On some of the lines of test_answers.py, until nothing is missing."""
    long = [[case] for case in cases.long_lines(80)]
    for lines in (list(cases.every_line(3)), list(cases.colored_lines(100)), *long):
        for settings in PROFILES.values():
            with shrunk_on(level, settings):
                check_answers(lines)
        if not missing():
            break
    return sorted(missing())


@contextmanager
def noting_calls():
    called = set()

    def note(frame, event, _):
        called.add(frame.f_code)

    threading.setprofile(note)
    sys.setprofile(note)
    try:
        yield called
    finally:
        threading.setprofile(None)
        sys.setprofile(None)


def test_each_marked_path_of_the_kernels_is_taken(level):
    libraries = [CORE, LEVEL_LIBRARIES[level]]
    before = times_taken(libraries)
    assert len(before) > 20
    missing = run_every_profile(level, lambda: set(before) - set(times_taken(libraries) - before))
    assert missing == []


def test_each_python_function_on_lines_is_called():
    defined = {
        f"{path.name}: {node.name}"
        for path in PYTHON_ON_LINES.glob("*.py")
        if path.name not in WITHOUT_THRESHOLDS
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.FunctionDef) and node.name not in AT_ANY_SIZE
    }

    def uncalled():
        codes = called.copy()  # to which these very calls add
        return defined - {f"{Path(code.co_filename).name}: {code.co_name}" for code in codes}

    with noting_calls() as called:
        assert run_every_profile(LEVELS[0], uncalled) == []


def test_each_threshold_is_shrunk():
    """The search's numbers only steer it, and the profiles of grids set those that start a mode."""
    search = Path(thresholds.__file__).read_text().partition("# The search.")[2]
    left = set(re.findall(r"(?m)^\w+", search)).union(*(own.UNSHRUNK for own in SUBJECTS))
    set_somewhere = set().union(*PROFILES.values(), *GRID_PROFILES.values())
    table = {
        name
        for name, value in vars(thresholds).items()
        if name.isupper() and not isinstance(value, thresholds.Shape)
    }
    assert sorted(table - set_somewhere - left) == []
    assert sorted((set_somewhere | left) - table) == []
