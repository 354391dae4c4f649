"""Text from bytes, however it was saved."""

import codecs
from typing import Any, NamedTuple

from fastnono._base.errors import FormatError, InvalidInput, show

USUAL = ["utf_8", "cp1252", "latin_1"]
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # in these, any digit has a zero byte


class Decoded(NamedTuple):
    text: str
    assumed: str | None  # the encoding, where the bytes are not Unicode and none was named


def check_encoding(encoding: str | None) -> None:
    """Refuses a name that is not that of a text encoding."""
    if encoding is None:
        return
    if not isinstance(encoding, str):
        raise TypeError(f"encoding must be a name such as 'cp1251', not {show(encoding)}")
    try:
        "0".encode(encoding)
    except (LookupError, ValueError):
        raise InvalidInput(f"there is no text encoding called {show(encoding)}") from None


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """Decodes in the encoding that is named. UTF-8's byte order mark overrules it.

    Without one, UTF-8 is taken wherever it is a reading. No library can tell a code page from a few
    letters among digits, so the choice is only among Unicode and Western European text. Clues look
    like noise to the library, so its threshold is set never to give up.
    """
    if encoding is not None and not data.startswith(codecs.BOM_UTF8):
        try:
            return Decoded(data.decode(encoding), None)
        except UnicodeError as error:
            raise FormatError(f"the text is not in {encoding}: {error}") from None
    from charset_normalizer import from_bytes

    encodings = USUAL + WIDE if 0 in data else USUAL
    readings = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    best = min(readings, key=_rank, default=None)
    if best is None or best.encoding.startswith("utf"):
        return Decoded(str(best or ""), None)
    return Decoded(str(best), codecs.lookup(best.encoding).name)


def decode(data: bytes, encoding: str | None = None) -> str:
    """Returns only the text of `decoded`, for files in which letters do not matter."""
    return decoded(data, encoding).text


def _rank(reading: Any) -> tuple[bool, bool]:
    """Puts UTF-8 first and wide encodings second. Text full of zeros is UTF-16 in disguise."""
    is_utf_8 = reading.encoding == "utf_8" and str(reading).count("\0") < len(reading.raw) / 8
    return not is_utf_8, reading.encoding in USUAL
