"""Tells a file's format from its content."""

import re
from contextlib import suppress

from fastnono._base.errors import FormatError
from fastnono._formats import pattern, puzzlink, rosetta, text_picture
from fastnono._formats.plain_lines import LABEL, numbers_in
from fastnono._formats.source import Source, without_comments

_KEY = r"[\"']?(?:row|col)[\w-]*+[\"']?[ \t]*+"
# Each is looked for at the start of a line, in this order, and names the formats to try.
# JSON that has a "kind" is read as ipuz.
SIGNS = {
    r"<(?:\?xml|puzzle|html|!doctype)": ["xml"],
    r'(?:ipuz\s*+\(\s*+|\[\s*+)?\{\s*+"': ["json"],
    r"P1(?:$|\s++[\d#])": ["pbm"],
    r"\$ ?\d++\s*?$": ["tournament"],
    r":": ["olsak"],
    r"\[dim[a-z ]*+\]": ["gno"],
    r"(?:\w++\s*+=\s*+\d++;\s*+){,4}(?:maxlen|row_rules)\s*+=": ["dzn"],
    r"\[clues\][^=]*+=\s*+[\"'\[]": ["toml", "ini"],
    r"\[clues\]": ["ini"],
    rf"(?:- )?{_KEY}:\s*+(?:#.*\s*+)?(?:-[ \t]|\[\s*+\[|[|>&])": ["yaml", "source"],
    rf"[^\n=:]{{,60}}?{_KEY}[][\d ]*+[=:][\w. \[\]]{{,30}}?\s*+[\[({{]\s*+[\[({{]": ["source"],
    r"(?:rows|columns)[ \t:\d]*+(?:$|#)": ["non", "plain"],
}
PHOTOS = re.compile(rb"(?s)\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0")


def sniff(source: Source) -> list[str]:
    """The formats that it may be in, the likeliest first."""
    if source.data.startswith(b"\x89PNG"):
        return ["png"]
    if re.match(rb"(?i)\s*P4[\s#]", source.data):
        return ["pbm"]
    if PHOTOS.match(source.data):
        raise FormatError(
            "this is an image, not a puzzle; use `fastnono make` or Puzzle.from_image"
        )
    for sign, names in SIGNS.items():
        if re.search(rf"(?mi)^[^\S\n]*+{sign}", source.text):
            return names
    lines = [text for _, text in without_comments(source.lines) if text]
    if any(map(puzzlink.LINK.search, lines)):
        return ["puzzlink"]
    if any(map(pattern.GAME_ID.search, lines)):
        return ["pattern"]
    with suppress(FormatError):
        if len(text_picture.rows_in(source)[1][0]) > 1:
            return ["picture"]
    if sum(bool(rosetta.CLUES.fullmatch(text)) and text != "0" for text in lines) > 1 and not any(
        numbers_in(text) not in (None, (0,)) for text in lines
    ):
        return ["rosetta"]
    if not any(numbers_in(text) is not None for text in lines):
        if any(re.fullmatch(r"[.#*]{3,}", text) and "." in text for _, text in source.lines):
            return ["picture"]
        raise FormatError("cannot tell the format from the content; name the format")
    if re.search(r"\d\t\d", source.text) and not any(map(LABEL.fullmatch, lines)):
        return ["plain", "nin"] if _has_size_or_divider(source) else ["tournament", "plain"]
    return ["plain", "nin"]


def _has_size_or_divider(source: Source) -> bool:
    """A lone tournament question has neither."""
    lines = [text for _, text in without_comments(source.lines)]
    start = next(i for i, text in enumerate(lines) if text and numbers_in(text) is not None)
    size, body = numbers_in(lines[start]) or (), lines[start + 1 :]
    total = sum(size) * (2 if len(size) == 1 else 1)
    return "&" in body or (len(size) <= 2 and sum(map(bool, body)) <= total <= len(body))
