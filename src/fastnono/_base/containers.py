"""Containers are read by position, never by label."""

from collections.abc import Mapping, Set
from typing import Any

from fastnono._base.errors import show


def by_position(values: Any, name: str) -> Any:
    """A pandas Series or DataFrame as an array, and a deque as a list. Sets and mappings have no
    positions, and are refused."""
    if type(values) is list or type(values) is tuple:
        return values
    if hasattr(values, "to_numpy"):
        return values.to_numpy()
    if isinstance(values, Mapping | Set):
        raise TypeError(f"{name} must be a sequence, but {show(values)} has no positions")
    return list(values) if hasattr(values, "popleft") else values
