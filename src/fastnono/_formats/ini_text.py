"""Mappings in INI sections, as pynogram has them."""

import configparser
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._formats.json_text import check_values, unique_keys
from fastnono._formats.mapping import puzzles_in
from fastnono._formats.source import Source, WrongSyntax, is_comment
from fastnono._formats.titles import below_title
from fastnono._model.puzzle import Puzzle

SECTION_OR_KEY = re.compile(r"""\[\w|["']?+[^\W\d][\w. -]*+["']?+\s*+[=:]""")


class _Parser(configparser.ConfigParser):
    def optionxform(self, optionstr: str) -> str:
        return optionstr.strip("\"'")  # it keeps the case, in which alone two colours may differ


def read(source: Source) -> Iterator[Puzzle]:
    check_values(source.text)
    skipped = below_title(source, r"\[")[1]
    # Sections and keys start their lines, and all else goes on with a value.
    texts = (";" if is_comment(text) else text for _, text in source.lines[skipped:])
    lines = (text if SECTION_OR_KEY.match(text) else f" {text}" for text in texts)
    parser = _Parser(interpolation=None, comment_prefixes=[";"])  # "#" may start a row of givens
    try:
        parser.read_file(lines, "it")
    except configparser.DuplicateOptionError as error:
        line = skipped + (error.lineno or 0)
        raise FormatError(f"the key {show(error.option)} stands twice", line=line) from None
    except configparser.DuplicateSectionError as error:
        line = skipped + (error.lineno or 0)
        raise FormatError(f"the section {show(error.section)} stands twice", line=line) from None
    except configparser.Error as error:
        raise WrongSyntax(f"malformed INI: {' '.join(error.message.split())[:200]}") from None
    sections = (
        (name.lower(), {key: _value(text) for key, text in parser[name].items()})
        for name in parser.sections()
    )
    return puzzles_in(unique_keys(sections))


def _value(text: str) -> Any:
    """Takes the quotes off a value, and reads a list in brackets as JSON."""
    text = re.sub(r"""(?s)^(\"{3}|["'])([^"']*+)\1$""", r"\2", text.strip())
    with suppress(ValueError):
        return json.loads(text) if text.startswith("[") else text
    return text
