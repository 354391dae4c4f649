"""An exact count from its remainders, by the Chinese remainder theorem."""

from collections.abc import Callable

from fastnono._counting.arithmetic import Modular, Number
from fastnono._counting.effort import Effort

PRIME_BITS = 62


def moduli_for(bits: float) -> int:
    return int(bits // PRIME_BITS) + 1


def from_remainders(count: Callable[[Modular, Effort], int], bits: float, effort: Effort) -> Number:
    """Of a count that has at most so many bits."""
    if bits <= 64:
        return count(Modular(2**64), effort)
    import gmpy2

    moduli = [2**PRIME_BITS]  # and the primes after it
    while len(moduli) < moduli_for(bits):
        moduli.append(int(gmpy2.next_prime(moduli[-1])))
        effort.deadline.enforce()
    remainders = effort.spread(count, list(map(Modular, moduli)), [1] * len(moduli))
    return _combine(list(zip(remainders, moduli, strict=True)))[0]


def _combine(pairs: list[tuple[int, int]]) -> tuple[Number, Number]:
    """One remainder and its modulus from many, by halves."""
    import gmpy2

    if len(pairs) == 1:
        return pairs[0]
    (a, m), (b, n) = _combine(pairs[: len(pairs) // 2]), _combine(pairs[len(pairs) // 2 :])
    return a + m * ((b - a) * gmpy2.invert(m, n) % n), gmpy2.mul(m, n)
