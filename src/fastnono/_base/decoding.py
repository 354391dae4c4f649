"""Text from bytes, however it was saved."""

import codecs
import re
from contextlib import suppress

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)]
    if not encodings and 0 in data[:2]:
        encodings.append("utf-16-le" if data[0] else "utf-16-be")
    encodings.append("utf-8")
    if declared := re.match(rb"""\s*<\?xml[^>]*encoding=["']((?i:iso|windows|koi)[\w-]+)""", data):
        encodings.append(declared[1].decode())
    for encoding in (*encodings, "cp1252"):
        with suppress(UnicodeError, LookupError):
            return data.removeprefix(codecs.BOM_UTF8).decode(encoding)
    return data.decode("latin-1")
