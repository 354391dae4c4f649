"""Mappings in YAML. Every scalar is read as text, so no tag builds anything."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_DEPTH, MAX_ELEMENTS
from fastnono._formats.json_text import check_values, unique_keys
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.source import Source, WrongSyntax, too_large
from fastnono._formats.titles import as_typed, below_title
from fastnono._model.puzzle import Puzzle

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
KEY_OR_BRACE = r"""(?:- )?["']?[\w -]++["']?:(?:\s|$)|\{"""
# Each pattern finds a key, and then cells that start with "#" and so would be a comment.
UNQUOTED_CELLS = (
    r"""(?imx) ^ [ \t-]*+ ["']?+ (givens|goal|saved) ["']?+ :
    [ \t]++ \# [\#.?/]++ [\#.?/a-z ]*+ $      # givens: #??/???
    (?! \s*+ -[ \t] | \s*+ \[ )               # unless that is a comment above the value
    """,
    r"""(?imx) ^ [ \t-]*+ ["']?+ (givens|goal|saved) ["']?+ : [ \t]*+ \n
    (?: [ \t-]++ [.?] [\#.?a-z]*+ \n )*+      # the rows that YAML can read
    (?: [ \t]*+ -[ ]++ \# [\#.?]*+            # - ###
      | [ \t]++ \#++ [.?] [\#.?]*+            # #.. but not a rule such as ######
    ) $
    """,
    r"""(?mx) ^ [ \t-]*+ ["']?+ ([\w-]++) ["']?+ : \s++ (?: -[ ]++ )?
    \# [\#./]*+ \? [\#.?/]++ $                # unknown cells are givens under any key
    """,
)


class _Loader(LOADER):  # type: ignore[misc, valid-type]
    def construct_mapping(self, node: Any, deep: bool = False) -> dict[Any, Any]:
        """Refuses a key that stands twice, which PyYAML would let replace the first."""
        fields: dict[Any, Any] = super().construct_mapping(node, deep)
        if len(fields) < len(node.value):
            unique_keys((self.construct_object(key), None) for key, _ in node.value)
        return fields


def read(source: Source) -> Iterator[Puzzle]:
    _check_cells_are_quoted(source.text)
    try:
        documents = _parse(source.text, 0)
    except WrongSyntax:
        documents = [""]
    if any(isinstance(document, str) for document in documents):
        text, skipped = below_title(source, KEY_OR_BRACE, WrongSyntax)
        text = as_typed(text).expandtabs(4)
        documents = _parse(text, skipped)
    for document in documents:
        yield from puzzles_in(document)


def _check_cells_are_quoted(text: str) -> None:
    for pattern in UNQUOTED_CELLS:
        if found := re.search(pattern, text):
            raise FormatError(
                f"YAML takes the cells of {show(found[1])} for a comment; put them in quotes",
                line=text.count("\n", 0, found.end()) + 1,
            )


def _parse(text: str, skipped: int) -> list[Any]:
    """Returns the documents that are not empty. `skipped` lines of the file are above the text."""
    check_values(text)
    try:
        _check_size(text)
        return list(filter(None, yaml.load_all(text, _Loader)))
    except (yaml.YAMLError, UnicodeError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        line = skipped + mark.line + 1 if mark else None
        raise WrongSyntax(f"malformed YAML: {problem}", line=line) from None


def _check_size(text: str) -> None:
    """Refuses too many values, of which an alias counts for all that it stands for."""
    sizes: dict[str | None, int] = {}
    values, opened = 0, []
    for event in yaml.parse(text, LOADER):
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value)
        if len(opened) > MAX_DEPTH:
            raise too_large("the nesting", MAX_DEPTH)
        if values > MAX_ELEMENTS:
            raise too_large("the number of values", MAX_ELEMENTS)
