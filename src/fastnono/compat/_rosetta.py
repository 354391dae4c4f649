"""The two Python functions of Rosetta Code's Nonoblock task."""

from collections.abc import Iterator, Sequence
from itertools import chain

from fastnono import InvalidInput, placements
from fastnono._base.checks import integer
from fastnono._base.errors import BlocksDoNotFit, show
from fastnono._lines.calls import spans
from fastnono._lines.diagrams import block_label, diagram
from fastnono._native.core import pairs_of

Vector = list[tuple[int, int]]


def nonoblocks(blocks: Sequence[int], cells: int) -> Iterator[Vector]:
    """The function of Rosetta Code's Nonoblock task.

    Parameters
    ----------
    blocks : sequence of int
        Their lengths.
    cells : int
        The line's length.

    Returns
    -------
    iterator of list
        Each placement as `(start, length)` pairs, leftmost first.

    Raises
    ------
    AssertionError
        On the first iteration, if the blocks do not fit.

    Examples
    --------
    >>> list(nonoblocks([2, 1], 5))
    [[(0, 2), (3, 1)], [(0, 2), (4, 1)], [(1, 2), (4, 1)]]
    """

    def on_first_use() -> Iterator[Iterator[Vector]]:
        found = placements(blocks, cells)
        if not found:
            raise BlocksDoNotFit(f"the blocks {show(blocks)} will not fit in {cells} cells")
        yield spans(found) if pairs_of(blocks) else iter([[(0, 0)]])

    return chain.from_iterable(on_first_use())


def pblock(vector: Sequence[tuple[int, int]], cells: int) -> str:
    """Formats a placement from `nonoblocks`.

    Parameters
    ----------
    vector : list
        Its `(start, length)` pairs.
    cells : int
        The line's length.

    Returns
    -------
    str
        The diagram.

    Examples
    --------
    >>> pblock([(0, 2), (3, 1)], 5)
    '|A|A|_|B|_|'
    """
    cells = integer(cells, "cells", 0)
    for start, length in vector:
        if length and not 0 <= start < start + length <= cells:
            raise InvalidInput(f"the block {show((start, length))} is outside the {cells} cells")
    labels = list(map(block_label, range(len(vector))))
    return diagram(zip(labels, vector, strict=True), cells, len(labels[-1]) if labels else 1)
