"""Seeds the kernel's samplers, and is their referee: see _kernel/listing/referee.pxd."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from fastnono._base import thresholds
from fastnono._native.core import OwnedLine, sample_rows

if TYPE_CHECKING:
    from fastnono._base.layout import Layout


def sample(line: OwnedLine, n: int, seed: Any, form: str, sampler: str | None = None) -> Any:
    """Samples `n` placements. Tests and benchmarks can force a sampler by its name."""
    random = Random(int(seed) if hasattr(seed, "__index__") else seed)
    referee = partial(_rule_on, random)
    return sample_rows(line, n, form, random.randbytes(32), referee, thresholds.DOUBT, sampler)


def _rule_on(
    random: Random,
    word: int,
    layout: Layout,
    options: list[dict[str, int]],
    total: tuple[float, int] | None,
) -> int:
    """Lays the options end to end, and finds the one under a random fraction that begins with the
    64 bits of `word`. With a `total`, as a float and a power of two, a further option fills it."""
    from fastnono._lines.parts import weight_of  # which is slow to import, and seldom needed

    weights = [weight_of(layout, **option) for option in options]
    if total is not None:
        numerator, denominator = total[0].as_integer_ratio()
        weights = [weight * denominator for weight in weights]
        weights.append((numerator << total[1]) - sum(weights))
    whole = sum(weights)
    point = (word * whole + random.randrange(whole)) >> 64
    chosen = 0
    while point >= weights[chosen]:
        point -= weights[chosen]
        chosen += 1
    return chosen
