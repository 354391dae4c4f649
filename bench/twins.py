"""Kinds of call that can fall off a cliff. Each makes the call and its near twin, at some size."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import numpy

from bench.cases import Work
from bench.cases_listing import with_known
from bench.cases_solving import long_chain, mixed_sizes, with_windows
from bench.workloads import random_lines
from fastnono import Puzzle, dumps, loads, overlap, placements, probabilities, solve_line

Twins = tuple[Work, Work]


def on_ones(
    function: Callable[[list[int], str], Any], known: dict[float, str], twin: dict[float, str]
) -> Callable[[int], Twins]:
    """The line has a block of 1 for every ten cells, and texts at some shares of its length."""

    def work(length: int, texts: dict[float, str]) -> Work:
        line = with_known(length, {int(share * length): text for share, text in texts.items()})
        return partial(function, [1] * (length // 10), line)

    return lambda length: (work(length, known), work(length, twin))


def one_sample(clue: list[int], line: str) -> Any:
    return placements(clue, line).sample(1, seed=0)


def pulled_blocks(k: int) -> Twins:
    clue, line = long_chain(k)
    return partial(overlap, clue, line), partial(overlap, clue, line.replace(".##", ".#?"))


def forced_by_mixed_sizes(length: int) -> Twins:
    clue = mixed_sizes(length // 10)
    call, twin = (partial(solve_line, *with_windows(clue, length, run)) for run in ("######", "#"))
    return call, twin


def known_in_colour(length: int) -> Twins:
    clues = mixed_sizes(length // 10, 10), mixed_sizes(length // 10)
    call, twin = (partial(solve_line, *with_windows(clue, length, ".")) for clue in clues)
    return call, twin


def held_blocks(length: int) -> Twins:
    """In the first placement, each of the last blocks is held by a filled cell."""
    line = [1] * (length // 10), ("?" * 99 + "#") * (length // 100)
    return lambda: placements(*line)[1], lambda: second(placements(*line))


def on_random_line(
    call: Callable[[Any], Any], twin: Callable[[Any], Any]
) -> Callable[[int], Twins]:
    def make(length: int) -> Twins:
        line = random_lines(1, length, 0.1)[0]
        return lambda: call(placements(*line)), lambda: twin(placements(*line))

    return make


def second(found: Any) -> int:
    return next(islice(found, 1, None))


def own_json(side: int) -> Twins:
    text = dumps(Puzzle.from_grid(numpy.random.default_rng(1).integers(0, 2, (side, side))), "json")
    return partial(loads, text), partial(loads, text, format="json")


SCATTERED = {i / 10: "#" for i in range(1, 10)}

# How to make each, and its usual size.
KINDS: dict[str, tuple[Callable[[int], Twins], int]] = {
    "solve_line: a forced place / none": (on_ones(solve_line, {0.5: "#"}, {0.5: "."}), 10**6),
    "solve_line: nine forced places / none": (
        on_ones(solve_line, SCATTERED, dict.fromkeys(SCATTERED, ".")),
        10**6,
    ),
    "solve_line: a forced place in mixed sizes / none": (forced_by_mixed_sizes, 10**6),
    "solve_line: a known cell in ten colours / in one": (known_in_colour, 10**6),
    "overlap: pulled blocks / free ones": (pulled_blocks, 20_000),
    "sample: known cells together / one": (
        on_ones(one_sample, {0.5: "#?#?#?#"}, {0.5: "#"}),
        300_000,
    ),
    "sample: scattered known cells / one": (on_ones(one_sample, SCATTERED, {0.5: "#"}), 300_000),
    "probabilities: one known cell / none": (on_ones(probabilities, {0.5: "#"}, {}), 300_000),
    "probabilities: scattered known cells / none": (on_ones(probabilities, SCATTERED, {}), 300_000),
    "chunks: larger than usual / usual": (
        on_random_line(lambda p: next(p.chunks(16385)), lambda p: next(p.chunks(16384))),
        60_000,
    ),
    "a small index / iterating": (on_random_line(lambda p: p[1], second), 600_000),
    "a small index, last blocks held / iterating": (held_blocks, 600_000),
    "an early range / iterating": (on_random_line(lambda p: p.to_array(1, 3), second), 600_000),
    "index of an early placement / iterating": (
        on_random_line(lambda p: p.index(second(p)), second),
        600_000,
    ),
    "loads: JSON with no format / with it": (own_json, 600),
}
