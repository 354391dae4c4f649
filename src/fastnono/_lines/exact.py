"""Carries out the plans for an exact count. _kernel/count/exact_plan.pxd chooses their ways."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastnono._base import limits
from fastnono._base.checks import check_workers
from fastnono._base.effort import Effort
from fastnono._base.refusals import ExactCountRefused
from fastnono._lines.binomials import binomial
from fastnono._lines.integers import Number, product, refuse_past_limit
from fastnono._lines.remainders import PRIME_BITS, count_on_executor, count_on_threads
from fastnono._lines.series import count_by_series
from fastnono._native.core import OwnedPiece, PiecePlan, plans_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

ANY_MODULUS = 2**63
NANOSECONDS_PER_HOUR = 3600e9


def count_piece(piece: OwnedPiece, effort: Effort) -> int:
    """Counts some blocks exactly, whether or not they can be cut."""
    return count_planned(plans_of(piece), effort)


def count_planned(
    plans: list[PiecePlan],
    effort: Effort | None,
    executor: Executor | None = None,
    executor_cores: int = 1,
) -> int:
    """Returns the product of the counts of some pieces of one line."""
    effort = effort or Effort.of(1, None)
    if executor is not None:
        factors = _factors_with(executor, check_workers(executor_cores), plans, effort)
        return int(product(factors, effort.deadline))
    _refuse_too_much_work(plans)
    if len(plans) == 1:
        return int(effort.spend_on(_choose_and_count, plans[0]))
    factors = effort.share_out(_choose_and_count, plans, _weights_of(plans))
    return int(product(factors, effort.deadline))


def carry_out(plan: PiecePlan, effort: Effort) -> Number:
    """Counts a piece on this machine, in the way that its plan names."""
    if plan.way == "light":
        return plan.piece.count(None, effort)
    if plan.way == "binomial":
        return binomial(plan.blocks, plan.slack, effort.deadline)
    if plan.way == "series":
        return count_by_series(plan.piece.layout(), effort)
    if plan.way in PRIME_BITS:
        refuse_past_limit(plan.bits)
        return count_on_threads(plan, effort)
    return plan.sweep(effort)


def _choose_and_count(plan: PiecePlan, effort: Effort) -> Number:
    plan.choose(effort.step(0))
    return carry_out(plan, effort)


def _factors_with(
    executor: Executor, cores: int, plans: list[PiecePlan], effort: Effort
) -> list[Number]:
    """Sends away the pieces whose ways take primes, and counts the others here."""
    for plan in plans:
        plan.choose(effort.step(0), cores)
    sent = [plan for plan in plans if plan.way in PRIME_BITS]
    kept = [plan for plan in plans if plan.way not in PRIME_BITS]
    factors = []
    if sent:
        refuse_past_limit(sum(plan.bits for plan in sent))
        share = sum(_weights_of(sent)) / sum(_weights_of(plans))
        factors = count_on_executor(sent, effort.step(share), executor, cores)
    return factors + effort.share_out(carry_out, kept, _weights_of(kept))


def _weights_of(plans: list[PiecePlan]) -> list[float]:
    return [plan.nanoseconds for plan in plans]


def _refuse_too_much_work(plans: list[PiecePlan]) -> None:
    hours = sum(_weights_of(plans)) / NANOSECONDS_PER_HOUR
    if hours > limits.MAX_COUNT_HOURS:
        raise ExactCountRefused(
            f"the exact count could take {hours:,.0f} hours of one core, past the limit of "
            f"{limits.MAX_COUNT_HOURS}",
            "use mod= or log_count, or count with an executor=, which has no such limit",
            limit=limits.MAX_COUNT_HOURS,
        )
