import os
from importlib import import_module
from importlib.util import find_spec

import numpy
import pytest

from fastnono._native.core import LEVEL, supported_levels


def test_it_picks_the_best_level_that_the_processor_and_the_build_have():
    """NumPy asks the processor in its own way."""
    core = numpy._core if numpy.__version__ >= "2" else numpy.core
    has = core._multiarray_umath.__cpu_features__
    offered = {"portable": True, "avx2": has.get("AVX2"), "avx512": has.get("AVX512_SKX")}
    expected = [name for name in offered if offered[name] and find_spec(f"fastnono._native.{name}")]
    assert list(supported_levels()) == expected
    assert os.environ.get("FASTNONO_CPU", expected[-1]) == LEVEL


def test_a_level_that_the_processor_lacks_is_an_import_error():
    for name in {"avx2", "avx512"} - set(supported_levels()):
        with pytest.raises(ImportError):
            import_module(f"fastnono._native.{name}")
    assert import_module("fastnono._native.portable").KERNELS
