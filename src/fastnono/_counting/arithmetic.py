"""The three kinds of answer, with what the plan needs to do to each."""

import math
from collections.abc import Iterable
from typing import Any

from fastnono._counting.binomials import SMALL_BITS, binomial
from fastnono._native.parts import small_binomial

Number = Any  # an int or a gmpy2.mpz, a remainder, or a logarithm


class Exact:
    kind, modulus = "exact", 0
    zero: Number = 0
    one: Number = 1

    def binomial(self, blocks: int, slack: int) -> Number:
        """The count of a blank line."""
        return binomial(blocks, slack)

    def times(self, a: Number, b: Number) -> Number:
        return a * b

    def sum(self, terms: Iterable[Number]) -> Number:
        return sum(terms)

    def product(self, factors: list[Number]) -> Number:
        """By halves, so that the factors are of like size."""
        if len(factors) < 2 or sum(factor.bit_length() for factor in factors) <= SMALL_BITS:
            return math.prod(factors)
        import gmpy2

        middle = len(factors) // 2
        return gmpy2.mul(self.product(factors[:middle]), self.product(factors[middle:]))

    def answer(self, number: Number) -> Number:
        return int(number)


class Capped(Exact):
    """Exact below 2**64. Any count from there on may come out as 2**64."""

    def binomial(self, blocks: int, slack: int) -> Number:
        return 2**64 if min(blocks, slack) > 64 else binomial(blocks, slack)

    def product(self, factors: list[Number]) -> Number:
        total = 1
        for factor in factors:
            total = min(total * factor, 2**64)
        return total


class Modular(Exact):
    kind = "modular"

    def __init__(self, modulus: int) -> None:
        self.modulus = modulus

    def binomial(self, blocks: int, slack: int) -> Number:
        return small_binomial(blocks, slack, self)

    def sum(self, terms: Iterable[Number]) -> Number:
        return sum(terms) % self.modulus

    def product(self, factors: list[Number]) -> Number:
        total = 1
        for factor in factors:
            total = total * factor % self.modulus
        return total

    def answer(self, number: Number) -> Number:
        return number % self.modulus


class Logarithmic(Exact):
    kind, zero, one = "logarithmic", -math.inf, 0.0

    def binomial(self, blocks: int, slack: int) -> Number:
        return small_binomial(blocks, slack, self)

    def times(self, a: Number, b: Number) -> Number:
        return a + b

    def sum(self, terms: Iterable[Number]) -> Number:
        logs = list(terms)
        if (greatest := max(logs, default=self.zero)) == self.zero:
            return greatest
        return greatest + math.log(math.fsum([math.exp(term - greatest) for term in logs]))

    def product(self, factors: list[Number]) -> Number:
        return math.fsum(factors)

    def answer(self, number: Number) -> Number:
        return number


Arithmetic = Exact
EXACT, CAPPED, LOGARITHMIC = Exact(), Capped(), Logarithmic()
