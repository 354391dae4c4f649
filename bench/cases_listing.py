"""Listing, indices, samples and probabilities beside the release."""

from collections.abc import Callable
from functools import partial
from typing import Any

import fastnono
from bench.cases import Case, Work, last_of, on, on_each
from bench.workloads import MANY_PLACEMENTS, Line, random_lines

MANY_ONES = [1] * 30_000


def with_known(length: int, known: dict[int, str]) -> str:
    """Makes a line that is unknown but for some texts, each from its position on."""
    cells = ["?"] * length
    for start, text in known.items():
        cells[start : start + len(text)] = text
    return "".join(cells)


def in_colour(line: Line) -> tuple[list[tuple[int, int]], str]:
    """Gives the blocks three colours in turn, and hides the filled cells."""
    clue, cells = line
    return [(size, 1 + j % 3) for j, size in enumerate(clue)], cells.replace("#", "?")


def last_row(found: fastnono.Placements, form: str, chunks: int) -> bytes:
    return last_of(found.chunks(form=form), chunks)[-1].tobytes()


def chunks_of(make: Callable[[], list[Any]], form: str, chunks: int) -> Callable[[], Work]:
    """Takes the first chunks of each line. The first two also pay for fresh pages of memory."""

    def prepare() -> Work:
        lines = make()
        return lambda: [last_row(fastnono.placements(*line), form, chunks) for line in lines]

    return prepare


def lines_of(lengths: list[int], known: float, each: int = 3) -> Callable[[], list[Line]]:
    return lambda: [line for length in lengths for line in random_lines(each, length, known)]


def blank_line() -> list[Any]:
    return [MANY_PLACEMENTS]


def coloured_lines() -> list[Any]:
    return list(map(in_colour, random_lines(4, 100, 0.1)))


def last_item(iterate: Callable[[Any], Any], count: int, clue: list[int], line: str) -> Any:
    return last_of(iterate(fastnono.placements(clue, line)), count)


def iterating(iterate: Callable[[Any], Any], length: int) -> Callable[[], Work]:
    return on_each(partial(last_item, iterate, 50_000), lines_of([length], 0.1))


def on_short_lines(call: Callable[[Any], Any], length: int) -> Callable[[], Work]:
    return on_each(
        lambda clue, line: call(fastnono.placements(clue, line)), lines_of([length], 0.2, 2000)
    )


def filled_cells_of_sample(clue: list[int], line: str) -> int:
    """Seeded samples may differ between releases, but not in their number of filled cells."""
    return fastnono.placements(clue, line).sample(1, seed=0)[0].bit_count()


def some_probabilities(clue: list[int], line: str) -> list[float]:
    return fastnono.probabilities(clue, line)[::9973].round(7).tolist()


def early_placement(clue: list[int], line: str) -> int:
    found = fastnono.placements(clue, line)
    return found.index(found[1000])


def first_large_chunk(clue: list[int], line: str) -> bytes:
    return next(fastnono.placements(clue, line).chunks(16385))[-1].tobytes()


def ones_with(known: dict[int, str]) -> Callable[[], Any]:
    return lambda: (MANY_ONES, with_known(300_000, known))


MIDDLING = [65, 100, 128, 200]
SCATTERED = {30_000 * i: "#" for i in range(1, 10)}

CASES = {
    "chunks of masks, 65 to 200 cells": Case(chunks_of(lines_of(MIDDLING, 0.1), "masks", 10), 0.1),
    "chunks of masks, 65 to 200 cells, 30% known": Case(
        chunks_of(lines_of(MIDDLING, 0.3), "masks", 10), 0.2
    ),
    "chunks of masks, 1,000 cells": Case(chunks_of(lines_of([1000], 0.1, 6), "masks", 40), 0.3, 5),
    "chunks of starts, 100 cells": Case(chunks_of(lines_of([100], 0.1), "starts", 30), 0.5, 7),
    "chunks of cells, 100 cells": Case(chunks_of(lines_of([100], 0.1), "cells", 10), 0.5),
    "chunks of cells in colour, 100 cells": Case(chunks_of(coloured_lines, "cells", 10), 0.5),
    "iterating masks, 100 cells": Case(iterating(iter, 100), 0.6),
    **{
        f"chunks of {form}, 40 and 64 cells": Case(chunks_of(lines_of([40, 64], 0.1, 6), form, 10))
        for form in ("masks", "starts", "cells")
    },
    "chunks of starts, 56 blank cells": Case(chunks_of(blank_line, "starts", 100)),
    "chunks of cells, 56 blank cells": Case(chunks_of(blank_line, "cells", 100)),
    "iterating masks, 64 cells": Case(iterating(iter, 64)),
    "iterating starts, 64 cells": Case(iterating(lambda found: found.starts(), 64)),
    "the first placement of short lines": Case(on_short_lines(lambda found: next(iter(found)), 25)),
    "to_array of short lines": Case(on_short_lines(lambda found: len(found.to_array()), 25)),
    "an index into short lines": Case(on_short_lines(lambda found: found[-1], 25)),
    "sample, four known cells together": Case(
        on(filled_cells_of_sample, ones_with({150_000: "#?#?#?#"})), 0.05, 1
    ),
    "sample, nine scattered known cells": Case(
        on(filled_cells_of_sample, ones_with(SCATTERED)), 0.3, 1
    ),
    "probabilities, one known cell": Case(
        on(some_probabilities, ones_with({150_000: "#"})), 0.3, 1
    ),
    "probabilities, no known cell": Case(on(some_probabilities, ones_with({})), rounds=2),
    "an early placement, 20,000 cells": Case(
        on(early_placement, lambda: random_lines(1, 20_000, 0.1)[0]), 0.05, 2
    ),
    "a large chunk, 30,000 cells": Case(
        on(first_large_chunk, lambda: random_lines(1, 30_000, 0.1)[0]), 0.2, 2
    ),
}
