"""Mappings in YAML. Every scalar is read as text, so no tag builds anything."""

import re
from collections.abc import Iterator

import yaml

from fastnono._base.limits import MAX_DEPTH, MAX_ELEMENTS
from fastnono._formats.json_text import check_values
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.source import Source, WrongSyntax, too_large
from fastnono._model.puzzle import Puzzle

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read(source: Source) -> Iterator[Puzzle]:
    text, skipped = source.from_first(r"""(?:- )?["']?[\w -]++["']?:(?:\s|$)|\{""")
    text = source.text[source.text.rfind("\n", 0, len(source.text) - len(text)) + 1 :]
    text = re.sub(r"(?m)^```.*", "", text)
    check_values(text)
    try:
        _check_size(text.expandtabs(4))
        documents = list(yaml.load_all(text.expandtabs(4), LOADER))
    except (yaml.YAMLError, UnicodeError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        line = skipped + mark.line + 1 if mark else None
        raise WrongSyntax(f"malformed YAML: {problem}", line=line) from None
    for document in filter(None, documents):
        yield from puzzles_in(document)


def _check_size(text: str) -> None:
    """An alias counts for all that it stands for."""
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
