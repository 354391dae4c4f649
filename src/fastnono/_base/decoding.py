"""Text from bytes, however it was saved."""

NARROW = ["ascii", "utf_8", "cp1252", "latin_1"]
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # in these, any digit has a zero byte


def decode(data: bytes, *declared: str) -> str:
    """Clues look like noise to the library, so its threshold is set never to give up."""
    from charset_normalizer import from_bytes

    encodings = [*NARROW, *WIDE * (0 in data), *declared]
    return str(from_bytes(data, cp_isolation=encodings, threshold=100).best() or "")
