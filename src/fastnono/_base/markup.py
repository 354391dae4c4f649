"""Keeps text as text in HTML, in XML and on a terminal."""

import re
from html import escape, unescape

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")  # that scripts and emoji need


def for_xml(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text)).replace("\r", "&#13;")


def for_terminal(text: str) -> str:
    return "".join(
        c if c.isprintable() or _JOINERS.match(c) else " " if c.isspace() else "\ufffd"
        for c in text
    )


def from_html(text: str) -> str:
    """Decodes entities. `unescape` alone would fail on a number of thousands of digits, and
    drop control characters."""
    text = re.sub(r"&#([12]?\d|3[01]|127);", lambda found: chr(int(found[1])), text)
    return unescape(re.sub(r"&#\d{9,};?", "\ufffd", text))
