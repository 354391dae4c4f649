"""Exact counts from their remainders, by the Chinese remainder theorem (von zur Gathen and Gerhard,
"Modern Computer Algebra", 10.3). Remainders are independent, and need almost no memory."""

from __future__ import annotations

import math
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from fastnono._base.control import Deadline
from fastnono._base.effort import Effort
from fastnono._base.errors import SolveTimeout
from fastnono._base.workers import in_order
from fastnono._lines.integers import Number, load_gmp, multiply, remainder
from fastnono._native.core import OwnedLine, PiecePlan, plan_piece, whole_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Each way's moduli lie just above 2 to this power, as _kernel/count/exact_plan.pxd expects.
PRIME_BITS = {"remainders": 62, "prime hops": 29.9}


def moduli_needed(bits: float, way: str = "remainders") -> int:
    return int(bits // PRIME_BITS[way]) + 1


def moduli_for(bits: float, way: str, deadline: Deadline) -> list[int]:
    """Returns moduli of which no two share a prime, and whose product has more bits."""
    if way == "remainders" and bits <= 64:
        return [2**64]  # which needs no GMP
    gmpy2, prime, primes = load_gmp(bits), math.ceil(2 ** PRIME_BITS[way]), []
    for _ in deadline.each(range(moduli_needed(bits, way)), 256):
        prime = int(gmpy2.next_prime(prime))
        primes.append(prime)
    return primes


def count_on_threads(plan: PiecePlan, effort: Effort) -> Number:
    moduli = moduli_for(plan.bits, plan.way, effort.deadline)
    if plan.way == "remainders":
        remainders = effort.share_out(plan.remainder, moduli, [1] * len(moduli))
    else:
        batches = _batches(plan, moduli)
        found = effort.spread(plan.hop_with, batches, [len(batch) for batch in batches])
        remainders = [own for some in found for own in some]
    return combine(remainders, moduli, effort.deadline)


def _batches(plan: PiecePlan, moduli: list[int]) -> list[list[int]]:
    size = plan.primes_at_once
    return [moduli[first : first + size] for first in range(0, len(moduli), size)]


class _Task(NamedTuple):
    first: int  # the piece's first block
    way: str
    moduli: list[int]
    timeout: float


class _Remainders:
    """The work that an executor's processes are sent, once each. Each plans a piece for itself."""

    def __init__(self, line: OwnedLine) -> None:
        self.line = line
        self.latest: PiecePlan | None = None

    def __reduce__(self) -> tuple[type[_Remainders], tuple[OwnedLine]]:
        return _Remainders, (self.line,)

    def __call__(self, task: _Task) -> list[int] | SolveTimeout:
        """Returns a timeout instead of raising it, for which Dask would print a traceback."""
        try:
            return self._work_out(task)
        except SolveTimeout as error:
            return error

    def _work_out(self, task: _Task) -> list[int]:
        # The caller reports the progress, even where the executor's threads could.
        plan, effort = self.latest, Effort(Deadline(task.timeout), 1, share=0)
        if plan is None or plan.piece.first != task.first:
            whole = whole_of(self.line)
            assert whole is not None
            plan = self.latest = plan_piece(whole.piece_from(task.first))
        if task.way == "prime hops":
            return plan.hop_with(task.moduli, effort)
        return [plan.remainder(modulus, effort) for modulus in task.moduli]


def count_on_executor(
    plans: list[PiecePlan], effort: Effort, executor: Executor, cores: int
) -> list[Number]:
    """Returns the counts of some pieces of one line, each of whose ways takes primes."""
    deadline, nanoseconds = effort.deadline, sum(plan.nanoseconds for plan in plans)
    moduli = {plan: moduli_for(plan.bits, plan.way, deadline) for plan in plans}
    batches = [(plan, batch) for plan in plans for batch in _batches(plan, moduli[plan])]
    tasks = (_Task(plan.piece.first, plan.way, some, deadline.timeout()) for plan, some in batches)
    work = _Remainders(plans[0].piece.line)
    remainders: dict[PiecePlan, list[int]] = {plan: [] for plan in plans}
    results = in_order(work, tasks, cores, executor, deadline=deadline, send_once=True)
    with closing(results):
        for (plan, _), some in zip(batches, results, strict=True):
            if isinstance(some, SolveTimeout):
                raise some
            remainders[plan] += some
            effort.report(plan.nanoseconds / nanoseconds * len(some) / len(moduli[plan]))
    return [combine(remainders[plan], moduli[plan], deadline) for plan in plans]


def combine(remainders: list[int], moduli: list[int], deadline: Deadline) -> Number:
    """Returns the least number that has these remainders."""
    tree = _ProductTree(moduli, deadline)
    return remainder(tree.weighted_sum(remainders, 1), tree.product, deadline)


class _ProductTree:
    def __init__(self, moduli: list[int], deadline: Deadline) -> None:
        self.deadline, self.middle, self.product = deadline, len(moduli) // 2, moduli[0]
        if self.middle:
            self.left = _ProductTree(moduli[: self.middle], deadline)
            self.right = _ProductTree(moduli[self.middle :], deadline)
            self.product = multiply(self.left.product, self.right.product, deadline)

    def weighted_sum(self, remainders: list[int], outside: Number) -> Number:
        """Returns a number that has these remainders once it is multiplied by `outside`, the
        product of the moduli beyond this branch."""
        outside = remainder(outside, self.product, self.deadline)
        if not self.middle:
            return remainders[0] * pow(int(outside), -1, self.product) % self.product
        total = 0
        for own, other, some in (
            (self.left, self.right, remainders[: self.middle]),
            (self.right, self.left, remainders[self.middle :]),
        ):
            part = own.weighted_sum(some, multiply(outside, other.product, self.deadline))
            total += multiply(part, other.product, self.deadline)
        return total
