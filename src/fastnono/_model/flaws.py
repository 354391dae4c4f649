"""What makes a puzzle impossible at a glance."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from fastnono._base.control import Deadline
from fastnono._base.errors import show


def flaw_in(
    rows: Sequence[Sequence[Any]],
    columns: Sequence[Sequence[Any]],
    deadline: Deadline | None = None,
) -> str:
    """Names a clue too long for its line, or totals that differ; with neither, it returns ""."""
    totals: list[Counter[int]] = []
    long = ""
    for name, clues, length in (("row", rows, len(columns)), ("column", columns, len(rows))):
        totals.append(Counter())
        for number, clue in enumerate(deadline.each(clues, 8) if deadline else clues):
            needed, before = 0, None
            for block in clue:
                size, color = (block, 1) if isinstance(block, int) else block
                if color == before:
                    needed += 1  # for the gap
                needed, before = needed + size, color
                totals[-1][color] += size
            if needed > length and not long:
                long = f"the clue of {name} {number} needs {show(needed)} cells of {length}"
    colors = sorted(totals[0] | totals[1])
    for color in colors:
        if (across := totals[0][color]) != (down := totals[1][color]):
            which = "" if colors == [1] else f" with colour {color}"
            unequal = f"the rows fill {show(across)} cells{which}, but the columns {show(down)}"
            return f"{long}, and {unequal}" if long else unequal
    return long
