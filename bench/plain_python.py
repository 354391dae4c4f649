"""The obvious ways in plain Python, as baselines."""

from collections.abc import Iterator, Sequence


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


def count(clue: Sequence[int], line: str) -> int:
    """The recurrence over blocks and spare cells, with one row kept."""
    line += "."
    slack, offset = len(line) - sum(clue) - len(clue), 0
    ways = [int("#" not in line[:spare]) for spare in range(slack + 1)]
    for size in clue:
        total = 0
        for spare, before in enumerate(ways):
            start = offset + spare
            if line[start + size] == "#":
                total = 0
            elif before and line.find(".", start, start + size) < 0:
                total += before
            ways[spare] = total
        offset += size + 1
    return ways[-1] if ways else 0
