"""Mappings in TOML, as nonogrid has them."""

import re
import tomllib
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from fastnono._formats.json_text import check_values
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.source import Source, WrongSyntax
from fastnono._model.puzzle import Puzzle


def read(source: Source) -> Iterator[Puzzle]:
    text, _ = source.from_first(r"\[|[\w-]++\s*+=")
    text = re.sub(r"(?m)^```.*", "", text)
    check_values(text)
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise WrongSyntax(f"malformed TOML: {error}") from None
    return puzzles_in(_with_dates_as_text(document))


def _with_dates_as_text(value: Any) -> Any:
    """So that every format can keep them."""
    if isinstance(value, dict):
        return {key: _with_dates_as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_with_dates_as_text, value))
    return value.isoformat() if isinstance(value, date | time) else value
