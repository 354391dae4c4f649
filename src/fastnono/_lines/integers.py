"""Long integers. A call to GMP cannot be stopped, and aborts the process if memory runs out; so
each long one comes after a look at the clock and at the memory, and lets go of the GIL."""

import mmap
import sys
from collections.abc import Callable
from importlib import import_module
from operator import floordiv, mod, mul
from types import ModuleType
from typing import Any

from fastnono._base import thresholds
from fastnono._base.control import Deadline
from fastnono._base.refusals import ExactCountRefused
from fastnono._native.core import get_memory_limit

Number = Any  # an int or a gmpy2.mpz

BYTES_PER_BIT = 1  # of a result: its factors, GMP's scratch space, and its copy as an int
HEAP_STEP_BYTES = 2**21  # the C heap grows by up to a megabyte at once, however little is asked
GMP_LIBRARY_BYTES = 2**24  # of address space, for the shared libraries that gmpy2 loads


def refuse_past_limit(bits: float) -> None:
    """Raises if an answer of so many bits would not fit the memory limit."""
    needed, limit = BYTES_PER_BIT * bits, get_memory_limit()
    if needed > limit:
        raise ExactCountRefused(
            f"the exact count needs about {int(needed):,} bytes, past the memory limit of "
            f"{limit:,}, which FASTNONO_MEMORY_LIMIT can raise",
            "use mod= or log_count, or call set_memory_limit()",
            limit=limit,
        )


def load_gmp(bits: float) -> ModuleType:
    """Imports gmpy2, once it is sure of room to work out numbers of so many bits in all."""
    to_load = 0 if "gmpy2" in sys.modules else GMP_LIBRARY_BYTES
    _try_to_allocate(int(BYTES_PER_BIT * bits) + HEAP_STEP_BYTES + to_load)
    return import_module("gmpy2")


def multiply(a: Number, b: Number, deadline: Deadline) -> Number:
    return _apply(mul, a, b, deadline)


def divide(a: Number, b: Number, deadline: Deadline) -> Number:
    return _apply(floordiv, a, b, deadline)


def remainder(a: Number, b: Number, deadline: Deadline) -> Number:
    return _apply(mod, a, b, deadline)


def product(factors: list[Number], deadline: Deadline) -> Number:
    """Multiplies by pairs, so that the factors are of like size."""
    while len(factors) > 1:
        pairs = deadline.each(zip(factors[::2], factors[1::2], strict=False))
        unpaired = factors[-1:] if len(factors) % 2 else []
        factors = [multiply(a, b, deadline) for a, b in pairs] + unpaired
    return factors[0] if factors else 1


def _apply(
    operation: Callable[[Any, Any], Any], a: Number, b: Number, deadline: Deadline
) -> Number:
    bits = a.bit_length() + b.bit_length()
    if bits <= thresholds.SMALL_BITS:
        return operation(a, b)
    deadline.enforce()
    gmpy2 = load_gmp(bits)
    if bits <= thresholds.QUICK_BITS:
        return operation(gmpy2.mpz(a), b)
    with gmpy2.context(allow_release_gil=True):
        return operation(gmpy2.mpz(a), gmpy2.mpz(b))


def _try_to_allocate(size: int) -> None:
    """The pages are never touched, so this costs only a system call."""
    try:
        mmap.mmap(-1, size).close()
    except OSError:
        raise MemoryError(f"could not allocate {size:,} bytes for an exact count") from None
