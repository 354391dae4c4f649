"""The one reader of containers. They are read by position, never by label.

Compiled code takes lists, tuples and strings directly, and brings all else here.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping, Set

from fastnono._base.errors import InvalidInput, show

TYPE_CHECKING = False  # importing typing would slow the start
if TYPE_CHECKING:
    from typing import Any


def by_position(values: Any, name: str, masked: int | None = None) -> Any:
    """Gives a container as a sequence or an array, whose item i is quick to reach.

    With `masked`, an array is a plain ndarray that has this number wherever it was masked. Sets and
    mappings have no positions, and are refused.
    """
    if type(values) is list or type(values) is tuple:
        return values
    if hasattr(values, "to_numpy"):  # a pandas Series or DataFrame
        values = values.to_numpy()
    if is_array(values):
        return values if masked is None else _unmasked(values, masked)
    if isinstance(values, Mapping | Set):
        raise TypeError(f"{name} must be a sequence, but {show(values)} has no positions")
    is_deque = hasattr(values, "popleft")
    return list(values) if is_deque else values


def as_vector(values: Any, name: str, masked: int | None = None) -> Any:
    """Is `by_position`, but a matrix of one row or one column comes back with one dimension, which
    a matrix cannot have."""
    items = by_position(values, name, masked)
    if not (_is_matrix(values) and 1 in values.shape):
        return items
    numpy = sys.modules["numpy"]
    flat = numpy.asarray(_under_mask(items)).ravel()
    return numpy.ma.array(flat, mask=numpy.ravel(items.mask)) if is_masked(items) else flat


def as_line(values: Any, masked: int | None = None) -> Any:
    """Is `as_vector` for the cells of a line, which must have one dimension."""
    cells = as_vector(values, "a line", masked)
    if getattr(cells, "ndim", 1) != 1:
        raise InvalidInput(f"a line has one dimension, but this array has {cells.ndim}")
    return cells


def is_array(value: object) -> bool:
    numpy = sys.modules.get("numpy")  # nothing is an array until someone has imported it
    return numpy is not None and isinstance(value, numpy.ndarray)


def is_masked(array: Any) -> bool:
    """Tells whether an array is a masked one, without the slow import of `numpy.ma`."""
    return hasattr(array, "mask")


def floats_as_integers(array: Any) -> Any:
    """Converts an array of floats if all of them are whole and not vast. Leaves any other alone."""
    if array.dtype.kind == "f" and ((abs(array) < 2**15) & (array == array.round())).all():
        return array.astype("int16")
    return array


def _under_mask(array: Any) -> Any:
    return array.data if is_masked(array) else array


def _is_matrix(value: object) -> bool:
    return is_array(value) and isinstance(_under_mask(value), sys.modules["numpy"].matrix)


def _unmasked(array: Any, masked: int) -> Any:
    numpy = sys.modules["numpy"]
    values = numpy.asarray(_under_mask(array))
    if is_masked(array) and array.mask.any():
        return numpy.where(array.mask, numpy.int8(masked), values)
    return values
