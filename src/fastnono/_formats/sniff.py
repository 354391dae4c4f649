"""Tells a file's format from its content."""

import re

from fastnono._base.errors import FormatError
from fastnono._formats import pattern, puzzlink, rosetta
from fastnono._formats.clue_text import words_of
from fastnono._formats.counted import Counted, is_numbers
from fastnono._formats.source import Source, without_comments

# Each is looked for at the start of a line, in this order. JSON that has a "kind" is read as ipuz.
SIGNS = {
    "xml": r"<(?:\?xml|puzzle|html|!doctype)",
    "json": r'(?:ipuz\s*+\(\s*+|\[\s*+)?\{\s*+"',
    "pbm": r"P1(?:$|\s++[\d#])",
    "tournament": r"\$ ?\d++\s*?$",
    "olsak": r":",
    "non": r"(?:rows|columns)[ \t:\d]*+(?:$|#)",
}


def sniff(source: Source) -> str:
    if source.data.startswith(b"\x89PNG"):
        return "png"
    if re.match(rb"(?i)\s*P4[\s#]", source.data):
        return "pbm"
    for name, sign in SIGNS.items():
        if re.search(rf"(?mi)^[^\S\n]*+{sign}", source.text):
            return name
    lines = [text for _, text in without_comments(source.lines) if text]
    if any(map(puzzlink.LINK.search, lines)):
        return "puzzlink"
    if any(map(pattern.GAME_ID.search, lines)):
        return "pattern"
    if header := next(filter(is_numbers, lines), None):
        return _counted_format(source, len(words_of(header)))
    if sum(bool(rosetta.CLUES.fullmatch(text)) for text in lines) > 1:
        return "rosetta"
    raise FormatError("cannot tell the format from the content; name the format")


def _counted_format(source: Source, numbers_in_header: int) -> str:
    """A lone tournament puzzle has no header, so its first clues do not count its lines."""
    try:
        file = Counted(source, height_first=True)
    except FormatError:
        return "tournament" if numbers_in_header > 2 or "\t" in source.text else "nin"
    lines = without_comments(file.body)
    if "\t" in source.text and sum(bool(text) for _, text in lines) != file.width + file.height:
        return "tournament"
    return "cwd" if numbers_in_header == 1 else "mk" if file.has_separator() else "nin"
