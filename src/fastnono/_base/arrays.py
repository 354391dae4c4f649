"""NumPy's special arrays, as plain ones."""

import numpy

from fastnono._base.types import Array


def is_vector(array: Array) -> bool:
    """A matrix has no other way to be one than to have one row or one column."""
    return array.ndim == 1 or (isinstance(base_of(array), numpy.matrix) and 1 in array.shape)


def base_of(array: Array) -> Array:
    """What is under any mask."""
    return array.data if hasattr(array, "mask") else array  # type: ignore[return-value]


def plain(array: Array, masked: int) -> Array:
    """An ndarray of the same shape, with a number in the place of whatever is masked."""
    values = numpy.asarray(base_of(array))
    if hasattr(array, "mask") and array.mask.any():
        return numpy.where(array.mask, numpy.int8(masked), values)
    return values


def whole(array: Array) -> Array:
    """Floats as integers, if all of them are whole and not vast."""
    if array.dtype.kind == "f" and ((abs(array) < 2**15) & (array == array.round())).all():
        return array.astype(numpy.int16)
    return array
