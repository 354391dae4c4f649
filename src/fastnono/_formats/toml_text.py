"""Mappings in TOML, as nonogrid has them."""

import tomllib
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from fastnono._base.limits import MAX_DEPTH
from fastnono._formats.json_text import check_values
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.source import Source, WrongSyntax, too_large
from fastnono._formats.titles import as_typed, below_title
from fastnono._model.puzzle import Puzzle

KEY_OR_TABLE = r"""\[|(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+'|[ \t]*+\.[ \t]*+)++[^\S\n]*+="""


def read(source: Source) -> Iterator[Puzzle]:
    check_values(source.text)
    try:
        document = _parse(source.text)
    except WrongSyntax:
        text, skipped = below_title(source, KEY_OR_TABLE, WrongSyntax)
        document = _parse("\n" * skipped + as_typed(text))
    return puzzles_in(_with_dates_as_text(document))


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:  # which newer Pythons also raise for a key of very many parts
        raise too_large("the nesting", MAX_DEPTH) from None
    except ValueError as error:
        reason = str(error).replace("Cannot overwrite a value", "a key stands twice")
        raise WrongSyntax(f"malformed TOML: {reason}") from None


def _with_dates_as_text(value: Any, depth: int = 0) -> Any:
    """Writes dates and times as text, so that every format can keep them."""
    if depth > MAX_DEPTH:  # as dotted keys can be, with no bracket
        raise too_large("the nesting", MAX_DEPTH)
    if isinstance(value, dict):
        return {key: _with_dates_as_text(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_dates_as_text(item, depth + 1) for item in value]
    return value.isoformat() if isinstance(value, date | time) else value
