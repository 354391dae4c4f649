"""The clues of many pictures at once."""

from typing import Any

import numpy
from numpy.typing import NDArray

from fastnono._base.containers import by_position
from fastnono._base.errors import InvalidInput, show
from fastnono._native.core import fill_clues


def clues_of(pictures: Any) -> tuple[NDArray[numpy.int32], NDArray[numpy.int32]]:
    """The clues of many one-colour pictures at once.

    Parameters
    ----------
    pictures : array of 0 and 1
        Of the shape (m, height, width), or one picture without m.

    Returns
    -------
    rows, columns : ndarray of int32
        Of the shapes (m, height, k) and (m, width, k), padded on the right with 0. k is the most
        blocks that the longer side can hold.

    Examples
    --------
    >>> rows, columns = clues_of([[[1, 0, 1], [1, 1, 0]]])
    >>> rows.tolist(), columns.tolist()
    ([[[1, 1], [2, 0]]], [[[2, 0], [1, 0], [1, 0]]])
    """
    try:
        cells = numpy.asarray(by_position(pictures, "pictures", masked=-1))
    except ValueError:
        raise InvalidInput("the pictures and their rows must all have one size") from None
    if cells.dtype.kind not in "biuf":
        raise TypeError(f"pictures are an array of 0 and 1, not {show(pictures)}")
    if cells.ndim not in (2, 3):
        raise InvalidInput(f"pictures have the shape (m, height, width), not {cells.shape}")
    filled = numpy.ascontiguousarray(
        cells == 1 if cells.dtype.kind != "b" else cells.view("u1") != 0
    )
    if cells.dtype.kind != "b" and numpy.count_nonzero(filled) != numpy.count_nonzero(cells):
        place = tuple(numpy.argwhere(cells != filled)[0].tolist())
        raise InvalidInput(f"the cell at {place} is {cells[place]}, but each must be 0 or 1")
    stack = filled if cells.ndim == 3 else filled[None]
    count, height, width = stack.shape
    most = (max(height, width) + 1) // 2
    rows, columns = (numpy.zeros((count, side, most), numpy.int32) for side in (height, width))
    fill_clues(stack, rows, columns)
    return (rows, columns) if cells.ndim == 3 else (rows[0], columns[0])
