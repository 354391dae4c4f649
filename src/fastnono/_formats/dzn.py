"""MiniZinc data: that of its benchmarks, which is also written, or of CSPLib's problem 12."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._formats.clue_text import GIVENS, read_number, read_side, unpadded
from fastnono._formats.json_text import unique_keys
from fastnono._formats.source import Source
from fastnono._formats.titles import GIVENS_NAME
from fastnono._model.puzzle import Puzzle


def read(source: Source) -> Iterator[Puzzle]:
    text = re.sub(r"%.*", "", source.text).lower()
    items = unique_keys(re.findall(r"\b(\w++)\s*+=([^;=]*+)(?:;|$)", text))
    for name, value in items.items():
        if "[" in value and re.fullmatch(GIVENS_NAME, name, re.VERBOSE):
            raise FormatError(f"under {show(name)}, {GIVENS}")
    if "row_rules" in items:
        rows, columns = (
            [unpadded(clue, None) for clue in _table(items, f"{a}_rules", f"{a}s", f"{a}_rule_len")]
            for a in ("row", "col")
        )
    else:
        rows, columns = (
            list(map(_from_cells, _table(items, name, count, "maxlen")))
            for name, count in (("rows", "y"), ("cols", "x"))
        )
    yield Puzzle(rows=rows, columns=columns)


def _table(items: dict[str, str], name: str, count: str, length: str) -> list[list[int]]:
    if missing := [key for key in (name, count, length) if key not in items]:
        raise FormatError(f"expected an item {show(missing[0])}")
    lines = read_side(items[count].strip(), f"value of {show(count)}")
    width = read_number(items[length].strip(), f"a number for {show(length)}")
    words = re.split(r"[\s,|]++", items[name].partition("[")[2].rpartition("]")[0])
    numbers = [-1 if w == "-1" else read_number(w, f"a number in {show(name)}") for w in words if w]
    if len(numbers) != lines * width:
        raise FormatError(
            f"expected {lines} times {width} numbers in {show(name)}, found {len(numbers)}"
        )
    return [numbers[i * width : (i + 1) * width] for i in range(lines)]


def _from_cells(cells: list[int]) -> tuple[int, ...]:
    """Reads a clue from its tightest placement, padded with -1."""
    text = "".join("-" if cell < 0 else str(min(cell, 2)) for cell in cells)
    if not re.fullmatch(r"[01]*+-*+", text):
        raise FormatError(f"expected cells of 0 and 1, and then -1, found {show(cells)}")
    return tuple(map(len, re.findall("1+", text)))


def write(puzzles: Sequence[Puzzle]) -> str:
    [puzzle] = puzzles
    clues: Any = puzzle.rows + puzzle.columns
    length = max(max(sum(clue) + len(clue) - 1, 1) for clue in clues)
    if length > max(puzzle.width, puzzle.height):
        raise FormatError("the dzn format has no room for a clue that is longer than any line")
    lines = [",0,".join(",".join("1" * size) for size in clue) or "0" for clue in clues]
    lines = [line + ",-1" * (length - (len(line) + 1) // 2) for line in lines]
    tables = ["\n  |".join(part) for part in (lines[: puzzle.height], lines[puzzle.height :])]
    return (
        f"X = {puzzle.width};\nY = {puzzle.height};\nmaxlen = {length};\n"
        f"rows = [|{tables[0]}\n  |];\ncols = [|{tables[1]}\n  |];\n"
    )
