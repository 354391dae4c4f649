"""Mappings in INI sections, as pynogram has them."""

import configparser
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from fastnono._formats.json_text import check_values
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.source import Source, WrongSyntax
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
        raise WrongSyntax(f"malformed INI: {' '.join(error.message.split())[:200]}") from None
    return puzzles_in(
        {
            name.lower(): {key: _value(text) for key, text in parser[name].items()}
            for name in parser.sections()
        }
    )


def _value(text: str) -> Any:
    """Without the quotes around the whole; a list in brackets is read as JSON."""
    text = re.sub(r"""(?s)^(\"{3}|["'])([^"']*+)\1$""", r"\2", text.strip())
    with suppress(ValueError):
        return json.loads(text) if text.startswith("[") else text
    return text
