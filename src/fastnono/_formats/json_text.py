"""JSON parsed within limits, and written with one row a line."""

import json
import re
from collections.abc import Collection
from itertools import accumulate
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_CONTAINERS, MAX_DEPTH, MAX_ELEMENTS, MAX_SIDE
from fastnono._formats.source import Source, too_large

START = r"(?:ipuz\s*\(\s*|\[\s*)?\{"
_STRING = r'"(?:[^"\\]++|\\.)*+"?'


def parse(source: Source) -> Any:
    text, skipped = source.from_first(START)
    text = re.sub(r"(?m)^[ \t]*+(?:#|//|```).*", "", text)
    if wrapper := re.match(r"(?i)ipuz\s*\(", text):
        text = text[wrapper.end() :].rstrip().removesuffix(";").removesuffix(")")
    check_nesting(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise FormatError(f"malformed JSON: {error.msg}", line=skipped + error.lineno) from None
    except ValueError:
        raise FormatError("a number has too many digits") from None


def check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") > MAX_CONTAINERS:
        raise too_large("the number of arrays and objects", MAX_CONTAINERS)
    others = bytes(set(range(256)) - set(b"[]{}"))
    brackets = re.sub(_STRING, "", text).encode("ascii", "ignore").translate(None, others)
    if (
        max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)
        > MAX_DEPTH
    ):
        raise too_large("the nesting", MAX_DEPTH)


def check_values(text: str) -> None:
    """For the parsers that are slow, and take much memory for each value."""
    if re.search(rf"\[(?:\s*+\[[^][]*+\]\s*+,){{{MAX_SIDE + 1}}}", text):
        raise too_large("the length of a list of lists", MAX_SIDE)
    check_nesting(text)
    if text.count(",") + text.count("\n") > MAX_ELEMENTS:
        raise too_large("the number of values", MAX_ELEMENTS)


def fields_of(value: Any, known: Collection[str]) -> dict[str, Any]:
    """An object, with the keys that are known in another letter case put right."""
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


def spell(fields: dict[str, Any]) -> str:
    entries = []
    for key, value in fields.items():
        try:
            if isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple):
                text = (
                    "[\n  "
                    + ",\n  ".join(json.dumps(row, separators=(",", ":")) for row in value)
                    + "\n ]"
                )
            else:
                text = json.dumps(value)
        except (TypeError, ValueError, RecursionError) as error:
            raise FormatError(f"{show(key)} cannot be written as JSON: {error}") from None
        entries.append(f" {json.dumps(key)}: {text}")
    text = "{\n" + ",\n".join(entries) + "\n}\n"
    check_nesting(text)
    return text
