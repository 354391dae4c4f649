"""Exact binomial coefficients too large for `math.comb` to be quick."""

import math
from typing import Any

from fastnono._base.errors import LimitExceeded
from fastnono._native.jobs import get_memory_limit

SMALL_BITS = 30_000  # up to here, Python's own integers take less time than importing gmpy2
LEAF = 2048


def refuse_past_limit(needed: float) -> None:
    if needed > (limit := get_memory_limit()):
        raise LimitExceeded(
            f"the exact count needs about {int(needed):,} bytes, past the memory limit of "
            f"{limit:,}; use mod= or log_count, or raise it with set_memory_limit() or "
            "FASTNONO_MEMORY_LIMIT",
            limit=limit,
        )


def binomial(blocks: int, slack: int) -> Any:
    """comb(blocks + slack, blocks), as an int or a gmpy2.mpz."""
    n, k = blocks + slack, min(blocks, slack)
    if k * n.bit_length() <= SMALL_BITS // 8:
        return math.comb(n, k)
    # The products of the tree below, and the scratch space for multiplying them.
    refuse_past_limit(k * n.bit_length())
    import gmpy2

    if k > n // 16 or k <= LEAF:  # GMP factors the first into primes, but is quadratic otherwise
        return gmpy2.comb(n, k)
    return gmpy2.divexact(_product(n - k + 1, n + 1), gmpy2.fac(k))


def _product(start: int, stop: int) -> object:
    """Of a range, by halves, so that the factors are of like size and Ctrl-C gets a turn."""
    import gmpy2

    if stop - start <= LEAF:
        return gmpy2.comb(stop - 1, stop - start) * gmpy2.fac(stop - start)
    middle = (start + stop) // 2
    return gmpy2.mul(_product(start, middle), _product(middle, stop))
