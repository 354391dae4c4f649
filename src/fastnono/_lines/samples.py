"""Seeds the kernel's samplers, and rules on their close calls by exact counts."""

from __future__ import annotations

from array import array
from random import Random
from typing import TYPE_CHECKING, Any

from fastnono._lines.calls import count
from fastnono._native.core import CloseCall, OwnedLine, draw

if TYPE_CHECKING:
    from fastnono._base.layout import Layout


def sample(line: OwnedLine, n: int, seed: Any, form: str, **for_tests: Any) -> Any:
    random = Random(int(seed) if hasattr(seed, "__index__") else seed)
    state, rulings = random.randbytes(32), array("Q")
    while True:
        try:
            return draw(line, n, form, state, rulings.tobytes(), **for_tests)
        except CloseCall as call:
            rulings.extend([call.args[0], _rule_on(random, *call.args)])


def _rule_on(random: Random, drawn: int, layout: Layout, options: list[dict[str, int]]) -> int:
    """`drawn` is the first 64 bits of a random fraction. This draws the rest, and finds the option
    under it when all are laid end to end."""
    weights = [_weight_of(layout, **option) for option in options]
    total = sum(weights)
    rest = (drawn * total + random.randrange(total)) >> 64
    return next(i for i, weight in enumerate(weights) if (rest := rest - weight) < 0)


def _weight_of(layout: Layout, block: int, shift: int, blank_blocks: int, blank_slack: int) -> int:
    cells = layout.offsets[block] + shift - (layout.gaps[block - 1] if block else 0)
    blank = count([1] * blank_blocks, max(0, 2 * blank_blocks - 1) + blank_slack)
    return count(*layout.part(range(block), range(cells))) * blank
