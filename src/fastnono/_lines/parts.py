"""Exact counts of parts of a piece, which settle close calls and find indices by bisection."""

import math

from fastnono._base.control import Deadline
from fastnono._base.effort import Effort
from fastnono._base.layout import Layout
from fastnono._lines.binomials import binomial
from fastnono._lines.exact import count_piece
from fastnono._native.core import OwnedLine, whole_of


def count_part(layout: Layout, blocks: range, cells: range) -> int:
    """Counts the placements of some of a piece's blocks in some of its cells."""
    whole = whole_of(OwnedLine(*layout.part(blocks, cells)))
    if whole is None:
        return 0
    return math.prod(int(count_piece(piece, Effort.of(1, None))) for piece in whole.pieces(0))


def weight_of(layout: Layout, block: int, shift: int, blank_blocks: int, blank_slack: int) -> int:
    """Counts an `Option` of _kernel/listing/referee.pxd: the paths to a node, and then a blank."""
    gap = layout.gaps[block - 1] if block else 0
    paths = count_part(layout, range(block), range(layout.offsets[block] + shift - gap))
    return paths * int(binomial(blank_blocks, blank_slack, Deadline(None)))
