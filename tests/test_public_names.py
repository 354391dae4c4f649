import pickle

import pytest

import fastnono

NAMES = [name for name in fastnono.__all__ if not name.isupper()]


@pytest.mark.parametrize("name", NAMES)
def test_a_public_name_says_that_its_module_is_fastnono(name):
    """So no pickle of it depends on where in the package it is defined."""
    value = getattr(fastnono, name)
    assert value.__module__ == "fastnono"
    assert pickle.loads(pickle.dumps(value)) is value
