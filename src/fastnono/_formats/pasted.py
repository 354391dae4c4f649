"""Lists pasted from a program, such as `rows = [[2, 1], [3]];`. Nothing in them is run."""

import json
import re
from collections.abc import Iterator
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._formats.json_text import check_values
from fastnono._formats.mapping import bears_on_puzzle, puzzles_in
from fastnono._formats.source import Source
from fastnono._formats.titles import GIVENS_NAME
from fastnono._model.puzzle import Puzzle

# A name, any array bounds, and then `=` or `:`.
ASSIGNMENT = re.compile(r"""\b([^\W\d][\w-]{,40}+)["']?[][\d ]{,20}+[=:](?!=)\s*+""")
CHANGE = re.compile(  # of a list, after it is written
    r"(?i)\b(?:row|col)\w*+\s*+(?:\.(?:append|extend|insert|pop|push|reverse|sort)|\+=)"
    r"|^\s*+(?:row|col)\w*+(?:\[-?\d++\])++\s*+=\s*+(?!\[\s*+\[)",
    re.MULTILINE,
)
ASSIGNED_CLUES = re.compile(r"(?i)\brow[\w-]*+\W{1,20}?\[")
NO_VALUE = re.compile(r"""(?x) ["\ ]*+ = [ \t]*+ (?: \s*+ \Z | \n \s*+ \w++ [ ]*+ = )""")
WORDS = {"None": "null", "nil": "null", "True": "true", "False": "false"}  # as JSON has them
BRACKETS = str.maketrans("({)}'", '[[]]"')


def read(source: Source) -> Iterator[Puzzle]:
    check_values(source.text)
    comments = r"""("[^"\n]*+"|'[^'\n]*+')|(?://|#|%).*|/\*[^*\n]*+\*/"""
    text = re.sub(comments, r"\1", source.text).translate(BRACKETS)
    text = re.sub(r"\b(?:np|numpy)\.array\[|\bnew int(?:\[\])++|\bvec!", "", text)
    if found := CHANGE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise FormatError("the program changes its clues, and is not run", line=line)
    fields: dict[str, Any] = {}
    end = 0
    while found := ASSIGNMENT.search(text, end):
        name, end = found[1], found.end()
        if bears_on_puzzle(name) and text.startswith("[", end):
            value, end = _list_at(text, end, name)
        elif re.fullmatch(GIVENS_NAME, name, re.VERBOSE | re.IGNORECASE):
            if NO_VALUE.match(text, found.end(1)):
                line = text.count("\n", 0, found.start()) + 1
                raise FormatError(f"{show(name)} is there but empty; leave it out", line=line)
            value = _cells_at(text, end, name)
        else:
            continue
        if value is None:
            continue
        if name in fields:
            if not re.match("(?i)row|col", name) and not ASSIGNED_CLUES.search(text, end):
                raise FormatError(f"the key {show(name)} stands twice")
            yield from puzzles_in(fields)
            fields = {}
        fields[name] = value
    yield from puzzles_in(fields)


def _cells_at(text: str, start: int, name: str) -> str | None:
    """Reads cells in quotes. Anything else is refused if its name is plainly that of the givens."""
    if quoted := re.compile(r'"++([^"]*+)"').match(text, start):
        cells = quoted[1].replace("\\n", "\n")
        return cells if "?" in cells or name.lower() == "givens" else None
    if name.lower() == "givens" and not text.startswith(("None", "null", "nil"), start):
        line = text.count("\n", 0, start) + 1
        raise FormatError(f"expected lists, or cells in quotes, for {show(name)}", line=line)
    return None


def _list_at(text: str, start: int, name: str) -> tuple[Any, int]:
    """Returns a list, and where it ends. No arithmetic may follow it."""
    depth, end = 0, len(text)
    for bracket in re.compile(r"[][]").finditer(text, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            end = bracket.end()
            break
    value = re.sub(rf"\b(?:{'|'.join(WORDS)})\b", lambda word: WORDS[word[0]], text[start:end])
    value = re.sub(r",\s*+\]", "]", value)
    try:
        if not re.compile(r"[ \t]*+(?:[*+]|\[:)").match(text, end):
            return json.loads(value), end
    except ValueError:
        pass
    line = text.count("\n", 0, start) + 1
    raise FormatError(f"expected lists of numbers for {show(name)}", line=line)
