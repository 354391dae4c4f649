import pytest

from tests.library import builds


@pytest.fixture(scope="session")
def native(tmp_path_factory):
    return builds.native_prefix(tmp_path_factory)


@pytest.fixture(scope="session")
def wasm(tmp_path_factory):
    return builds.wasm_prefix(tmp_path_factory)
