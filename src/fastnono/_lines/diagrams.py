"""Placements drawn as |A|A|_|B|_|."""

from collections.abc import Iterable
from string import ascii_uppercase


def block_label(number: int) -> str:
    """Names the blocks from 0 on: A to Z, then AA, AB and so on."""
    rounds, letter = divmod(number, 26)
    prefix = block_label(rounds - 1) if rounds else ""
    return prefix + ascii_uppercase[letter]


def diagram(labelled: Iterable[tuple[str, tuple[int, int]]], length: int, width: int = 1) -> str:
    """Draws each label over its (start, length). A cell under two blocks shows "?"."""
    blank = "_" * width
    cells = [blank] * length
    for label, (start, size) in labelled:
        for i in range(start, start + size):
            cells[i] = (label if cells[i] == blank else "?").ljust(width)
    return f"|{'|'.join(cells)}|"
