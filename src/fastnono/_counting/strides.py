"""Binomials in turn, each from the one before by a ratio of a few small factors."""

import math

from fastnono._counting.arithmetic import Arithmetic, Logarithmic, Modular, Number

SMALL = 48  # a binomial of fewer factors is as quick to work out afresh
PATIENCE = 32  # remainders are worked out afresh so many times before one is followed


def ratio(before: tuple[int, ...], after: tuple[int, ...]) -> tuple[int, int]:
    """Of two binomials, each given as (blocks, slack): a numerator and a denominator."""
    top = bottom = 1
    for old, new in ((sum(before), sum(after)), (after[0], before[0]), (after[1], before[1])):
        if new > old:
            top *= math.perm(new, new - old)
        else:
            bottom *= math.perm(old, old - new)
    return top, bottom


class Strider:
    """Called with (blocks, slack), it gives the count of that blank line."""

    def __init__(self, arithmetic: Arithmetic) -> None:
        self.arithmetic, self.at, self.value = arithmetic, (0, 0), arithmetic.one

    def __call__(self, blocks: int, slack: int) -> Number:
        before, self.at = self.at, (blocks, slack)
        distance = abs(blocks - before[0]) + abs(slack - before[1])
        if min(blocks, slack) < SMALL + 8 * distance:
            self.value = self.afresh()
        else:
            self.value = self.stride(*ratio(before, self.at))
        return self.value

    def afresh(self) -> Number:
        return self.arithmetic.binomial(*self.at)

    def stride(self, top: int, bottom: int) -> Number:
        import gmpy2

        return gmpy2.divexact(gmpy2.mul(self.value, top), bottom)


class LogarithmicStrider(Strider):
    def stride(self, top: int, bottom: int) -> Number:
        return self.value + (math.log(top) - math.log(bottom))


class ModularStrider(Strider):
    """Only what shares no prime with the modulus can be divided by. So the binomial is followed as
    such a `unit`, times a whole number `shared`, which Kummer's theorem keeps small."""

    def afresh(self) -> Number:
        self.strides = 0
        return super().afresh()

    def stride(self, top: int, bottom: int) -> Number:
        self.strides += 1
        if self.strides < PATIENCE:
            return super().afresh()
        if self.strides > PATIENCE:
            return self._scale(top, bottom)
        self.unit = self.shared = 1
        few, many = sorted(self.at)
        for done in range(0, few, 16):
            value = self._scale(*ratio((done, many), (min(done + 16, few), many)))
        return value

    def _scale(self, top: int, bottom: int) -> int:
        modulus = self.arithmetic.modulus
        while (common := math.gcd(top, modulus)) > 1:
            top, self.shared = top // common, self.shared * common
        while (common := math.gcd(bottom, modulus)) > 1:
            bottom, self.shared = bottom // common, self.shared // common
        self.unit = self.unit * top * pow(bottom, -1, modulus) % modulus
        return self.unit * self.shared % modulus


def strider(arithmetic: Arithmetic) -> Strider:
    kinds = {Modular: ModularStrider, Logarithmic: LogarithmicStrider}
    return kinds.get(type(arithmetic), Strider)(arithmetic)
