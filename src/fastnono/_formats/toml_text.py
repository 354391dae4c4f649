"""Mappings in TOML, as nonogrid has them."""

import tomllib
from collections.abc import Iterator

from fastnono._base.errors import FormatError
from fastnono._formats.json_text import check_values
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.source import Source
from fastnono._model.puzzle import Puzzle


def read(source: Source) -> Iterator[Puzzle]:
    text, _ = source.from_first(r"\[|[\w-]++\s*+=")
    check_values(text)
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"malformed TOML: {error}") from None
    return puzzles_in(document)
