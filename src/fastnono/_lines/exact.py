"""Chooses a way to the exact count of each piece of a line, by the costs in
_kernel/count/costs.pxd.

There is one rule for refusing. Where the recurrence's exact numbers do not fit the memory limit, it
is run once for each remainder instead, but without an executor only for a modest count.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from fastnono._base import thresholds
from fastnono._base.effort import Effort
from fastnono._lines import remainders
from fastnono._lines.binomials import binomial
from fastnono._lines.crossings import Crossings
from fastnono._lines.integers import BYTES_PER_BIT, Number, product, refuse_past_limit
from fastnono._lines.series import Series
from fastnono._native.core import OwnedLine, OwnedPiece, get_memory_limit, lightest_area, whole_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fastnono._native.core import Size

ANY_MODULUS = 2**63


def modest_bits() -> float:
    """65,536 under the default limit."""
    return max(4096, get_memory_limit() / 2**14)


def count_exactly(
    line: OwnedLine | tuple[int, int], effort: Effort | None, executor: Executor | None
) -> int:
    """Of what `count_or_defer` left: a line that has a placement, or a blank one."""
    effort = effort or Effort.of(1, None)
    if isinstance(line, tuple):
        return int(binomial(*line, effort.deadline))
    whole = whole_of(line)
    if whole is None:
        return 0
    pieces = whole.pieces(lightest_area())
    factors = []
    if executor is not None:
        bits = {piece: own for piece in pieces if (own := _bits_if_worth_sending(piece, effort))}
        if bits:
            refuse_past_limit(BYTES_PER_BIT * sum(bits.values()))
            factors = remainders.count_on_executor(bits, effort.step(0.98), executor)
        pieces = [piece for piece in pieces if piece not in bits]
    weights = [piece.blocks if piece.is_blank else piece.area for piece in pieces]
    factors += effort.share_out(count_piece, pieces, weights)
    return int(product(factors, effort.deadline))


def count_piece(piece: OwnedPiece, effort: Effort) -> Number:
    if piece.area <= lightest_area():
        return piece.count(None, effort)
    if piece.is_blank:
        return binomial(piece.blocks, piece.slack, effort.deadline)
    size = _bound(piece)
    way = cheapest_way(piece, size)
    if way == "remainders" and size["bits"] > 256:  # the true size may be far below the bound
        _refuse_unless_modest(piece, piece.measure(thresholds.FLOOR_REACH, effort.step(0)))
        size = piece.measure(0, effort.step(0.01))
        _refuse_unless_modest(piece, size)
        way = cheapest_way(piece, size)
    return count_by(way, piece, size, effort)


def costs_of(piece: OwnedPiece, size: Size) -> dict[str, float]:
    """Nanoseconds for each way; infinite for one that does not fit the memory limit."""
    costs, needed = piece.exact_costs(size)
    if needed > get_memory_limit():
        costs["carry-save"] = math.inf
    each = min(piece.costs(ANY_MODULUS).values())
    return {"remainders": each * remainders.moduli_needed(size["bits"]), **costs}


def cheapest_way(piece: OwnedPiece, size: Size) -> str:
    return _cheapest(costs_of(piece, size))


def count_by(way: str, piece: OwnedPiece, size: Size, effort: Effort) -> Number:
    if way == "carry-save":
        return piece.count_by_carry_save(size, effort)
    if way == "remainders":
        return remainders.count_on_threads(piece, size["bits"], effort)
    return (Series if way == "series" else Crossings)(piece.layout(), effort).count()


def _cheapest(costs: dict[str, float]) -> str:
    return min(costs, key=costs.__getitem__)


def _bound(piece: OwnedPiece) -> Size:
    return {"bits": piece.most_bits, "left_bits": piece.most_bits, "right_bits": piece.most_bits}


def _refuse_unless_modest(piece: OwnedPiece, size: Size) -> None:
    if size["bits"] > modest_bits():
        refuse_past_limit(BYTES_PER_BIT * size["bits"])
        by_recurrence = _cheapest(piece.costs(ANY_MODULUS)) == "recurrence"
        if by_recurrence and cheapest_way(piece, size) == "remainders":
            refuse_past_limit(piece.exact_costs(size)[1], "or executor=, ")


def _bits_if_worth_sending(piece: OwnedPiece, effort: Effort) -> float:
    """Or 0 for a piece that is light or blank, or that a sum of binomials counts sooner."""
    if piece.area <= lightest_area() or piece.is_blank:
        return 0
    costs = costs_of(piece, _bound(piece))
    if min(costs["series"], costs["crossings"]) < costs["remainders"] / effort.workers:
        return 0
    return piece.measure(0, effort.step(0))["bits"]
