import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import numpy
import pytest

from fastnono._native.core import LEVEL, supported_levels
from tests.support import unsanitized

BUILT = [name for name in ("portable", "avx2", "avx512") if find_spec(f"fastnono._native.{name}")]


def test_it_picks_the_best_level_that_the_processor_and_the_build_have():
    """NumPy asks the processor in its own way."""
    core = numpy._core if numpy.__version__ >= "2" else numpy.core
    has = core._multiarray_umath.__cpu_features__
    offered = {"portable": True, "avx2": has.get("AVX2"), "avx512": has.get("AVX512_SKX")}
    expected = [name for name in BUILT if offered[name]]
    assert list(supported_levels()) == expected
    assert os.environ.get("FASTNONO_CPU", expected[-1]) == LEVEL


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("qemu-x86_64"), reason="it needs qemu-user")
@pytest.mark.skipif(len(BUILT) < 3, reason="this build lacks some level")
@unsanitized
@pytest.mark.parametrize(
    ("processor", "best"),
    [("Nehalem", "portable"), ("Haswell,-abm", "portable"), ("Haswell", "avx2")],
)
def test_a_level_that_the_processor_lacks_is_an_import_error(processor, best):
    """An emulated processor lacks some level, whatever the real one has."""
    script = """
import fastnono
from fastnono._native.core import LEVEL
print(LEVEL, fastnono.solve_line([2, 2], "?#??.???"))
for name in ("portable", "avx2", "avx512"):
    try:
        __import__(f"fastnono._native.{name}")
    except ImportError as error:
        print(error)
"""
    command = ["qemu-x86_64", "-cpu", processor, sys.executable, "-c", script]
    environment = {**os.environ, "FASTNONO_CPU": ""}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    lacking = [f"this processor lacks {name}" for name in BUILT[BUILT.index(best) + 1 :]]
    assert done.stdout.splitlines() == [f"{best} ?#?..?#?", *lacking]
