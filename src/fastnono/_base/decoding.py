"""Text from bytes, however it was saved."""

from typing import Any

USUAL = ["utf_8", "cp1252", "latin_1"]
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # in these, any digit has a zero byte


def decode(data: bytes, *declared: str) -> str:
    """Of the library's readings, takes UTF-8 wherever that is one.

    Clues look like noise to the library, so its threshold is set never to give up. chardet needs
    no such preference, but would add 75 ms to every command that reads a file.
    """
    from charset_normalizer import from_bytes

    encodings = [*USUAL, *WIDE * (0 in data), *declared]
    readings = from_bytes(data, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    return str(min(readings, key=_rank, default=""))


def _rank(reading: Any) -> tuple[bool, bool]:
    """Text that is full of zeros is UTF-16 in disguise. What a file declares comes second."""
    is_utf_8 = reading.encoding == "utf_8" and str(reading).count("\0") < len(reading.raw) / 8
    return not is_utf_8, reading.encoding in USUAL
