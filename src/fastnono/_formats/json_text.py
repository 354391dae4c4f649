"""JSON parsed within limits, and written with one row a line."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_CONTAINERS, MAX_DEPTH, MAX_ELEMENTS, MAX_SIDE
from fastnono._formats.source import Source, too_large
from fastnono._formats.titles import below_title

START = r"(?:ipuz\s*\(\s*|\[\s*)?\{"
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_SPACE = re.compile(r"[\s\ufeff]*+")  # files that were joined each bring their byte order mark


class MalformedJson(FormatError):
    """The text is not JSON, although a laxer language may still read it."""


def documents_in(source: Source) -> Iterator[tuple[int | None, Any]]:
    """Yields each of the values that follow one another, with its line if there are several."""
    text, skipped = below_title(source, START)
    text = text.lstrip(" \t")
    if "#" in text or "/" in text or "`" in text:
        text = re.sub(r"(?m)^[ \t]*+(?:#|//|```).*", "", text)
    if wrapper := re.match(r"(?i)ipuz\s*\(", text):
        text = text[wrapper.end() :].rstrip().removesuffix(";").removesuffix(")")
    check_nesting(text)
    first = start = _after_space(text, 0)
    line = skipped + 1 + text.count("\n", 0, start)
    while start == first or start < len(text):
        value, end = _value_at(text, start, line)
        end = _after_space(text, end)
        is_alone = start == first and end == len(text)
        yield None if is_alone else line, value
        line, start = line + text.count("\n", start, end), end


def parse_value(text: str) -> Any:
    """Parses a text that is one value and nothing else."""
    check_nesting(text)
    value, end = _value_at(text, _after_space(text, 0), 1)
    if rest := text[end:].strip():
        raise FormatError(f"malformed JSON: {show(rest)} follows the value")
    return value


def _after_space(text: str, start: int) -> int:
    found = _SPACE.match(text, start)
    return found.end() if found else start


def _value_at(text: str, start: int, line: int) -> tuple[Any, int]:
    """Returns the value that starts on this line, and where it ends."""
    try:
        return _DECODER.raw_decode(text, start)
    except FormatError as error:  # a key stands twice, somewhere in the value
        error.line = line
        raise
    except json.JSONDecodeError as error:
        line += text.count("\n", start, error.pos)
        raise MalformedJson(f"malformed JSON: {error.msg}", line=line) from None
    except ValueError:
        raise FormatError("a number has too many digits") from None


def unique_keys(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """Makes a dictionary, and refuses a key that would replace another."""
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise FormatError(f"the key {show(key)} stands twice")
        fields[key] = value
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=unique_keys)


def check_nesting(text: str) -> None:
    """Refuses a text with too many brackets, or with brackets too deep within one another."""
    if text.count("[") + text.count("{") > MAX_CONTAINERS:
        raise too_large("the number of arrays and objects", MAX_CONTAINERS)
    depth = 0
    for bracket in (
        re.sub(_STRING, "", text).encode("ascii", "ignore").translate(None, _NOT_BRACKETS)
    ):
        depth += 1 if bracket in b"[{" else -1
        if depth > MAX_DEPTH:
            raise too_large("the nesting", MAX_DEPTH)


def check_values(text: str) -> None:
    """Refuses a text too large for the parsers that take much time and memory for each value."""
    if re.search(rf"\[(?:\s*+\[[^][]*+\]\s*+,){{{MAX_SIDE + 1}}}", text):
        raise too_large("the length of a list of lists", MAX_SIDE)
    check_nesting(text)
    if text.count(",") + text.count("\n") > MAX_ELEMENTS:
        raise too_large("the number of values", MAX_ELEMENTS)


def fields_of(value: Any, known: Collection[str]) -> dict[str, Any]:
    """Returns an object's fields, with the keys that are known in another letter case put right."""
    if not isinstance(value, dict):
        raise FormatError(f"expected an object of keys and values, found {show(value)}")
    return {
        key.lower() if key.lower() in known and key.lower() not in value else key: item
        for key, item in value.items()
    }


def list_of(value: Any, what: str, count: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise FormatError(f"expected a list for {what}, found {show(value)}")
    if count not in (None, len(value)):
        raise FormatError(f"expected {count} items in {what}, found {len(value)}")
    return value


def format_object(fields: dict[str, Any]) -> str:
    """Writes an object with a line for each key, and for each row of a table."""
    entries = []
    for key, value in fields.items():
        if isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple):
            rows = ",\n  ".join(_encode(key, row, (",", ":")) for row in value)
            entries.append(f" {json.dumps(key)}: [\n  {rows}\n ]")
        else:
            entries.append(f" {json.dumps(key)}: {_encode(key, value)}")
    text = "{\n" + ",\n".join(entries) + "\n}\n"
    check_nesting(text)
    return text


def format_line(fields: dict[str, Any]) -> str:
    """Writes an object on one line."""
    entries = (f"{json.dumps(key)}: {_encode(key, value)}" for key, value in fields.items())
    text = "{" + ", ".join(entries) + "}\n"
    check_nesting(text)
    return text


def _encode(key: str, value: Any, separators: tuple[str, str] = (", ", ": ")) -> str:
    try:
        return json.dumps(value, separators=separators)
    except (TypeError, ValueError, RecursionError) as error:
        raise FormatError(f"{show(key)} cannot be written as JSON: {error}") from None
