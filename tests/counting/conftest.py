import pytest

from fastnono._base import effort


@pytest.fixture
def many_cores(monkeypatch):
    """Lets a count start as many threads as it has workers, whatever the machine."""
    monkeypatch.setattr(effort, "usable_cores", lambda: 1024)
