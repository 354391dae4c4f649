"""Chooses how to count one heavy piece, by each method's rough cost in the arithmetic asked for."""

import math
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from fastnono._counting.arithmetic import CAPPED, EXACT, LOGARITHMIC, Arithmetic, Modular, Number
from fastnono._counting.binomials import refuse_past_limit
from fastnono._counting.effort import Effort
from fastnono._counting.halves import Halves
from fastnono._counting.points import Points, cost_of_points
from fastnono._counting.remainders import from_remainders, moduli_for
from fastnono._counting.series import Series, cost_of_series
from fastnono._native.halves import Half
from fastnono._native.jobs import get_memory_limit
from fastnono._native.parts import Part, bound_bits
from fastnono._native.sparse import SparseRow

BYTES_PER_STATE = 35  # of _kernel/count/patch.pxd
MODEST_BITS = 4096  # such a count is worth a pass for each remainder, where digits do not fit,
MODEST_SHARE = 2**-14  # as is one with up to so many bits for each byte of the memory limit,
MODEST_COST = 10**12  # unless that takes longer than this
HEAVY_AREA = 10**8  # from here on, a refusal should not wait for a whole pass
PATIENT_AREA = 10**9  # so much is swept before numbers that may yet die out count as too long
ENDLESS_AREA = 10**11  # here even a modest count would take hours by remainders


class Method(NamedTuple):
    name: str
    cost: float
    run: Callable[[Effort], Number]


def cheapest(methods: list[Method]) -> Method:
    return min(methods, key=attrgetter("cost"))


class Piece:
    """One piece, with masks, with a list of its known cells, or with both."""

    def __init__(self, part: Part | None, row: SparseRow | None) -> None:
        shape = part or row
        assert shape
        self.halves, self.row = part and Halves(part), row
        self.bits = bound_bits(shape.blocks, shape.slack)

    def count(self, arithmetic: Arithmetic, effort: Effort) -> Number:
        if arithmetic is CAPPED:
            if self.bits > 64 and self.count(LOGARITHMIC, effort.step(0.5)) > math.log(2**65):
                return 2**64
            self.bits, arithmetic = min(self.bits, 66), EXACT
        method = cheapest(self.methods(arithmetic))
        if arithmetic is EXACT and self._size_matters(method):
            self._measure(effort.step(0.02))
            method = self._within_limit()
        return method.run(effort)

    def methods(self, arithmetic: Arithmetic) -> list[Method]:
        if arithmetic is not EXACT:
            return self._by_points(arithmetic, 0) + self._in_words(arithmetic)
        methods = self._by_points(EXACT, self.bits)
        for number, method in enumerate(self._in_words(Modular(2**63))):
            run = partial(from_remainders, partial(self._remainder, number), self.bits)
            cost = method.cost * moduli_for(self.bits)
            methods.append(Method(f"remainders of {method.name}", cost, run))
        if self.halves:
            run = partial(self.halves.count, EXACT)
            methods.append(Method("digits", self.halves.exact_cost(), run))
        return methods

    def _in_words(self, arithmetic: Arithmetic) -> list[Method]:
        methods, row = [], self.row
        if self.halves:
            cost, run = self.halves.part.cost(arithmetic), partial(self.halves.count, arithmetic)
            methods.append(Method("waves", cost, run))
        if row:
            jumping = lambda effort: row.count_by_stretches(arithmetic, effort.deadline)  # noqa: E731
            methods.append(Method("stretches", row.cost_by_stretches(arithmetic), jumping))
            if row.patch_width and BYTES_PER_STATE * (row.length - row.slack) < get_memory_limit():
                run = partial(self._by_patch, row, arithmetic)
                methods.append(Method("patch", row.cost_by_patch(arithmetic), run))
        return methods

    def _by_patch(self, row: SparseRow, arithmetic: Arithmetic, effort: Effort) -> Number:
        if (total := row.count_by_patch(arithmetic, effort.deadline)) is not None:
            return total
        others = [method for method in self.methods(arithmetic) if method.name != "patch"]
        return cheapest(others).run(effort)

    def _by_points(self, arithmetic: Arithmetic, bits: float) -> list[Method]:
        if not (row := self.row):
            return []
        methods, (cost, memory) = [], cost_of_points(row, bits)
        if memory <= get_memory_limit():
            methods.append(Method("points", cost, lambda e: Points(row, arithmetic).count(e)))
        if arithmetic is EXACT and row.patch_width:
            cost, memory = cost_of_series(row)
            if memory <= get_memory_limit():
                methods.append(Method("series", cost, lambda effort: Series(row).count(effort)))
        return methods

    def _remainder(self, number: int, arithmetic: Modular, effort: Effort) -> Number:
        return self._in_words(arithmetic)[number].run(effort)

    def _size_matters(self, method: Method) -> bool:
        """Whether to find the count's size first, since the bound on it can be far too high."""
        if method.name == "digits":
            return not self._digits_fit()
        return method.name not in ("points", "series") and moduli_for(self.bits) > 4

    def _is_modest(self, bits: float) -> bool:
        cost = cheapest(self._in_words(Modular(2**63))).cost * moduli_for(bits)
        is_small = bits <= MODEST_SHARE * get_memory_limit()
        return bits <= MODEST_BITS or (is_small and cost <= MODEST_COST)

    def _digits_fit(self) -> bool:
        return self.halves is not None and self.halves.bytes_needed() <= get_memory_limit()

    def _measure(self, effort: Effort) -> None:
        def refuse_early(half: Half, area: int) -> None:
            if area > PATIENT_AREA and (
                not self._is_modest(half.bits()) or half.area > ENDLESS_AREA
            ):
                refuse_past_limit(half.bytes_for(half.bits()))

        method = cheapest(self.methods(LOGARITHMIC))
        if self.halves and method.name == "waves":
            if self.halves.part.area > HEAVY_AREA:
                bits, needed = self.halves.floor(effort.step(0.01))
                refuse_past_limit(0 if self._is_modest(bits) else needed)
            self.bits = self.halves.measure(effort, refuse_early)
            return
        self.bits = method.run(effort) / math.log(2) + 2
        if self.halves:
            self.halves.bits = [min(bits, self.bits) for bits in self.halves.bits]

    def _within_limit(self) -> Method:
        methods = self.methods(EXACT)
        refuse_past_limit(4 * self.bits)  # the remainders, and the tree that combines them
        if not self.halves or self._digits_fit():
            return cheapest(methods)
        method = cheapest([method for method in methods if method.name != "digits"])
        if not self._is_modest(self.bits) and method.cost > 2 * self.halves.exact_cost():
            refuse_past_limit(self.halves.bytes_needed())
        return method
