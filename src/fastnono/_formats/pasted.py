"""Lists pasted from a program, such as `rows = [[2, 1], [3]];`. Nothing in them is run."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._formats.json_text import check_values
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.source import Source
from fastnono._model.puzzle import Puzzle

# A name, any array bounds, and the bracket that opens its value.
ASSIGNMENT = re.compile(r"""(?i)\b((?:row|col(?!ou?r))[\w-]{,30}+)["']?[][\d ]{,20}+[=:]\s*+\[""")
BRACKETS = str.maketrans("({)}", "[[]]")


def read(source: Source) -> Iterator[Puzzle]:
    text = re.sub(r"(?m)(?://|#|%).*|/\*[^*\n]*+\*/", "", source.text).translate(BRACKETS)
    text = re.sub(r"\b(?:np|numpy)\.array\[|\bnew int(?:\[\])++|\bvec!", "", text)
    check_values(text)
    fields: dict[str, Any] = {}
    end = 0
    while found := ASSIGNMENT.search(text, end):
        start, end = found.end() - 1, _closing(text, found.end() - 1)
        if found[1] in fields:
            yield from puzzles_in(fields)
            fields = {}
        try:
            fields[found[1]] = ast.literal_eval(
                re.sub(r"\b(?:null|nil)\b", "None", text[start:end])
            )
        except (ValueError, SyntaxError, TypeError, RecursionError):
            line = text.count("\n", 0, start) + 1
            raise FormatError(
                f"expected lists of numbers for {show(found[1])}", line=line
            ) from None
    yield from puzzles_in(fields)


def _closing(text: str, start: int) -> int:
    depth = 0
    for bracket in re.compile(r"[][]").finditer(text, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.end()
    return len(text)
