"""Makes a piece take a given way to its exact count."""

import fastnono
from fastnono._base import thresholds
from fastnono._base.effort import Effort
from fastnono._lines.exact import carry_out
from fastnono._native.core import OwnedLine, plan_piece, plans_of, whole_of

WAYS = ("remainders", "series", "carry-save", "hops", "prime hops")


def heavy_plan(piece):
    """Returns a plan that has a choice of ways, or None for a piece too small or blank for one.

    What counts as light grows with the memory limit, so a low one makes small pieces heavy.
    """
    limit = fastnono.get_memory_limit()
    fastnono.set_memory_limit(min(limit, int(piece.area - 1) * thresholds.BYTES_PER_AREA or limit))
    try:
        plan = plan_piece(piece)
    finally:
        fastnono.set_memory_limit(limit)
    return plan if plan.way in WAYS else None


def largest_plan(clue, line):
    return max(plans_of(whole_of(OwnedLine(clue, line))), key=lambda plan: plan.piece.area)


def count_by(plan, way, workers=1, timeout=None):
    effort = Effort.of(workers, timeout)
    assert plan.insist(way, effort.workers)
    return int(carry_out(plan, effort))
