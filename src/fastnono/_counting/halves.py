"""Counting a heavy piece by the recurrence, from both ends to the middle."""

import math
from collections.abc import Callable

from fastnono._counting.arithmetic import EXACT, LOGARITHMIC, Arithmetic, Number
from fastnono._counting.effort import Effort
from fastnono._native.halves import Half, meet
from fastnono._native.parts import Part, bound_bits

STINT_AREA = 10**8  # swept between reports, in machine numbers
CORRIDOR = 128  # shifts to either side


class Halves:
    """`bits` bounds the numbers in each half."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.bits = [bound_bits(half.blocks, part.slack) for half in self._fresh()]

    def bytes_needed(self) -> int:
        """For the exact count."""
        return sum(map(Half.bytes_for, self._fresh(), self.bits))

    def exact_cost(self) -> float:
        """Rough nanoseconds."""
        return self.part.area * (0.6 + max(self.bits) / 1800) + self.bytes_needed() / 2

    def count(self, arithmetic: Arithmetic, effort: Effort) -> Number:
        left, right = self._sweep(self._fresh(), arithmetic, effort.step(0.95))
        shares = range(effort.workers if arithmetic is EXACT else 1)
        terms = effort.step(1).spread(
            lambda share, step: meet(left, right, share, len(shares), step.deadline),
            shares,
            [1] * len(shares),
        )
        return arithmetic.sum(terms)

    def measure(self, effort: Effort, watch: Callable[[Half, int], None]) -> float:
        """Tightens `bits`, and returns those of the count. `watch` sees the area swept so far."""
        left, right = self._sweep(self._fresh(), LOGARITHMIC, effort, watch)
        bits: float = meet(left, right, 0, 1, effort.deadline) / math.log(2) + 2
        self.bits = [min(bits, half.bits()) for half in (left, right)]
        return bits

    def floor(self, effort: Effort) -> tuple[float, float]:
        """The least bits that the count has, and bytes that it takes. It needs little time, since
        it counts only the placements that spread the blocks almost evenly."""
        halves = self._fresh()
        for half in halves:
            half.narrow(CORRIDOR)
        left, right = self._sweep(halves, LOGARITHMIC, effort)
        bits = max(0.0, meet(left, right, 0, 1, effort.deadline) / math.log(2))
        floors = [min(bits, half.bits()) for half in halves]
        return bits, sum(map(Half.bytes_for, self._fresh(), floors))

    def _fresh(self) -> list[Half]:
        return [Half(self.part, "left"), Half(self.part, "right")]

    def _sweep(
        self,
        halves: list[Half],
        arithmetic: Arithmetic,
        effort: Effort,
        watch: Callable[[Half, int], None] = lambda half, area: None,
    ) -> list[Half]:
        def sweep(task: tuple[Half, float], step: Effort) -> Half:
            (half, bits), swept = task, 0
            half.open(arithmetic, bits)
            # Whole strips of digits, or whole waves.
            stint = (
                120
                if arithmetic is EXACT
                else 512 * (1 + STINT_AREA * half.blocks // half.area // 512)
            )
            power = 2 if arithmetic is EXACT else 1  # exact numbers grow on the way
            while area := half.advance(stint, step.deadline):
                step.report(((swept + area) / half.area) ** power - (swept / half.area) ** power)
                swept += area
                watch(half, swept)
            return half

        return effort.spread(sweep, list(zip(halves, self.bits, strict=True)), [1, 1])
