"""Binomial coefficients too large for `math.comb` to be quick."""

import math

from fastnono._base.errors import LimitExceeded
from fastnono._native.jobs import get_memory_limit

SMALL_BITS = 30_000  # up to here, math.comb takes less time than importing gmpy2
LEAF = 2048


def log_binomial(n: int, k: int) -> float:
    """A sum of logarithms, since a difference of `lgamma`s loses its digits when n is huge."""
    k = min(k, n - k)
    return math.fsum(math.log((n - k + i) / i) for i in range(1, k + 1))


def binomial(n: int, k: int) -> int:
    k = min(k, n - k)
    if k * n.bit_length() <= SMALL_BITS:
        return math.comb(n, k)
    # The products of the tree below, and the scratch space for multiplying them.
    if k * n.bit_length() > (limit := get_memory_limit()):
        raise LimitExceeded(
            f"the count's {k} factors are past the memory limit of {limit:,} bytes; "
            "use log_count, or raise it with set_memory_limit() or FASTNONO_MEMORY_LIMIT",
            limit=limit,
        )
    import gmpy2

    if k > n // 16:  # GMP factors these into primes, but takes quadratic time for the others
        return int(gmpy2.comb(n, k))
    return int(gmpy2.divexact(_product(n - k + 1, n + 1), gmpy2.fac(k)))


def _product(start: int, stop: int) -> object:
    """Of a range, by halves, so that the factors are of like size and Ctrl-C gets a turn."""
    import gmpy2

    if stop - start <= LEAF:
        return gmpy2.comb(stop - 1, stop - start) * gmpy2.fac(stop - start)
    middle = (start + stop) // 2
    return gmpy2.mul(_product(start, middle), _product(middle, stop))
