"""Exact counts from their remainders, by the Chinese remainder theorem (von zur Gathen and Gerhard,
"Modern Computer Algebra", 10.3). Remainders are independent, and need almost no memory."""

from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from fastnono._base import thresholds
from fastnono._base.control import Deadline
from fastnono._base.effort import Effort
from fastnono._base.workers import in_order
from fastnono._lines.integers import Number, load_gmp, multiply, remainder
from fastnono._native.core import OwnedLine, OwnedPiece, whole_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

PRIME_BITS = 62


def moduli_needed(bits: float) -> int:
    return int(bits // PRIME_BITS) + 1


def moduli_for(bits: float, deadline: Deadline) -> list[int]:
    """No two share a prime, and their product has more bits."""
    if bits <= 64:
        return [2**64]
    gmpy2 = load_gmp(bits)
    moduli = [2**PRIME_BITS]  # and the primes after it
    for _ in deadline.each(range(moduli_needed(bits) - 1), 256):
        moduli.append(int(gmpy2.next_prime(moduli[-1])))
    return moduli


def count_on_threads(piece: OwnedPiece, bits: float, effort: Effort) -> Number:
    """Of a piece whose count has at most so many bits."""
    moduli = moduli_for(bits, effort.deadline)
    remainders = effort.share_out(piece.count, moduli, [1] * len(moduli))
    return combine(remainders, moduli, effort.deadline)


class _Task(NamedTuple):
    first: int  # the piece's first block
    moduli: list[int]
    timeout: float


class _Remainders:
    """The work that an executor's processes are sent, once each."""

    def __init__(self, line: OwnedLine) -> None:
        self.line = line

    def __call__(self, task: _Task) -> list[int]:
        whole = whole_of(self.line)
        assert whole is not None
        piece, effort = whole.piece_from(task.first), Effort.of(1, task.timeout)
        return [piece.count(modulus, effort) for modulus in task.moduli]


def count_on_executor(
    bits: dict[OwnedPiece, float], effort: Effort, executor: Executor
) -> list[Number]:
    """Of some pieces of one line, none with a cut in it, given the bits of each one's count."""
    deadline, moduli = effort.deadline, moduli_for(max(65, *bits.values()), effort.deadline)
    tasks: list[tuple[int, list[int]]] = []
    for piece, own_bits in bits.items():
        own = moduli[: moduli_needed(own_bits)]
        worthwhile = int(thresholds.TASK_NANOSECONDS / min(piece.costs(moduli[0]).values()))
        size = max(1, min(worthwhile, len(own) // (4 * effort.workers)))
        tasks += [(piece.first, own[i : i + size]) for i in range(0, len(own), size)]
    remainders: dict[int, list[int]] = {piece.first: [] for piece in bits}
    results = in_order(
        _Remainders(next(iter(bits)).line),
        (_Task(first, some, deadline.timeout()) for first, some in tasks),
        effort.workers,
        executor,
        deadline=deadline,
        send_once=True,
    )
    with closing(results):
        for (first, _), some in zip(tasks, results, strict=True):
            remainders[first] += some
            effort.report(1 / len(tasks))
    return [combine(own, moduli[: len(own)], deadline) for own in remainders.values()]


def combine(remainders: list[int], moduli: list[int], deadline: Deadline) -> Number:
    """The least number that has these remainders."""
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
        """A number that has these remainders once it is multiplied by `outside`, the product of the
        moduli beyond this branch."""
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
