"""The textbook ways, as baselines: in plain Python, and as Numba can compile them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any


def vectors(blocks: Sequence[int], cells: int, first: int = 0) -> Iterator[list[tuple[int, int]]]:
    """Each placement as (start, length) pairs, by a recursive generator."""
    if not blocks:
        yield []
        return
    for start in range(first, cells - sum(blocks) - len(blocks) + 2):
        for rest in vectors(blocks[1:], cells, start + blocks[0] + 1):
            yield [(start, blocks[0]), *rest]


def masks(blocks: Sequence[int], cells: int, first: int = 0, earlier: int = 0) -> Iterator[int]:
    if not blocks:
        yield earlier
        return
    for start in range(first, cells - sum(blocks) - len(blocks) + 2):
        block = (1 << blocks[0]) - 1 << start
        yield from masks(blocks[1:], cells, start + blocks[0] + 1, earlier | block)


def count(clue: Sequence[int], line: str, number: Callable[[int], Any] = int) -> Any:
    """The recurrence over blocks and spare cells, with one row kept, in any kind of number."""
    line, zero = line + ".", number(0)
    slack, offset = len(line) - sum(clue) - len(clue), 0
    ways = [number(not 0 <= line.find("#") < spare) for spare in range(slack + 1)]
    for size in clue:
        total = zero
        for spare, before in enumerate(ways):
            start = offset + spare
            if line[start + size] == "#":
                total = zero
            elif before and line.find(".", start, start + size) < 0:
                total += before
            ways[spare] = total
        offset += size + 1
    return ways[-1] if ways else 0


def count_modulo(clue: Any, line: Any, ways: Any, run: Any, modulus: int) -> Any:
    """The same on arrays, for Numba. `line` is ASCII and ends in "."; `ways` has a zero for each
    spare cell and one more, and `run` a zero for each cell and one more."""
    for i in range(len(line) - 1, -1, -1):
        run[i] = 0 if line[i] == 46 else run[i + 1] + 1
    for spare in range(len(ways)):
        ways[spare] = 1
        if spare < len(line) and line[spare] == 35:
            break
    offset = 0
    for size in clue:
        total = 0
        for spare in range(len(ways)):
            total += ways[spare] * (run[offset + spare] >= size)
            total -= modulus * (total >= modulus)
            total *= line[offset + spare + size] != 35
            ways[spare] = total
        offset += size + 1
    return ways[-1]
