"""Mappings in INI sections, as pynogram has them."""

import configparser
import re
from collections.abc import Iterator

from fastnono._base.errors import FormatError
from fastnono._formats.json_text import check_values
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.source import Source
from fastnono._model.puzzle import Puzzle


class _Parser(configparser.ConfigParser):
    def optionxform(self, optionstr: str) -> str:
        return optionstr  # two colours may differ only in case


def read(source: Source) -> Iterator[Puzzle]:
    check_values(source.text)
    skipped = source.from_first(r"\[")[1]
    # Sections and keys start their lines, and all else goes on with a value.
    lines = (
        text if re.match(r"\[\w|[^\W\d][\w-]*+\s*+[=:]", text) else f" {text}"
        for _, text in source.lines[skipped:]
    )
    parser = _Parser(interpolation=None)
    try:
        parser.read_file(lines, "it")
    except configparser.Error as error:
        raise FormatError(f"malformed INI: {' '.join(error.message.split())[:200]}") from None
    return puzzles_in({name.lower(): dict(parser[name]) for name in parser.sections()})
