"""Long integers. A call to GMP cannot be stopped, and aborts the process if memory runs out; so
each long one comes after a look at the clock and at the memory, and lets go of the GIL."""

from collections.abc import Callable
from operator import floordiv, mod, mul
from typing import Any

from fastnono._base.control import Deadline
from fastnono._base.errors import LimitExceeded
from fastnono._native.core import get_memory_limit

Number = Any  # an int or a gmpy2.mpz

SMALL_BITS = 30_000  # up to here, Python's own integers take less time than importing gmpy2
QUICK_BITS = 2**20  # up to here, GMP takes a few milliseconds
BYTES_PER_BIT = 1  # of a result: its factors, GMP's scratch space, and its copy as an int


def refuse_past_limit(needed: float, advice: str = "") -> None:
    if needed > (limit := get_memory_limit()):
        raise LimitExceeded(
            f"the exact count needs about {int(needed):,} bytes, past the memory limit of "
            f"{limit:,}; use mod= or log_count, {advice}or raise it with set_memory_limit() or "
            "FASTNONO_MEMORY_LIMIT",
            limit=limit,
        )


def multiply(a: Number, b: Number, deadline: Deadline) -> Number:
    return _apply(mul, a, b, deadline)


def divide(a: Number, b: Number, deadline: Deadline) -> Number:
    return _apply(floordiv, a, b, deadline)


def remainder(a: Number, b: Number, deadline: Deadline) -> Number:
    return _apply(mod, a, b, deadline)


def product(factors: list[Number], deadline: Deadline) -> Number:
    """By pairs, so that the factors are of like size."""
    while len(factors) > 1:
        pairs = deadline.each(zip(factors[::2], factors[1::2], strict=False))
        factors = [*(multiply(a, b, deadline) for a, b in pairs), *factors[len(factors) & ~1 :]]
    return factors[0] if factors else 1


def _apply(
    operation: Callable[[Any, Any], Any], a: Number, b: Number, deadline: Deadline
) -> Number:
    bits = a.bit_length() + b.bit_length()
    if bits <= SMALL_BITS:
        return operation(a, b)
    deadline.enforce()
    import gmpy2

    if bits <= QUICK_BITS:
        return operation(gmpy2.mpz(a), b)
    _try_to_allocate(BYTES_PER_BIT * bits)
    with gmpy2.context(allow_release_gil=True):
        return operation(gmpy2.mpz(a), gmpy2.mpz(b))


def _try_to_allocate(size: int) -> None:
    """The pages are never touched, so this costs only a system call."""
    import mmap

    try:
        mmap.mmap(-1, size).close()
    except OSError:
        raise MemoryError(f"could not allocate {size:,} bytes for an exact count") from None
